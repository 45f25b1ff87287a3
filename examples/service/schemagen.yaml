version: 1
edition: 2
# Without this line the runtime is copied here, and the code depends on nothing.
go: {runtime: github.com/schemagen-go/schemagen/schemart}
outputs:
  - schemas: [config.schema.yaml]
    omit: [builders]
    go: {dir: config}
