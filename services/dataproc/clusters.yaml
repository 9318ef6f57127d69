generic: true

identity: {field: clusterName}

actions:
  start: {status: {state: RUNNING}}
  stop: {status: {state: STOPPED}}

outputs:
  clusterUuid: ${uuid(project + '/' + location + '/' + id)}
  config:
    masterConfig:
      instanceNames: >-
        ${!has(self.config.masterConfig) ? [] :
        self.config.masterConfig.numInstances > 1 ? [id + '-m-0', id + '-m-1', id + '-m-2'] : [id + '-m']}
    endpointConfig:
      httpPorts:
        YARN ResourceManager: >-
          ${!self.config.endpointConfig.enableHttpPortAccess ? '' :
          'https://' + uuid(project + '/' + id).replace('-', '') + '-dot-' + location + '.dataproc.googleusercontent.com/yarn/'}

mutations:
  - id: dataproc.cluster.default-buckets
    summary: A cluster on Compute Engine that names no staging or temporary bucket gets those of its project and region.
    defaults:
      config?:
        configBucket: dataproc-staging-${location}-${projectNumber}-${uuid(project).substring(0, 8)}
        tempBucket: dataproc-temp-${location}-${projectNumber}-${uuid(project).substring(0, 8)}
    evidence: recorded
    sources: [the recording dataproc/dataproccluster-standard-terraform]
  - id: dataproc.cluster.default-software
    summary: A cluster on Compute Engine always has a software configuration, which the provider reads without checking.
    defaults:
      config?: {softwareConfig: {imageVersion: 2.2.84-debian12}}
    evidence: recorded
    sources: [the recording dataproc/dataproccluster-standard-terraform]
