title: A Workbench instance's proxy-mode metadata changes in every plan
report: https://github.com/hashicorp/terraform-provider-google/issues/21585
as_of: 2025-02-20
cause:
  in: server
  mutation: notebooks.instance.proxy-mode-rewritten
  explanation: >-
    The proxy-mode key belongs to Workbench, which writes its own value over the one that it is
    sent. The provider reads that value back and plans to undo it, which the server ignores again.
workaround: >-
  Leave proxy-mode out of the metadata, or set it to "none". From 6.28.0 the provider hides the key.

cases:
  - name: updated again after each apply, until the key is left out or "none"
    provider: 6.20.0
    steps:
      - run: apply
      - &update
        run: plan
        diffs:
          - address: google_workbench_instance.demo
            attribute: gce_setup.0.metadata.proxy-mode
            action: update
            before: none
            after: service_account
      - run: apply
      - *update
      - run: plan
        vars: {proxy_mode: ""}
      - run: plan
        vars: {proxy_mode: none}

  - name: clean when the server does not rewrite the key
    provider: 6.20.0
    disable: [notebooks.instance.proxy-mode-rewritten]
    steps: [run: apply, run: plan]

  - name: clean, as the provider is fixed
    provider: 7.33.0
    steps: [run: apply, run: plan]

  - name: the report's full configuration shows that diff and no other
    provider: 6.20.0
    dir: full
    steps: [run: apply, *update]
