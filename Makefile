# Every target compiles with the same flags, so Google's generated clients,
# which take minutes, are compiled once.

INSTALL := go run ./internal/dev/toolchain/install
TOOLS := $(or $(GCPSIM_TOOLS),$(CURDIR)/.tools)

# The race detector compiles everything a second time, so it is kept to the
# packages that share state between requests. Their tests keep clear of
# google.golang.org/api, which brings in gRPC. It needs a C compiler.
RACE_PACKAGES := ./internal/engine/... ./internal/server/frontdoor/... ./internal/server/admin/...
RACE = $(if $(filter 1,$(shell go env CGO_ENABLED)),-race)

# lint runs vet, which go test would otherwise repeat.
TEST := go test -vet=off -timeout 20m

.PHONY: help build dist demo scenarios test acceptance gcloud-sdk gcloud client-libraries clients browser bench lint generate tools

help: ## List these targets
	@awk -F ':.*## ' '/^[a-z]+:.*## / { printf "make %-12s%s\n", $$1, $$2 }' Makefile

build: ## Build bin/gcpsim
	go build -o bin/ ./cmd/gcpsim

VERSION = $(shell git describe --tags --always --dirty)
# The provider has no build for windows/arm64.
PLATFORMS = linux/amd64 linux/arm64 darwin/amd64 darwin/arm64 windows/amd64
# Only the standard library and the engine run enough to repay inlining. The last pattern that fits counts.
SMALL = -gcflags=all=-l -gcflags=std= $(foreach dir,api engine,-gcflags=github.com/gcpsim/gcpsim/internal/$(dir)/...=)

dist: ## Build archives and their checksums in dist/, for every platform or only PLATFORMS=linux/amd64
	@test -n "$(VERSION)" || { echo 'git names no version here: give one, as in "make dist VERSION=v1.2.3"' >&2; exit 1; }
	rm -rf dist
	@set -e; for platform in $(PLATFORMS); do \
		os=$${platform%/*} arch=$${platform#*/}; name=gcpsim_$(VERSION)_$${os}_$$arch; echo "$$name"; \
		CGO_ENABLED=0 GOOS=$$os GOARCH=$$arch go build -trimpath $(SMALL) -ldflags '-s -w -X main.version=$(VERSION)' -o "dist/$$name/" ./cmd/gcpsim; \
		cp -R README.md CHANGELOG.md CONTRIBUTING.md docs "dist/$$name"; \
		(cd dist && if [ $$os = windows ]; then zip -qr "$$name.zip" "$$name"; else tar -czf "$$name.tar.gz" "$$name"; fi); \
		rm -r "dist/$$name"; \
	done
	cd dist && $(if $(shell command -v sha256sum),sha256sum,shasum -a 256) gcpsim_* >SHA256SUMS

demo: build ## Reproduce the reported diffs, or only SCENARIO=name
	@terraform=$$($(INSTALL) terraform) && providers=$$($(INSTALL) providers) && \
	PATH="$$(dirname "$$terraform"):$$PATH" bin/gcpsim repro --plugin-dir "$$providers" $(SCENARIO)

scenarios: ## Run the reported diffs and the whole regression corpus
	$(INSTALL) terraform corpus
	$(TEST) -count=1 ./scenarios -run 'TestScenarios|TestTheCorpus$$' -whole-corpus
	$(TEST) -timeout 40m -count=1 ./cmd/gcpsim -run TestScenariosComeBack -whole-corpus

test: tools ## Run every test
	$(TEST) $(RACE) $(RACE_PACKAGES)
	$(TEST) $(filter-out $(shell go list $(RACE_PACKAGES)),$(shell go list ./...))

acceptance: tools ## Run Terraform against the emulator at $GCPSIM_URL, and the scenarios
	$(TEST) -count=1 ./internal/dev/acceptance ./scenarios/... ./testprovider/...

# gcloud brings its own Python, so it is kept out of "make test".
GCLOUD := $(TOOLS)/gcloud

gcloud-sdk:
	if command -v micromamba >/dev/null && [ ! -x "$(GCLOUD)/bin/gcloud" ]; then \
		micromamba create --yes --quiet --no-pyc --prefix "$(GCLOUD)" --override-channels --channel conda-forge google-cloud-sdk==588.0.0; fi

gcloud: gcloud-sdk ## Test with gcloud: conda-forge's where micromamba is present, or else the one on the PATH
	PATH="$(GCLOUD)/bin:$$PATH" $(TEST) -tags gcloud -run Gcloud ./internal/dev/acceptance

# Google's libraries for other languages are kept out of "make test" too. Those for Go have a module of their own.
CLIENTS := internal/dev/clients
RUNTIMES := $(TOOLS)/clients/runtimes
NODE_MODULES := $(TOOLS)/clients/node_modules

client-libraries: $(if $(shell command -v micromamba),$(RUNTIMES)/installed) $(NODE_MODULES)/.package-lock.json

$(RUNTIMES)/installed: $(CLIENTS)/conda.txt
	micromamba create --yes --quiet --no-pyc --prefix "$(@D)" --override-channels --channel conda-forge --file $<
	touch "$@"

$(NODE_MODULES)/.package-lock.json: $(CLIENTS)/node/package-lock.json
	mkdir -p "$(TOOLS)/clients"
	cp $(<D)/package.json $< "$(TOOLS)/clients"
	cd "$(TOOLS)/clients" && PATH="$(RUNTIMES)/bin:$$PATH" npm ci --ignore-scripts --no-audit --no-fund

clients: client-libraries ## Test with Google's libraries for Node, Python, Java and Go: docs/exec.md says what that needs
	PATH="$(RUNTIMES)/bin:$$PATH" NODE_PATH="$(NODE_MODULES)" $(TEST) -count=1 -tags clients ./$(CLIENTS)

browser: ## Test the inspector in Chromium: the one on the PATH, or GCPSIM_CHROMIUM
	$(TEST) -tags browser ./internal/server/inspector

# Both servers are static, as their releases are. The other one stays out of go.mod.
OTHER_FAKE := $(TOOLS)/fake-gcs-server/fake-gcs-server

bench: $(OTHER_FAKE) ## Measure speed and memory on Linux, or only the rows that match ONLY=pattern
	CGO_ENABLED=0 go build -trimpath -o bin/ ./cmd/gcpsim
	terraform=$$($(INSTALL) terraform) && providers=$$($(INSTALL) providers) && \
	go run ./internal/dev/bench -gcpsim bin/gcpsim -fake-gcs-server "$(OTHER_FAKE)" \
		-terraform "$$terraform" -providers "$$providers" -only '$(ONLY)'

$(OTHER_FAKE):
	CGO_ENABLED=0 GOBIN="$(@D)" go install github.com/fsouza/fake-gcs-server@v1.56.1

# The linter's cache is keyed on content but holds absolute paths. Shared with
# another checkout, it would look there for the nolint comments.
lint: export GOLANGCI_LINT_CACHE := $(CURDIR)/.tools/lint-cache
lint: ## Run go build, go vet and golangci-lint
	go build ./...
	go vet -tags gcloud,clients,browser ./...
	go vet -C $(CLIENTS)/golang ./...
	linter=$$($(INSTALL) golangci-lint) && "$$linter" run --allow-serial-runners --build-tags gcloud,clients,browser && \
	cd $(CLIENTS)/golang && "$$linter" run --allow-serial-runners

# Each step compiles what the one before it wrote.
generate: ## Regenerate all that follows from services/: imports, the index of Google's APIs, gcpsim.env, and the pages that list things
	go run ./internal/dev/generate/lists
	go run ./internal/dev/generate/index
	go generate ./...

tools: ## Install what the tests need, so that they then run offline
	go mod download
	go mod download $$(grep -oh 'google.golang.org/api@v[0-9.]*' services/*/api.yaml) # for internal/dev/generate/index
	$(INSTALL) terraform opentofu providers actionlint sarif-schema
