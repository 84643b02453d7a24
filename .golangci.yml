version: "2"

run:
  build-tags: [measure]

linters:
  default: standard
  enable:
    - bodyclose
    - copyloopvar
    - errorlint
    - gocognit
    - gocritic
    - intrange
    - misspell
    - nolintlint
    - revive
    - unconvert
    - unparam
    - usestdlibvars
  settings:
    gocognit:
      min-complexity: 30
    gocritic:
      # internal/scenario/plain_test.go has the other rules for plain code.
      enabled-checks: [initClause]
    misspell:
      ignore-rules: [noteable] # GitLab's own spelling
    nolintlint:
      require-explanation: true
      require-specific: true
  exclusions:
    presets:
      - std-error-handling
    rules:
      # Writes to a terminal, a buffer or a hash have no error worth handling.
      - linters: [errcheck]
        text: fmt\.Fprint

formatters:
  enable:
    - gofmt

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
