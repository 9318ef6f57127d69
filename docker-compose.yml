# docker compose up                     the emulator, on 127.0.0.1:8787
# docker compose run --rm repro         the reported diffs, reproduced
# docker compose run --rm check         the diffs of the configuration in $CHECK_DIR
# docker compose run --rm acceptance    the Terraform tests, against the emulator
# docker compose run --rm provider ...  the acceptance tests of the provider checkout in $PROVIDER_DIR
name: gcpsim

services:
  server:
    build:
      context: .
      target: server
    ports:
      # Loopback only: the emulator accepts any credentials, or none.
      - 127.0.0.1:8787:8787
    command: [serve, --listen, "0.0.0.0:8787", --data-dir, /data]
    volumes:
      - data:/data
    cap_drop: [ALL]

  repro:
    profiles: [runner]
    build: &runner
      context: .
      target: runner
    # Each scenario starts an emulator of its own, as of its own date.
    network_mode: none
    entrypoint: [gcpsim, repro, --plugin-dir, /opt/tools/providers]

  check:
    profiles: [runner]
    build: *runner
    # It has a network so that init can download modules and providers.
    volumes:
      - type: bind
        source: ${CHECK_DIR:-./scenarios/resource-policy-start-time}
        target: /project
        read_only: true
        bind:
          create_host_path: false
      - providers:/root/.cache/gcpsim
    working_dir: /project
    entrypoint: [gcpsim, check]

  acceptance:
    profiles: [runner]
    build: *runner
    depends_on:
      server:
        condition: service_healthy
    environment:
      GCPSIM_URL: http://server:8787
    volumes:
      - go-build:/root/.cache/go-build
    command: [make, acceptance]

  provider:
    profiles: [runner]
    build: *runner
    # On Linux, Go trusts the CA in SSL_CERT_FILE, which the tests' fixtures need.
    environment:
      TF_ACC: "1"
    volumes:
      - type: bind
        source: ${PROVIDER_DIR:-../terraform-provider-google}
        target: /provider
        read_only: true
        bind:
          create_host_path: false
      - go-build:/root/.cache/go-build
      - go-modules:/go/pkg/mod
    working_dir: /provider
    # Modules are fetched first, because the emulator's proxy would refuse a redirect to storage.googleapis.com.
    entrypoint: [sh, -c, 'go mod download && exec gcpsim exec --as-of "$${AS_OF:-2026-05-19}" -- go test "$$@"', sh]

volumes:
  data:
  go-build:
  go-modules:
  providers:
