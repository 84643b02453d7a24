version: 2
project_name: gh-grippy

builds:
  - env: [CGO_ENABLED=0]
    goos: [linux, darwin, windows]
    goarch: [amd64, arm64]
    flags: [-trimpath]
    ldflags: ["-s -w -X main.version={{ .Version }}"]
    mod_timestamp: "{{ .CommitTimestamp }}"

# gh extension install takes the bare binary whose name ends in its platform.
archives:
  - formats: [binary]
    name_template: "{{ .ProjectName }}-{{ .Os }}-{{ .Arch }}"

checksum:
  name_template: checksums.txt

release:
  prerelease: auto
  # Named here, so that this file can be checked in a clone that has no remote.
  github:
    owner: '{{ envOrDefault "GITHUB_REPOSITORY_OWNER" "gh-grippy" }}'
    name: gh-grippy
