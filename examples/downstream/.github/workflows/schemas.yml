name: schemas

on:
  pull_request:
  push:
    branches: [main]

permissions:
  contents: read

jobs:
  schemas:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0 # diff reads the base commit
      - uses: actions/setup-go@v5
        with:
          go-version-file: go.mod
      - name: The generated code is fresh
        run: go tool schemagen generate --check
      - name: It is used correctly
        run: go tool schemagen vet --format github ./...
      - name: The job's summary lists the changes
        if: github.event_name == 'pull_request'
        env:
          BASE: ${{ github.event.pull_request.base.sha }}
        # Exit code 1 is a finding, which the next step reports.
        run: go tool schemagen diff --format markdown --against "$BASE" >> "$GITHUB_STEP_SUMMARY" || test $? = 1
      - name: No document that was valid is refused
        if: github.event_name == 'pull_request'
        env:
          BASE: ${{ github.event.pull_request.base.sha }}
        run: go tool schemagen diff --format github --against "$BASE"
