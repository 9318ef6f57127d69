# What a patch keeps is in update.go. Not modelled: the addresses that inbound forwarding takes from each subnetwork.

identity: {field: name}
owned: [id]
methods: {patch: updatePolicy, update: updatePolicy, delete: delete}
complete: assignID

references:
  # No source says whether a network can be deleted while it has a policy.
  networks[].networkUrl: {to: compute.networks, weak: true}

mutations:
  - id: dns.policy.default-dns64
    summary: A policy has DNS64 turned off unless it says otherwise.
    defaults: {dns64Config: {scope: {allQueries: false}}}
    evidence: inferred
    sources: [the flight dns-policy-update in cloud-custodian's test data, "the provider, where dns64_config is computed"]

refusals:
  - id: dns.policy.network-not-url
    summary: A policy must give each network as a full URL.
    type: PolicyNetwork
    if: "!self.networkUrl.contains('://')"
    message: "Invalid value for 'entity.policyResource.networks': '${self.networkUrl}'"
    reason: invalid
    evidence: reported
    sources: [https://github.com/hashicorp/terraform-provider-google/issues/6406]

  - id: dns.policy.network-taken
    summary: A network can have only one policy.
    func: checkOnlyPolicy
    evidence: inferred
    sources: ["model memory of Google's documentation of server policies"]

  - id: dns.policy.description-length
    summary: A policy's description has at most 1,024 characters.
    if: size(self.description) > 1024
    message: "Invalid value for 'entity.policyResource.description': it has more than 1024 characters"
    reason: invalid
    evidence: documented
    sources: [the API's description of Policy.description]

  - id: dns.policy.in-use
    summary: A policy cannot be deleted while it has a network.
    phase: [delete]
    if: size(self.networks) > 0
    message: The policy '${id}' cannot be deleted because a network is bound to it.
    reason: resourceInUseByAnotherResource
    evidence: documented
    sources: [the API's description of policies.delete]
