generic: true
identity: {made: hex, field: id}
