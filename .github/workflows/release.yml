# For a tag, this drafts a release with the archives and the npm tarballs. It publishes to no registry.
name: release

on:
  push:
    tags: ["v*"]

permissions:
  contents: write

jobs:
  draft:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0
      - uses: actions/setup-go@v6
        with:
          go-version-file: go.mod
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - name: The checks pass
        run: .ci/run
      - name: Pack for npm
        run: npm/pack "$RUNNER_TEMP/npm"
      - name: Build the archives, and draft the release
        uses: goreleaser/goreleaser-action@v6
        with:
          version: "~> v2"
          args: release --clean
        env:
          GITHUB_TOKEN: ${{ secrets.GITHUB_TOKEN }}
      - name: Attach the tarballs
        run: gh release upload "$GITHUB_REF_NAME" "$RUNNER_TEMP"/npm/*.tgz
        env:
          GH_TOKEN: ${{ secrets.GITHUB_TOKEN }}
