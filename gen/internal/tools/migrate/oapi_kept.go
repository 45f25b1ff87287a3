package migrate

import (
	"bytes"
	"slices"
	"strings"

	"github.com/schemagen-go/schemagen/gen/internal/input/source"
)

// This file is about what stays with oapi-codegen, which is all but the models.

func isClient(part source.Member) bool { return part.Name == "client" }

// isServer knows both "chi-server" and the older "chi" or "gin".
func isServer(part source.Member) bool {
	others := []string{"client", "spec", "embedded-spec", "server-urls"}
	return !isModels(part) && !slices.Contains(others, part.Name)
}

func (c *oapiCommand) hasClient() bool { return slices.ContainsFunc(c.parts, isClient) }

func (c *oapiCommand) hasServer() bool { return slices.ContainsFunc(c.parts, isServer) }

// noteKeptParts says where those parts go, and why a client or a server must not share our package.
func (r *oapiRun) noteKeptParts() {
	kept := slices.DeleteFunc(slices.Clone(r.parts), isModels)
	if len(kept) == 0 {
		return
	}
	var names []string
	for _, part := range kept {
		names = append(names, part.Name)
	}
	at, subject := kept[0].Value.Pos, strings.Join(names, ", ")
	if !r.hasClient() && !r.hasServer() {
		r.note(at, "%s: schemagen generates only models; keep running oapi-codegen for the rest, without models", subject)
		return
	}
	r.note(at, "%s: schemagen generates only models; keep running oapi-codegen with its own models, "+
		"but first change its package and output, so that it has a package of its own", subject)
	if r.hasClient() {
		r.note(at, "a client in one package with schemagen's models often does not compile, as with an optional array in a query, or a shared response")
	}
	if r.hasServer() {
		r.note(at, "a server in one package with schemagen's models may not compile, or may let through parameters that it refused before; "+
			"Validate on its parameters is no remedy, since the server leaves those of the path empty")
	}
}

// oapiTypes is the package that oapi-codegen imports as openapi_types.
const oapiTypes = "github.com/oapi-codegen/runtime/types"

// checkedFormats returns, by format, the types in oapi-codegen's code by which a server refuses a malformed parameter.
// Into our types, which are strings, it would put any text.
func checkedFormats(code []byte) map[string]string {
	has := func(text string) bool { return bytes.Contains(code, []byte(text)) }
	types := map[string]string{}
	if has("time.Time") {
		types["date-time"] = "time.Time"
	}
	for format, name := range map[string]string{"date": "Date", "uuid": "UUID"} {
		if has(oapiTypes) && has("openapi_types."+name) {
			types[format] = oapiTypes + "." + name
		}
	}
	return types
}
