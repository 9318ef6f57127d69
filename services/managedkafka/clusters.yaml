generic: true

mutations:
  - id: managedkafka.cluster.empty-trust-config
    summary: TLS settings that are sent without a trust configuration come back with an empty one.
    defaults:
      tlsConfig?: {trustConfig!: {}}
    evidence: inferred
    sources:
      - TestAccManagedKafkaCluster_update in hashicorp/terraform-provider-google@v7.33.0, which sends an empty tlsConfig and reads the block back
