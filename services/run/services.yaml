# Not modelled: builds, and the regional services of a multi-region one. What jobs and worker pools share is in Go.
# Google does not announce new defaults, so a "since" is about the first day on which a source shows one.

standard: {patch: update}
unpublished: true # the provider sends tags, and a readiness probe's successThreshold
complete: completeService
stored: storeService
deleted: deleteKnativeForm

mutations:
  - id: run.service.defaults
    summary: A service is open to all traffic, answers within 300 seconds and runs as Compute's default account, unless it says otherwise.
    defaults:
      ingress: INGRESS_TRAFFIC_ALL
      launchStage: GA
      template:
        timeout: 300s
        serviceAccount: ${projectNumber}-compute@developer.gserviceaccount.com
    evidence: recorded
    sources: [Config Connector recording runservicebasic-vcr, gcpdiag's test-data/cloudrun2]

  - id: run.service.default-traffic
    summary: All traffic goes to the latest revision, unless the service says otherwise.
    defaults:
      traffic: [{type: TRAFFIC_TARGET_ALLOCATION_TYPE_LATEST, percent: 100}]
    evidence: documented
    sources: [the API's description of Service.traffic]

  - id: run.service.multi-region-id
    summary: A service in several regions gets an id that they share.
    defaults:
      multiRegionSettings?: {multiRegionId: "${uuid(project + '/' + id)}"}
    evidence: documented
    sources: [the API's description of MultiRegionSettings.multiRegionId]

  - id: run.service.only-target-takes-all
    summary: A service's only target gets all its traffic if it names no share.
    if: size(self.traffic) == 1
    defaults:
      traffic[]: {percent: 100}
    evidence: inferred
    sources: [the provider leaves traffic.percent to the server]

  - id: run.service.default-cpu-idle
    summary: A container that says nothing of its resources has its CPU only during requests.
    type: GoogleCloudRunV2Container
    defaults:
      resources!: {cpuIdle: true}
    evidence: recorded
    sources: [Config Connector recording runservicebasic-vcr, the API's description of ResourceRequirements.cpuIdle]

  - id: run.service.default-limits
    summary: A container gets one CPU and 512 MiB, each unless it has that limit.
    type: GoogleCloudRunV2Container
    defaults:
      resources: {limits: {cpu: 1000m, memory: 512Mi}}
    evidence: reported
    sources: [Config Connector recording runservicebasic-vcr, https://github.com/hashicorp/terraform-provider-google/issues/20399]

  - id: run.service.default-port
    summary: A service's only container listens for HTTP/1 on port 8080, unless it says otherwise.
    if: size(self.template.containers) == 1
    defaults:
      template:
        containers[]:
          ports: [{name: http1, containerPort: 8080}]
    evidence: recorded
    sources: [Config Connector recording runservicebasic-vcr]

  - id: run.service.default-port-name
    summary: A port with no name is named http1.
    type: GoogleCloudRunV2ContainerPort
    defaults: {name: http1}
    evidence: inferred
    sources: ["https://github.com/hashicorp/terraform-provider-google/pull/10340, which is about v1"]

  - id: run.service.default-startup-probe
    summary: The container with the port has 240 seconds to open it, unless it has a startup probe.
    type: GoogleCloudRunV2Container
    if: size(self.ports) > 0
    defaults:
      startupProbe!:
        timeoutSeconds: 240
        periodSeconds: 240
        failureThreshold: 1
        tcpSocket: {port: "${has(self.ports[0].containerPort) ? self.ports[0].containerPort : 8080}"}
    since: 2023-03-31
    evidence: recorded
    sources: [Config Connector recording runservicebasic-vcr, Cloud Custodian's flight gcp-cloud-run-service]

  - id: run.service.default-concurrency
    summary: An instance takes 80 requests at once, or one if it has less than a CPU, unless the template says otherwise.
    defaults:
      template:
        maxInstanceRequestConcurrency: >-
          ${self.template.containers.exists(c, 'cpu' in c.resources.limits &&
          c.resources.limits.cpu.matches('^(0?[.][0-9]+|[0-9]?[0-9]?[0-9]m)$')) ? 1 : 80}
    evidence: documented
    sources: [the API's description of RevisionTemplate.maxInstanceRequestConcurrency]

  - id: run.service.default-revision-max-instances
    summary: A revision has at most 100 instances, unless the template or the service has a limit of its own.
    # A client sends back the service's default limit, which does not count as its own.
    if: sent.scaling.maxInstanceCount == 0 || oldSelf.template.scaling.maxInstanceCount == 100
    defaults:
      template: {scaling: {maxInstanceCount: 100}}
    evidence: documented
    sources:
      - the API's description of RevisionScaling.maxInstanceCount
      - https://github.com/hashicorp/terraform-provider-google/issues/19178

  - id: run.service.default-max-instances
    summary: A service that scales by itself gets a limit on its instances. Google works it out from the quota, and gcpsim takes 20.
    if: self.scaling.scalingMode != 'MANUAL'
    defaults:
      scaling: {maxInstanceCount: 20}
    since: 2025-09-15
    evidence: inferred
    sources: [https://github.com/hashicorp/terraform-provider-google/pull/25310, https://github.com/google/oss-rebuild/pull/1605]

refusals:
  - id: run.service.id-malformed
    summary: In v2, a service's id has 1 to 49 lower-case letters, digits and hyphens, starts with a letter, and does not end in a hyphen.
    phase: [create]
    if: "'serviceId' in query && !id.matches('^[a-z]([-a-z0-9]{0,47}[a-z0-9])?$')"
    message: >-
      service_id: only lowercase, digits, and hyphens; must begin with letter, and cannot end with hyphen; must be less than 50 characters.
    evidence: documented
    sources: [the API's description of the parameter serviceId]

  - id: run.service.revision-name
    summary: A revision's name must start with that of its service and a hyphen.
    if: has(self.template.revision) && !(self.template.revision.startsWith(id + '-') && self.template.revision.matches('^[-a-z0-9]{1,63}$'))
    message: >-
      template.revision: The revision name must be prefixed by the name of the enclosing Service with a trailing -,
      and have at most 63 lower-case letters, digits and hyphens.
    evidence: documented
    sources: [https://cloud.google.com/run/docs/deploying]

  - id: run.service.one-ingress-container
    summary: Of several containers, exactly one must have a port.
    if: size(self.template.containers) > 1 && !self.template.containers.exists_one(c, size(c.ports) > 0)
    message: "template.containers: Revision template should contain exactly one container with an exposed port."
    evidence: reported
    sources: [https://github.com/GoogleCloudPlatform/terraform-google-cloud-run/issues/302]

  - id: run.service.port-name
    summary: A port is named http1 or h2c.
    type: GoogleCloudRunV2ContainerPort
    if: "!(self.name in ['', 'http1', 'h2c'])"
    message: "template.containers.ports.name: the name must be http1 or h2c."
    evidence: documented
    sources: [the API's description of ContainerPort.name]

  - id: run.service.reserved-env
    summary: The container with the port cannot set PORT, K_SERVICE, K_REVISION or K_CONFIGURATION.
    type: GoogleCloudRunV2Container
    if: size(self.ports) > 0 && self.env.exists(e, e.name in ['PORT', 'K_SERVICE', 'K_REVISION', 'K_CONFIGURATION'])
    message: >-
      template.containers.env: The following reserved env names were provided:
      ${self.env.map(e, e.name).filter(n, n in ['PORT', 'K_SERVICE', 'K_REVISION', 'K_CONFIGURATION']).join(', ')}.
      These values are automatically set by the system.
    evidence: documented
    sources: [https://cloud.google.com/run/docs/configuring/services/environment-variables]

  - id: run.service.volume-needs-gen2
    summary: The first generation cannot mount a Cloud Storage or NFS volume.
    if: self.template.executionEnvironment == 'EXECUTION_ENVIRONMENT_GEN1' && self.template.volumes.exists(v, has(v.gcs) || has(v.nfs))
    message: "template.volumes: Cloud Storage and NFS volumes need the second generation execution environment."
    evidence: documented
    sources: [https://cloud.google.com/run/docs/about-execution-environments]

  - id: run.service.traffic-sum
    summary: The shares of a service's traffic must add up to 100.
    func: checkShares
    evidence: documented
    sources: [https://cloud.google.com/run/docs/rollouts-rollbacks-traffic-migration]

  - id: run.service.min-above-max
    summary: A revision's most instances cannot be fewer than its least.
    if: sent.template.scaling.maxInstanceCount > 0 && self.template.scaling.maxInstanceCount < self.template.scaling.minInstanceCount
    message: "template.scaling.max_instance_count: must be greater or equal than min_instance_count."
    evidence: inferred
    sources: [https://github.com/hashicorp/terraform-provider-google/issues/18969]

  - id: run.service.timeout-range
    summary: A request may take at most 3,600 seconds.
    if: self.template.timeout > duration('3600s')
    message: "template.timeout: must be at most 3600 seconds."
    evidence: documented
    sources: [the API's description of RevisionSpec.timeoutSeconds]

  - id: run.service.concurrency-range
    summary: An instance takes at most 1,000 requests at once.
    if: self.template.maxInstanceRequestConcurrency > 1000
    message: "template.max_instance_request_concurrency: must be at most 1000."
    evidence: documented
    sources: [https://cloud.google.com/run/docs/about-concurrency]

  - id: run.service.description-length
    summary: A service's description has at most 512 characters.
    if: size(self.description) > 512
    message: "description: must have at most 512 characters."
    evidence: documented
    sources: [the API's description of Service.description]

doubts:
  - field: template.containers[].env[].valueSource
    why: The provider's issues show that a deployment fails if the secret's version is missing or cannot be read, which is not checked.

  - field: template.volumes[].secret
    why: The provider's issues show that a deployment fails if the secret's version is missing or cannot be read, which is not checked.

  - field: template.volumes[].cloudSqlInstance.instances
    if: self.template.volumes.exists(v, size(v.cloudSqlInstance.instances) > 1)
    why: The provider made this list a set because Google returns it in another order, and no source says in which.

  - field: template.annotations
    if: self.template.annotations.exists(key, key.matches('^((run|cloud)[.]googleapis[.]com|(serving|autoscaling)[.]knative[.]dev)/'))
    why: The API's description says that Google's and Knative's keys are refused here, but public deployments have some.

  - field: template.vpcAccess
    why: The API's description needs the connector, or the network and its subnetwork, to exist, which is not checked.

  - field: template.scaling.maxInstanceCount
    if: sent.scaling.maxInstanceCount > 0 && has(sent.template.scaling) && sent.template.scaling.maxInstanceCount == 0
    why: The API's description gives a revision a default limit, and no source says whether it is returned beside the service's own.

  - field: template.containers[].ports[].containerPort
    if: self.template.containers.exists(c, c.ports.exists(port, !has(port.containerPort)))
    why: The API's description says that a port with no number is 8080, and not whether that is returned, which would be a diff.

  - field: template.containers[].dependsOn
    if: >-
      self.template.containers.exists(c, !has(c.startupProbe) && size(c.ports) == 0 &&
      self.template.containers.exists(d, c.name in d.dependsOn))
    why: A bug report has Google refuse a dependency on a container with no startup probe, which its documentation allows.

  - field: traffic[].type
    if: self.traffic.exists(target, !has(target.type))
    why: Every recorded target has a type, so Google probably fills in one that is left out, which would be a diff.

  - field: buildConfig
    why: The API's description says that Google builds the source and names the build, and gcpsim builds nothing.

  - field: multiRegionSettings
    why: The API's description says that Google deploys the service in each region, and gcpsim stores only this one.
