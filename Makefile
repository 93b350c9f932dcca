# SHARED holds the evaluation data, which is not part of the project.
SHARED    ?= ../shared
VERSION   ?= $(shell git describe --tags --always --dirty)
PLATFORMS ?= linux/amd64 linux/arm64 darwin/amd64 darwin/arm64 windows/amd64

.PHONY: run test lint generate bench bench-jobs load eval fit sentences dist

run:
	go run ./cmd/verbatim serve

# Only -v says which tests were skipped, and why. The filter drops the rest of it.
test: SHELL = bash
test:
	set -o pipefail; go test -v ./... | grep -Ev '^ *(=== |--- PASS|PASS$$)'

# golangci-lint checks gofmt too. tsc comes from "npm ci".
lint:
	golangci-lint run ./...
	go vet ./...
	go tool templ generate -check
	npx --no-install tsc -p static

generate:
	go tool templ generate

bench:
	go test -run '^$$' -bench 'Summarize|Cold' -cpu 1 -benchtime 10x ./summarize
	go test -run '^$$' -bench Shapes -cpu 1 -benchtime 4x ./summarize
	go test -run '^$$' -bench 'Memory|Cancel' -cpu 1 -benchtime 1x ./summarize
	go test -run '^$$' -bench Batch -benchtime 5x ./cmd/verbatim
	go test -run '^$$' -bench . ./internal/api ./web

bench-jobs:
	scripts/with-postgres go test -run '^$$' -bench Job -benchtime 1x ./cmd/verbatim

load:
	scripts/load $(SHARED)/samples/*.txt

eval:
	go run ./internal/eval/report $(SHARED)/eval docs/quality.md

fit:
	go run ./summarize/internal/fit $(SHARED)/eval summarize/internal/concept/weights.json docs/quality.md

sentences:
	go run ./summarize/internal/segment/score $(SHARED)/sentences

dist:
	scripts/dist $(VERSION) $(PLATFORMS)
