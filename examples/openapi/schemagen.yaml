version: 1
edition: 2
# Without these two lines each runtime is copied here, and the code depends on nothing.
go: {runtime: github.com/schemagen-go/schemagen/schemart}
ts: {runtime: ../../sdk/ts/schemart}
outputs:
  - schemas: [openapi.yaml]
    omit: [builders, yaml]
    go: {dir: api}
    ts: {dir: web/api}
