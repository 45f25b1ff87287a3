package harness

import (
	"fmt"
	"testing"

	"github.com/schemagen-go/schemagen/gen"
)

// checkReplies holds what the wrappers have encoded to the exported schemas. Both languages must find a place for
// the same documents.
func (w *workspace) checkReplies(t *testing.T, c *Case) {
	t.Helper()
	for _, target := range c.Config.Outputs[0].Export {
		schema, _, err := gen.Export(c.schema(), c.Config.Dialect, target)
		if err != nil {
			t.Fatal(err)
		}
		name := c.Name + "/" + target + ".json"
		w.write(t, name, string(schema))
		engine, err := Engine(w.dir+"/"+name, gen.Dialect{})
		if err != nil {
			t.Fatal(err)
		}
		for _, d := range c.Documents {
			inGo := d.checkReply("Go", d.Go, target, engine)
			if d.NotTS {
				continue
			}
			inTS := d.checkReply("TypeScript", d.TS, target, engine)
			if inGo != inTS && d.Go != nil && d.TS != nil && d.Go.Verdict == d.TS.Verdict {
				d.Faults = append(d.Faults, fmt.Sprintf("for %s, Go writes %q, but TypeScript %q", target, d.Go.Replies[target], d.TS.Replies[target]))
			}
		}
	}
}

// checkReply reports whether there is a reply for the target.
func (d *Document) checkReply(who string, o *Outcome, target string, engine Validator) bool {
	if o == nil || o.Replies[target] == "" {
		return false
	}
	// Only a strict wrapper refuses a document. The others write it as it is, also where their export is narrower than
	// the original: a tool's schema must say "object", and Gemini's gives a member the type that a condition gives it.
	isBundle := target == "mcp" || target == "tool"
	if target == "gemini" || isBundle && o.Replies[target][0] != '{' {
		return true
	}
	if got := engine([]byte(o.Replies[target])); got.Verdict != Valid {
		d.Faults = append(d.Faults, fmt.Sprintf("%s: the export for %s refuses %s: %q", who, target, o.Replies[target], places(got)))
	}
	return true
}
