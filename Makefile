# The everyday commands. .ci/run installs the linters, and runs these and more.

# scripts lists the tracked files that an interpreter runs, by first line or name.
scripts = $(sort $(shell git grep -lE '^.!.*$(1)' -- scripts .ci) $(shell git ls-files '*.$(2)' ':!*testdata*'))

# The packages whose tests can rewrite their golden files.
golden = $(sort $(dir $(shell git grep -l testkit/golden -- '*_test.go')))

# The files whose tests measure against data that is not in the repository.
measurements = $(shell git grep -l '^//go:build measure' -- '*_test.go')
measurement_tests = $(shell grep -ho '^func Test\w*' $(measurements) | cut -c6- | paste -sd '|' -)

# The packages in which a wrong condition loses, repeats or misjudges a comment.
mutated = lifecycle internal/post internal/submission

.PHONY: build test lint api freeze golden docs bench measure mutation demo

build:
	go build -o gh-grippy .

test:
	go test -race ./...

lint:
	golangci-lint run ./...
	shellcheck --external-sources $(call scripts,bash,sh)
	ruff check --no-cache $(call scripts,python,py)
	mypy --strict --scripts-are-modules --cache-dir=/dev/null $(call scripts,python,py)

api:
	scripts/check-api

# Run at a release, to count all that it offers as released.
freeze: api
	go test ./internal/scenario -run '^TestReleased' -freeze
	go run ./internal/testkit/freezeapi testdata/release/api

# Run after an intended change to a screen or to posted text, and read the diff.
golden:
	go test $(addprefix ./,$(golden)) -update

# Regenerates the references for keys, commands and settings.
docs:
	go test $(addprefix ./,$(golden)) -run Reference -update

bench:
	go test -run '^$$' -bench . -benchmem ./...

measure:
	$(if $(GRIPPY_TEST_DATA),,$(error Set GRIPPY_TEST_DATA to the folder that holds the data sets))
	GRIPPY_TEST_DATA='$(abspath $(GRIPPY_TEST_DATA))' go test -tags measure -count=1 -timeout 1h -v \
		-run '^($(measurement_tests))$$' $(addprefix ./,$(sort $(dir $(measurements))))

# gremlins derives its time limit from one run of the tests, which must not come from the cache.
mutation:
	for package in $(mutated); do \
		GOFLAGS="$$GOFLAGS -count=1" go run github.com/go-gremlins/gremlins/cmd/gremlins@v0.6.0 unleash \
			--invert-logical --timeout-coefficient 10 --output-statuses lc ./$$package || exit; \
	done

demo:
	scripts/demo
