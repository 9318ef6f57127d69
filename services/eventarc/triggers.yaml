generic: true

# Configurations publish to the topic, and grant roles on it and on the subscription.
outputs:
  transport:
    pubsub:
      subscription: projects/${project}/subscriptions/eventarc-${location}-${id}-sub-${hash(self.name) % 900 + 100}

mutations:
  - id: eventarc.trigger.default-topic
    summary: A trigger that names no Pub/Sub topic gets one.
    defaults:
      transport: {pubsub: {topic: "projects/${project}/topics/eventarc-${location}-${id}-${hash(self.name) % 900 + 100}"}}
    evidence: inferred
    sources: [the API's description of Pubsub.topic, the provider marks the transport as computed]
