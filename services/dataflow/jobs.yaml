generic: true
identity: {made: hex, field: id}
standard: {update: patch} # a request has only the state that it asks for

# Nothing runs, so a job neither ends by itself nor takes time to stop.
owned: [projectId, location, currentState, replacedByJobId]
outputs:
  projectId: ${project}
  location: ${location}
  currentState: >-
    ${has(oldSelf.currentState) && oldSelf.currentState != 'JOB_STATE_RUNNING' ? oldSelf.currentState :
    has(self.replacedByJobId) ? 'JOB_STATE_UPDATED' :
    self.requestedState == 'JOB_STATE_DRAINING' ? 'JOB_STATE_DRAINED' :
    has(self.requestedState) ? self.requestedState : 'JOB_STATE_RUNNING'}

doubts:
  - field: environment
    why: The template is not read, so the job runs until it is stopped. A batch job ends on Google, and the provider then plans a new one.
