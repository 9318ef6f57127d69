generic: true
complete: activateTTL
