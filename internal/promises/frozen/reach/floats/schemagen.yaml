version: 1
go:
  runtime: github.com/schemagen-go/schemagen/schemart
outputs:
  - schemas: [reading.json]
    omit: [builders, getters, yaml]
    go: {dir: .}
