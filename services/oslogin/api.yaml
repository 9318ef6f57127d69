title: Cloud OS Login
protos: cloud.google.com/go/oslogin@v1.21.0
versions: [v1]
terraform:
  endpoints: {OS_LOGIN: v1}
  types: [os_login]
