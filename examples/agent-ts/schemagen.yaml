version: 1

ts:
  runtime: ../../sdk/ts/schemart

outputs:
  - schemas: [schemas/check.schema.json, schemas/fix.schema.json]
    edition: 2
    export: [openai]
    omit: [builders]
    ts: {dir: site}
