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
	set -o pipefail; go test -v -timeout 30m ./... | grep -Ev '^ *(=== |--- PASS|PASS$$)'

# golangci-lint checks gofmt too. tsc comes from "npm ci".
lint:
	golangci-lint run ./...
	go vet ./...
	go tool templ generate -check
	npx --no-install tsc -p static

generate:
	go tool templ generate

bench:
	go test -run '^$$' -bench 'Summarize|Cold|Document' -cpu 1 -benchtime 10x ./summarize
	go test -run '^$$' -bench Shapes -cpu 1 -benchtime 4x ./summarize
	go test -run '^$$' -bench 'Memory|Cancel' -cpu 1 -benchtime 1x ./summarize
	go test -run '^$$' -bench Batch -benchtime 5x ./cmd/verbatim
	go test -run '^$$' -bench 'Timeline$$' -cpu 1 ./summarize
	go test -run '^$$' -bench Briefing -benchtime 3x ./internal/briefing
	go test -run '^$$' -bench PDF -benchtime 3x ./internal/ingest/pdf
	go test -run '^$$' -bench . ./internal/api ./web ./web/browsertest

bench-jobs:
	scripts/with-postgres go test -run '^$$' -bench Job -benchtime 1x ./cmd/verbatim

load:
	scripts/load $(SHARED)/samples/*.txt

eval:
	go run ./internal/eval/report $(SHARED)/eval docs/quality.md
	go run ./internal/eval/report $(SHARED)/eval docs/stories.md

fit:
	go run ./summarize/cmd/fit $(SHARED)
	go run ./internal/eval/report $(SHARED)/eval docs/quality.md bin/held-out.jsonl

sentences:
	go test ./summarize/internal/read -run Boundaries -v

dist:
	scripts/dist $(VERSION) $(PLATFORMS)
