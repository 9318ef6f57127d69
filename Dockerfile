# Two images: "server", the default, and "runner", which adds Go, Terraform
# and the providers. docs/install.md describes both.

# GO_IMAGE must hold Go, make and a shell.
ARG GO_IMAGE=docker.io/library/golang:1.26-trixie
ARG SERVER_IMAGE=scratch

# The compiler runs on the builder's own platform, so no emulation is needed.
FROM --platform=$BUILDPLATFORM $GO_IMAGE AS build
ARG TARGETARCH VERSION
WORKDIR /src
COPY . .
RUN --mount=type=cache,target=/go/pkg/mod --mount=type=cache,target=/root/.cache/go-build \
    CGO_ENABLED=0 GOOS=linux GOARCH=$TARGETARCH go build -trimpath -gcflags=all=-l -gcflags=std= \
    -gcflags=github.com/gcpsim/gcpsim/internal/api/...= -gcflags=github.com/gcpsim/gcpsim/internal/engine/...= \
    -ldflags="-s -w -X main.version=$VERSION" -o /out/gcpsim ./cmd/gcpsim && \
    mkdir /out/empty

FROM $GO_IMAGE AS runner
ENV GCPSIM_TOOLS=/opt/tools CHECKPOINT_DISABLE=1
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY . .
# The tools come through a build cache, so that a change to the source does not
# download a gigabyte again.
RUN --mount=type=cache,target=/var/cache/tools --mount=type=cache,target=/root/.cache/go-build \
    GCPSIM_TOOLS=/var/cache/tools make tools && \
    mkdir -p "$GCPSIM_TOOLS" && cp -a /var/cache/tools/. "$GCPSIM_TOOLS" && \
    ln -s $(go run ./internal/dev/toolchain/install terraform opentofu) /usr/local/bin/
COPY --from=build /out/gcpsim /usr/local/bin/gcpsim
CMD ["make", "demo"]

FROM $SERVER_IMAGE AS server
COPY --from=build /out/gcpsim /usr/local/bin/gcpsim
# A volume takes its owner from the folder that it is mounted on. Large objects go to /tmp.
COPY --from=build --chown=65532:65532 /out/empty /data
COPY --from=build --chown=65532:65532 /out/empty /tmp
ENV PATH=/usr/local/bin:/usr/bin:/bin
USER 65532:65532
EXPOSE 8787
HEALTHCHECK --interval=5s --timeout=5s --start-period=5s CMD ["gcpsim", "health"]
ENTRYPOINT ["gcpsim"]
CMD ["serve", "--listen", "0.0.0.0:8787"]
