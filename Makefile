# The everyday commands. .ci/run installs the linters, and runs these and more.

# scripts lists the tracked files that an interpreter runs, by first line or name.
scripts = $(sort $(shell git grep -lE '^.!.*$(1)' -- scripts .ci) $(shell git ls-files '*.$(2)' ':!*testdata*'))

# The packages whose tests can rewrite their golden files.
golden = $(sort $(dir $(shell git grep -l testkit/golden -- '*_test.go')))

.PHONY: build test lint golden docs bench demo

build:
	go build -o gh-grippy .

test:
	go test -race ./...

lint:
	golangci-lint run ./...
	shellcheck --external-sources $(call scripts,bash,sh)
	ruff check --no-cache $(call scripts,python,py)
	mypy --strict --scripts-are-modules --cache-dir=/dev/null $(call scripts,python,py)

# Run after an intended change to a screen or to posted text, and read the diff.
golden:
	go test $(addprefix ./,$(golden)) -update

# Regenerates the references for keys, commands and settings.
docs:
	go test $(addprefix ./,$(golden)) -run Reference -update

bench:
	go test -run '^$$' -bench . -benchmem ./...

demo:
	scripts/demo
