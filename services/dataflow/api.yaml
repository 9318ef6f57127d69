title: Dataflow
protos: cloud.google.com/go/dataflow@v0.19.0
versions: [v1b3]
terraform:
  endpoints: {DATAFLOW: v1b3}
  types: [dataflow]
