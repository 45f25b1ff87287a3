version: 1
edition: 2
go:
  # Without this line the runtime is copied here, and the program depends on no module.
  runtime: github.com/schemagen-go/schemagen/schemart
outputs:
  - schemas: [schemas/order.schema.json]
    go: {dir: order}
