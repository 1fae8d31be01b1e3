# BUILD_IMAGE needs Go, a shell and CA roots. BASE_IMAGE needs nothing.
ARG BUILD_IMAGE=golang:1.26
ARG BASE_IMAGE=scratch

# Go cross-compiles, so no stage runs under emulation.
FROM --platform=$BUILDPLATFORM $BUILD_IMAGE AS build
WORKDIR /src
COPY go.mod go.sum main.go ./
COPY api api
COPY controllers controllers
COPY internal internal
ARG TARGETARCH
ARG VERSION
RUN CGO_ENABLED=0 GOOS=linux GOARCH=$TARGETARCH go build -trimpath -o /out/machine-doctor \
    -ldflags "-s -w -X github.com/machine-doctor/machine-doctor/internal/cli.version=$VERSION" .

FROM $BASE_IMAGE
ARG VERSION
LABEL org.opencontainers.image.title=machine-doctor \
    org.opencontainers.image.version=$VERSION \
    org.opencontainers.image.licenses=Apache-2.0
COPY --from=build /etc/ssl/certs/ca-certificates.crt /etc/ssl/certs/
COPY --from=build /out/machine-doctor /usr/bin/machine-doctor
COPY LICENSE /licenses/
USER 65532:65532
ENTRYPOINT ["/usr/bin/machine-doctor"]
