title: Cloud Firestore
protos: cloud.google.com/go/firestore@v1.30.0
versions: [v1]
terraform:
  endpoints: {FIRESTORE: v1}
  types: [firestore]
