title: Service Management
protos: cloud.google.com/go/servicemanagement@v1.18.1
versions: [v1]
terraform:
  endpoints: {SERVICE_MANAGEMENT: v1}
  types: [endpoints_service]
