title: A snapshot schedule that starts at "4:00" is replaced on every apply
report: https://github.com/hashicorp/terraform-provider-google/issues/8460
as_of: 2021-02-03
cause:
  in: server
  mutation: compute.resourcePolicy.start-time-padded
  explanation: >-
    Compute pads the hour to two digits, and the provider compares the two spellings as text.
    Up to 5.37.0 any change replaces the policy. Later versions update it in place, to no effect.
workaround: Write start_time = "04:00", or use provider 6.2.0 or later.

cases:
  - name: replaced again after each apply, until the hour is written "04:00"
    provider: 3.51.0
    steps:
      - run: apply
      - &replacement
        run: plan
        diffs:
          - &start-time
            address: google_compute_resource_policy.demo
            attribute: snapshot_schedule_policy.0.schedule.0.hourly_schedule.0.start_time
            action: replace
            before: "04:00"
            after: "4:00"
      - run: apply
      - *replacement
      - run: plan
        vars: {start_time: "04:00"}

  - name: updated again after each apply
    provider: 6.1.0
    steps:
      - run: apply
      - &update
        run: plan
        diffs:
          - {<<: *start-time, action: update}
      - run: apply
      - *update

  - name: clean when the server does not pad
    provider: 3.51.0
    disable: [compute.resourcePolicy.start-time-padded]
    steps: [run: apply, run: plan]

  - name: clean, as the provider is fixed
    provider: 7.33.0
    steps: [run: apply, run: plan]
