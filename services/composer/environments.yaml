generic: true

owned: [state, uuid, config.dagGcsPrefix, config.airflowUri, config.gkeCluster]
outputs:
  state: RUNNING
  uuid: ${uuid(self.name)}
  config:
    dagGcsPrefix: gs://${self.storageConfig.bucket}/dags
    airflowUri: https://${uuid(self.name).replace('-', '')}-dot-${location}.composer.googleusercontent.com
    # The cluster is only named. That of Composer 3 is not in the user's project.
    gkeCluster: >-
      ${self.config.softwareConfig.imageVersion.startsWith('composer-3') ? '' :
      'projects/' + project + '/locations/' + location + '/clusters/' + location + '-' + uuid(self.name).substring(0, 8) + '-gke'}

mutations:
  - id: composer.environment.defaults
    summary: An environment gets an image and a bucket unless it names them.
    defaults:
      config: {softwareConfig: {imageVersion: composer-2.11.3-airflow-2.10.2}}
      storageConfig: {bucket: "${location}-${uuid(project + '/' + id).substring(0, 8)}-bucket"}
    evidence: recorded
    sources: [the recording composer/gcloud-environment-crud]
