# yaml-language-server: $schema=gen/internal/config/config.schema.json
version: 1

go:
  runtime: github.com/schemagen-go/schemagen/schemart
ts:
  runtime: sdk/ts/schemart

outputs:
  - schemas: [schemas/deliverable.schema.json]
    root: AgentDeliverable
    export: [mcp, openai, anthropic, gemini, tool]
    names:
      /properties/deliverables/items: Artifact
      /properties/review_verdict/properties/verdict: Verdict
    go: {dir: sdk/deliverable}
    ts: {dir: sdk/ts/deliverable}
    docs: {dir: docs/reference/schemas}

  - schemas: [schemas/workflow.schema.json]
    root: Workflow
    export: [mcp, openai, anthropic, gemini, tool]
    go: {dir: sdk/workflow}
    ts: {dir: sdk/ts/workflow}
    docs: {dir: docs/reference/schemas}

  - schemas: [schemas/workorder.schema.json]
    root: WorkOrder
    export: [mcp, openai, anthropic, gemini, tool]
    go: {dir: sdk/workorder}
    ts: {dir: sdk/ts/workorder}
    docs: {dir: docs/reference/schemas}

  - schemas: [gen/internal/config/config.schema.json]
    edition: 2
    root: Config
    docs: {dir: docs/reference/schemas}

  - schemas: [internal/stress/stress.schema.json]
    omit: [builders, getters, yaml]
    go: {dir: internal/stress}

  - schemas: [bench/internal/orders/orders.schema.json]
    omit: [builders, getters, yaml]
    go: {dir: bench/internal/orders}

  - schemas: [bench/internal/shipping/openapi.yaml]
    edition: 2
    omit: [builders, getters, yaml]
    go: {dir: bench/internal/shipping}
