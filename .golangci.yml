version: "2"

linters:
  default: standard
  enable: [errorlint, misspell, unconvert]
  settings:
    misspell:
      # Tests of near-miss keywords spell them wrong on purpose.
      ignore-rules: [requried]
  exclusions:
    # Generated code is the product, so it is checked like the rest.
    generated: disable
    presets: [std-error-handling]
    paths:
      # Other generators' output, which the benchmark races against.
      - internal/baseline/

formatters:
  enable: [gofmt]
  exclusions:
    generated: disable

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
