# Plain archives of the command. `goreleaser release --snapshot --clean` writes them to dist/, and publishes nothing.
version: 2
project_name: schemagen

builds:
  - main: ./cmd/schemagen
    env: [CGO_ENABLED=0]
    goos: [linux, darwin, windows]
    goarch: [amd64, arm64]
    flags: [-trimpath]
    ldflags: ["-s -w -X main.packedVersion=v{{ .Version }}"]
    mod_timestamp: "{{ .CommitTimestamp }}"

archives:
  - formats: [tar.gz]
    format_overrides:
      - goos: windows
        formats: [zip]
    files: [README.md, docs]

checksum:
  name_template: checksums.txt

changelog:
  disable: true

# A person looks at a release before anyone can see it.
release:
  draft: true
