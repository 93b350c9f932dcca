FROM golang:1.26 AS build
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY . .
ARG VERSION
RUN CGO_ENABLED=0 go build -trimpath -ldflags "-s -w -X main.version=$VERSION" -o /verbatim ./cmd/verbatim \
    && mkdir /data

FROM scratch
COPY --from=build /etc/ssl/certs/ca-certificates.crt /etc/ssl/certs/
COPY --from=build /verbatim /verbatim
COPY --from=build --chown=65532:65532 /data /data
USER 65532:65532
# HOME holds the compiled PDF reader's cache.
ENV HOME=/data TMPDIR=/data VERBATIM_ADDR=0.0.0.0:8080 VERBATIM_DATABASE=/data/saved.db
VOLUME /data
EXPOSE 8080
ENTRYPOINT ["/verbatim"]
CMD ["serve"]
