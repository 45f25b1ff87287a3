version: 1
numbers: exact
go:
  runtime: github.com/schemagen-go/schemagen/schemart
ts:
  runtime: ts/schemart
outputs:
  - schemas: [schemas/kit.json]
    export: [openai]
    omit: [getters]
    go:
      dir: kit
      types:
        /properties/host: net/netip.Addr
    ts: {dir: ts/kit}
  - schemas: [schemas/maker.json]
    omit: [getters, yaml]
    go: {dir: maker}
    ts: {dir: ts/maker}
  - schemas: [schemas/texts.json, schemas/draft4.json, schemas/rules.json]
    omit: [builders, getters, yaml]
    go: {dir: checks}
    ts: {dir: ts/checks}
