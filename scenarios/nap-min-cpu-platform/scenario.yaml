title: A cluster with min_cpu_platform for auto-provisioning fails, and the field seems ignored
as_of: 2024-05-14
cause:
  in: configuration
  explanation: >-
    The provider that handles the cluster has no project, most likely because only google-beta was
    given one. It fails before any API call, whatever min_cpu_platform is. Given a project, GKE
    stores the field. Only a hypothetical server, for which there is no evidence, ignores it.
workaround: >-
  Give the google provider a project, or write provider = google-beta in the resource if that one has it.

cases:
  - name: fails with no API call; given a project, the field is stored and the plan is clean
    provider: 5.29.1
    no_project: true
    steps:
      - run: apply
        error: "project: required field is not set"
        no_api_calls: true
      - run: apply
        vars: &project {project: demo-project}
      - request: GET /container/v1/projects/demo-project/locations/us-central1-a/clusters/demo-cluster
        response:
          autoscaling.autoprovisioningNodePoolDefaults.minCpuPlatform: Intel Cascade Lake
      - run: plan
        vars: *project

  - name: a hypothetical server that drops the field gives an update after each apply, until it is unset
    provider: 5.29.1
    enable: [container.cluster.nap-min-cpu-platform-dropped]
    steps:
      - run: apply
      - &ignored
        run: plan
        diffs:
          - address: google_container_cluster.demo
            attribute: cluster_autoscaling.0.auto_provisioning_defaults.0.min_cpu_platform
            action: update
            before: ""
            after: Intel Cascade Lake
      - run: apply
      - *ignored
      - run: plan
        vars: {min_cpu_platform: ""}
