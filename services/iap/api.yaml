title: Cloud Identity-Aware Proxy
protos: cloud.google.com/go/iap@v1.20.0
versions: [v1]
terraform:
  endpoints: {IAP: v1}
  types: [iap]
