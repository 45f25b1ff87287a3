package docs

import (
	"bytes"
	"cmp"
	"encoding/json"
	"strings"

	"github.com/schemagen-go/schemagen/gen/internal/emit/markdown"
	"github.com/schemagen-go/schemagen/gen/internal/input/source"
	"github.com/schemagen-go/schemagen/gen/internal/types/model"
)

// An example that is longer is folded away, and one that is much longer gives way to the smallest that can be found.
const (
	longExample    = 40 // lines
	tooLongExample = 120
)

// addExample adds a document that the validator has accepted. A scalar gets one only if the schema has one, or is the root.
func (p *page) addExample(d *model.Decl) {
	example := p.sampler.Written(d.Schema, d.Node.Examples)
	isRoot := d == p.unit.Root
	if example == nil && (isRoot || hasParts(d.Shape)) {
		example = p.madeUp(d)
	}
	if example == nil {
		if isRoot {
			p.warnings = append(p.warnings, source.Errorf(d.Node.Pos, "found no valid document to show; give the schema one under examples"))
		}
		return
	}
	text := indented(example)
	if strings.Count(text, "\n") < longExample {
		p.add("Example:")
		p.add(markdown.Block("json", text))
	} else {
		p.add(markdown.Folded("Example", markdown.Block("json", text)))
	}
}

func hasParts(s model.Shape) bool {
	switch s.(type) {
	case *model.Struct, *model.Tuple, *model.List, *model.Map:
		return true
	}
	return false
}

func (p *page) madeUp(d *model.Decl) *source.Value {
	schema := cmp.Or(p.asSent[d.Node], d.Schema)
	example, isFound := p.sampler.Typical(schema)
	if isFound && strings.Count(indented(example), "\n") > tooLongExample {
		example, _ = p.sampler.Minimal(schema)
	}
	return example
}

func indented(v *source.Value) string {
	var text bytes.Buffer
	_ = json.Indent(&text, v.JSON(), "", "  ") // the text is JSON
	return text.String()
}
