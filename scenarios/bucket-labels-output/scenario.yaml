title: An output of a bucket's labels changes from null to {} after the first apply
report: https://github.com/hashicorp/terraform-provider-google/issues/19323
as_of: 2024-09-01
cause:
  in: provider's SDK
  explanation: >-
    The provider sets labels to an empty map on every read. The SDK turns that back into null
    after an apply, but not after a refresh. The server does omit empty labels, yet the diff is
    the same when it returns them. It shows once: a second apply ends it.
workaround: >-
  Output coalesce(google_storage_bucket.demo.labels, tomap({})), or apply once more.

cases:
  - name: the output changes once, on a server that omits empty labels
    provider: 6.0.1
    steps:
      - run: apply
      - &changed-output
        run: plan
        diffs:
          - {address: output.labels, action: create, before: null, after: {}}
      - run: apply
      - run: plan
      - &unlabelled-bucket
        request: POST /storage/v1/b?project=demo-project
        body: {name: unlabelled-bucket, labels: {}}
        response: {name: unlabelled-bucket, labels: null}

  - name: the same on a server that returns empty labels
    provider: 6.0.1
    disable: [storage.bucket.empty-labels-omitted]
    steps:
      - run: apply
      - *changed-output
      - {<<: *unlabelled-bucket, response: {labels: {}}}

  - name: clean with coalesce in the output
    provider: 6.0.1
    dir: workaround
    steps: [run: apply, run: plan]

  - name: the output still changes once
    provider: 7.33.0
    steps: [run: apply, *changed-output, run: apply, run: plan]
