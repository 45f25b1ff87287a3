package diff

import (
	"bytes"
	"fmt"

	"github.com/schemagen-go/schemagen/gen/internal/input/api"
	"github.com/schemagen-go/schemagen/gen/internal/pipeline"
	"github.com/schemagen-go/schemagen/gen/internal/schema/graph"
	"github.com/schemagen-go/schemagen/gen/internal/tools/compat"
)

// compareOperations compares the schemas that stand in the operations of an API description, and says
// what else differs there.
func (d *differ) compareOperations(before, after *pipeline.Loaded, was, now *graph.Root) {
	if was.Node != nil || now.Node != nil {
		return // one schema was asked for
	}
	old, current := api.OperationsOf(was.Document.Value), api.OperationsOf(now.Document.Value)
	if !old.SameOutline(current) {
		d.warn(now.Document.Value.Pos, "the operations differ in more than their schemas, and only schemas that both versions have are compared; review the rest")
	}
	if current.Elsewhere != nil {
		d.warn(current.Elsewhere.Pos, "the parts of operations that lie in other files are not compared; review them")
	}
	heirs := map[string]api.Inline{}
	for _, schema := range current.Schemas {
		heirs[schema.Key] = schema
	}
	for _, schema := range old.Schemas {
		heir, kept := heirs[schema.Key]
		if !kept {
			continue
		}
		// What an unchanged schema refers to within the file is compared as a definition.
		text := schema.Value.JSON()
		if bytes.Equal(text, heir.Value.JSON()) && !api.RefersElsewhere(schema.Value) {
			continue
		}
		from, err := before.LoadPart(was, schema.Pointer)
		var to *graph.Root
		if err == nil {
			to, err = after.LoadPart(now, heir.Pointer)
		}
		if err != nil {
			d.add(compat.Unreadable(heir.Value.Pos, fmt.Sprintf("this schema cannot be compared: %v", err), d.compat))
			continue
		}
		changes := compat.Compare(from, to, d.compat)
		for i := range changes {
			changes[i].Definition = heir.Pointer
		}
		d.add(changes)
	}
}
