// Package schemagen is the top of the repository. It holds the go:generate line that makes sdk/, and
// the source of the runtime, which only a package above that folder can embed. The library is
// package gen.
package schemagen

//go:generate go run ./cmd/schemagen generate
//go:generate go run ./cmd/schemagen generate --config examples/downstream/schemagen.yaml
//go:generate go run ./cmd/schemagen generate --config examples/openapi/schemagen.yaml
//go:generate go run ./cmd/schemagen generate --config examples/agent-go/schemagen.yaml
//go:generate go run ./cmd/schemagen generate --config examples/agent-ts/schemagen.yaml
//go:generate go run ./cmd/schemagen generate --config examples/service/schemagen.yaml
