title: Importing a GKE node pool plans to replace it, over a gcfs_config that is off
report: https://github.com/terraform-google-modules/terraform-google-kubernetes-engine/issues/2048
as_of: 2024-09-10
cause:
  in: server
  mutation: container.nodePool.gcfs-config-kept
  explanation: >-
    Where image streaming was explicitly turned off, GKE returns an empty gcfsConfig. The provider
    reads it as a block with enabled = false, finds no such block in the configuration, and plans
    to remove it.
workaround: >-
  Write gcfs_config { enabled = false } in node_config, or use provider 6.4.0 or later (in 5.x, 5.44.1).

before:
  - request: POST /container/v1/projects/demo-project/locations/us-central1-a/clusters
    body:
      cluster: {name: demo-cluster, initialNodeCount: 1}
  - request: POST /container/v1/projects/demo-project/locations/us-central1-a/clusters/demo-cluster/nodePools
    body:
      nodePool:
        name: demo-pool
        initialNodeCount: 1
        config:
          machineType: e2-medium
          gcfsConfig: {enabled: false}

cases:
  - name: the import is a replacement, unless the block is written out
    provider: 5.42.0
    steps:
      - run: plan
        imports: &pool [google_container_node_pool.demo]
        diffs:
          - &gcfs-config
            address: google_container_node_pool.demo
            attribute: node_config.0.gcfs_config
            action: replace
            before: [enabled: false]
            after: []
      - run: plan
        vars: {declare_gcfs: true}
        imports: *pool

  - name: updated again after each apply, until the block is written out
    provider: 6.2.0
    steps:
      - run: plan
        imports: *pool
        diffs: &update
          - {<<: *gcfs-config, action: update}
      - run: apply
      - run: plan
        diffs: *update
      - run: plan
        vars: {declare_gcfs: true}

  - name: only an import when the server drops the empty object
    provider: 5.42.0
    disable: [container.nodePool.gcfs-config-kept]
    steps:
      - {run: plan, imports: *pool}

  - name: only an import, as the provider is fixed
    provider: 7.33.0
    steps:
      - {run: plan, imports: *pool}
