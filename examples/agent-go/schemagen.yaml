version: 1

go:
  runtime: github.com/schemagen-go/schemagen/schemart

outputs:
  - schemas: [schemas/check.schema.json, schemas/fix.schema.json]
    edition: 2
    export: [openai]
    omit: [builders, getters, yaml]
    go: {dir: site}
