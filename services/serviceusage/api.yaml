title: Service Usage
protos: cloud.google.com/go/serviceusage@v1.16.1
dropsZeros: true
summary: Enabling, disabling and listing a project's services; service identities
versions: [v1, v1beta1]
terraform:
  endpoints: {SERVICE_USAGE: v1}
  beta: {v1: v1beta1}
  types: [service_usage_consumer_quota_override]
minReach: 55
