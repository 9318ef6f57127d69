# What a patch keeps is in update.go.

identity: {field: responsePolicyName}
owned: [id]
methods: {patch: updatePolicy, update: updatePolicy, delete: delete}
complete: assignID

references:
  # No source says whether a network can be deleted while it has a response policy.
  networks[].networkUrl: {to: compute.networks, weak: true}

refusals:
  - id: dns.responsePolicy.network-taken
    summary: A network can have only one response policy.
    func: checkOnlyPolicy
    evidence: reported
    sources: [https://github.com/terraform-google-modules/terraform-google-kubernetes-engine/issues/1778]

  - id: dns.responsePolicy.in-use
    summary: A response policy cannot be deleted while it has a network.
    phase: [delete]
    if: size(self.networks) > 0
    message: The response policy '${id}' cannot be deleted because a network is bound to it.
    reason: resourceInUseByAnotherResource
    evidence: documented
    sources: [the API's description of responsePolicies.delete]

  - id: dns.responsePolicy.not-empty
    summary: A response policy cannot be deleted while it has rules.
    phase: [delete]
    func: checkNoRules
    evidence: documented
    sources: [the API's description of responsePolicies.delete]
