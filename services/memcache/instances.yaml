generic: true

outputs:
  discoveryEndpoint: ${cidrhost('10.0.0.0/8', hash(self.name) % 65536 * 256 + 2)}:11211
  memcacheNodes: >-
    ${[0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19].filter(i, i < self.nodeCount).map(i, {
    'nodeId': 'node-' + string(i + 1), 'state': 'READY', 'port': 11211,
    'host': cidrhost('10.0.0.0/8', hash(self.name) % 65536 * 256 + 3 + i)})}

setters:
  updateParameters: [parameters]
  upgrade: [memcacheVersion]

# It restarts the nodes with the stored parameters, which changes nothing that is kept.
actions:
  applyParameters: {}
