package ts

import (
	"fmt"
	"slices"
	"strings"

	"github.com/schemagen-go/schemagen/gen/internal/emit/export"
	"github.com/schemagen-go/schemagen/gen/internal/types/naming"
)

// Exports returns the module that holds a root as it is exported for APIs. from is the specifier of
// the root's own module. It needs the runtime module "reply".
func Exports(root *naming.Type, exports []*export.Result, header, from, runtime string) []byte {
	var b strings.Builder
	fmt.Fprintf(&b, "// %s\n\nimport * as reply from %s;\n", header, quote(runtime+"/reply.js"))
	fmt.Fprintf(&b, "import { %s, %s, type %s } from %s;\n", root.Schema, root.Validate, root.Name, quote(from))
	if slices.ContainsFunc(exports, func(x *export.Result) bool { return x.HasStandIns }) {
		b.WriteString("\n// This fails to compile if the runtime is too old for the plans below.\n")
		fmt.Fprintf(&b, "export { level2 as runtimeLevel } from %s;\n", quote(runtime+"/level.js"))
	}
	for _, x := range exports {
		fmt.Fprintf(&b, "\n/** {@link %s} as %s takes it: the schema to send, and the way back from a reply. */\n", root.Name, x.Target.Title)
		fmt.Fprintf(&b, "export const %s: reply.Exported<%s> = /* @__PURE__ */ reply.exported(\n  %s,\n  %s,\n  %s,\n  %s,\n);\n",
			root.Exports[x.Target.Title].Name, root.Name, quoteJSON(string(x.Schema.JSON())), quoteJSON(x.Plan), root.Validate, root.Schema)
	}
	return []byte(b.String())
}

var singleQuoted = strings.NewReplacer(`\`, `\\`, `'`, `\'`)

// quoteJSON prints compact JSON text in single quotes, which spares most escapes.
func quoteJSON(text string) string { return "'" + visible(singleQuoted.Replace(text)) + "'" }
