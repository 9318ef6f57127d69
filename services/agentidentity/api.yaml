title: Agent Identity
protos: cloud.google.com/go/agentidentity@v0.1.0
versions: [v1]
terraform:
  endpoints: {AGENT_IDENTITY: v1}
  types: [agent_identity]
