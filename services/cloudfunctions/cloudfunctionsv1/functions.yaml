generic: true
complete: completeFirstGeneration

mutations:
  - id: cloudfunctions.v1Function.defaults
    summary: A function has 256 MB and a minute, runs as App Engine's account and takes all traffic, unless it says otherwise.
    defaults:
      timeout: 60s
      availableMemoryMb: 256
      serviceAccountEmail: ${project}@appspot.gserviceaccount.com
      ingressSettings: ALLOW_ALL
      dockerRegistry: ARTIFACT_REGISTRY
    evidence: recorded
    sources: [Config Connector recording httpsfunction-vcr]

  - id: cloudfunctions.v1Function.default-update-policy
    summary: A function's runtime is updated automatically unless it says otherwise.
    if: "!has(self.onDeployUpdatePolicy)"
    defaults: {automaticUpdatePolicy: {}}
    evidence: recorded
    sources: [Config Connector recording httpsfunction-vcr]

  - id: cloudfunctions.v1Function.default-failure-policy
    summary: An event trigger that does not retry has an empty failure policy.
    defaults:
      eventTrigger?: {failurePolicy: {}}
    evidence: inferred
    sources: ["the provider's TestAccCloudFunctionsFunction_pubsub, which sends none and reads one back", output of gcloud in tutorials]
