version: "2"
run:
  timeout: 15m
  build-tags: [gcloud, browser]
linters:
  default: standard
  disable: [govet] # "make lint" runs go vet itself
  enable: [bodyclose, errorlint, forcetypeassert, gocritic, misspell, modernize, nolintlint, revive, unconvert, usestdlibvars, usetesting]
  settings:
    revive:
      rules:
        - name: exported
        - name: package-comments
        - name: var-naming
        - name: indent-error-flow
        - name: error-return
        - name: receiver-naming
    staticcheck:
      # Google's error messages are sentences, and clients match on them.
      checks: [all, -ST1005]
  exclusions:
    presets: [std-error-handling]
formatters:
  enable: [gofmt, goimports]
  settings:
    goimports:
      local-prefixes: [github.com/gcpsim/gcpsim]
