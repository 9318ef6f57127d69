# What main.tf imports, for "gcpsim check --seed".
resources:
  - path: container/v1/projects/demo-project/locations/us-central1-a/clusters/demo-cluster
    body:
      initialNodeCount: 1
  - path: container/v1/projects/demo-project/locations/us-central1-a/clusters/demo-cluster/nodePools/demo-pool
    body:
      initialNodeCount: 1
      config:
        machineType: e2-medium
        gcfsConfig: {enabled: false}
