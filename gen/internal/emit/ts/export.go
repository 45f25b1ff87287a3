package ts

import (
	"fmt"
	"strings"

	"github.com/schemagen-go/schemagen/gen/internal/emit/export"
	"github.com/schemagen-go/schemagen/gen/internal/types/naming"
)

// Exports returns the module that holds a root as it is exported for APIs. from is the specifier of
// the root's own module. It needs the runtime module "reply".
func Exports(root *naming.Type, exports []*export.Result, header, from, runtime string) []byte {
	var b strings.Builder
	fmt.Fprintf(&b, "// %s\n\nimport * as reply from %s;\n", header, quote(runtime+"/reply.js"))
	fmt.Fprintf(&b, "import { %s, type %s } from %s;\n", root.Schema, root.Name, quote(from))
	for _, x := range exports {
		arguments := root.Name
		if typ := x.Schema.Get("type"); typ == nil || typ.Text != "object" {
			arguments += ", reply.WireValue"
		}
		fmt.Fprintf(&b, "\n/** {@link %s} as %s takes it: the schema to send, and the ways between a reply and a value. */\n", root.Name, x.Target.Taker())
		fmt.Fprintf(&b, "export const %s: reply.Wrapper<%s> = /* @__PURE__ */ reply.wrapper(\n  %s,\n  %s,\n  %s,\n  %s,\n);\n",
			root.Exports[x.Target.Title].Name, arguments, quote(x.Target.Name), quoteJSON(string(x.Schema.JSON())), quoteJSON(x.Plan), root.Schema)
	}
	return []byte(b.String())
}

var singleQuoted = strings.NewReplacer(`\`, `\\`, `'`, `\'`)

// quoteJSON prints compact JSON text in single quotes, which spares most escapes.
func quoteJSON(text string) string { return "'" + visible(singleQuoted.Replace(text)) + "'" }
