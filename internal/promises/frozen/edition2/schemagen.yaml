version: 1
edition: 2
go:
  runtime: github.com/schemagen-go/schemagen/schemart
ts:
  runtime: ts/schemart
outputs:
  - schemas: [parcel.json]
    export: [openai, tool]
    go: {dir: parcel}
    ts: {dir: ts/parcel}
