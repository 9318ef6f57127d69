generic: true
only: [get, patch, delete]
standard: {patch: update}
methods: {createDocument: createDocument}
