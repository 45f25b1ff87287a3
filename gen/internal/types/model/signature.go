package model

import (
	"cmp"
	"fmt"
	"reflect"
	"strings"

	"github.com/schemagen-go/schemagen/gen/internal/input/source"
	"github.com/schemagen-go/schemagen/gen/internal/schema/formats"
	"github.com/schemagen-go/schemagen/gen/internal/schema/graph"
	"github.com/schemagen-go/schemagen/gen/internal/schema/pattern"
)

// signatures numbers schemas, so that two with one number accept the same values and get the same type.
type signatures struct {
	byText map[string]int
	byNode map[signed]int
}

type signed struct {
	node     *graph.Node
	withDocs bool
}

func newSignatures() signatures { return signatures{map[string]int{}, map[signed]int{}} }

// signature returns the number of a schema. A root, a definition or what the user has steered is like no other.
// Unless withDocs is set, the schema's own description and default do not count: they belong to its place.
func (b *builder) signature(n *graph.Node, withDocs bool) int {
	key := signed{n, withDocs}
	if number, ok := b.signatures.byNode[key]; ok {
		return number
	}
	// Until it is known, and so within a cycle, the schema stands for itself.
	b.signatures.byNode[key] = -1 - n.ID
	original := cmp.Or(b.originals[n], n)
	if b.isTop(n) || (b.Steered != nil && b.Steered(original)) {
		return -1 - n.ID
	}

	bare := *n
	bare.ID, bare.Origin, bare.Examples, bare.Refs, bare.AllOf = 0, graph.Origin{}, nil, nil, nil
	if !withDocs {
		bare.Description, bare.Default, bare.PartialDefault = "", nil, nil
	}
	var text strings.Builder
	b.spell(&text, reflect.ValueOf(bare))
	for _, part := range n.Parts() {
		fmt.Fprint(&text, "&", b.signature(part, withDocs))
	}
	if n.Enum != nil {
		b.spell(&text, reflect.ValueOf([]*source.Value{n.Source.Get("x-enum-varnames"), n.Source.Get("x-enum-descriptions")}))
	}
	if _, ok := b.signatures.byText[text.String()]; !ok {
		b.signatures.byText[text.String()] = len(b.signatures.byText)
	}
	b.signatures.byNode[key] = b.signatures.byText[text.String()]
	return b.signatures.byNode[key]
}

// spell writes out a part of a node field by field, so a keyword that is added there needs no change here.
func (b *builder) spell(text *strings.Builder, v reflect.Value) {
	if v.IsZero() {
		text.WriteString("_")
		return
	}
	switch value := v.Interface().(type) {
	case *graph.Node:
		fmt.Fprint(text, "#", b.signature(value, true), " ")
	case *source.Value:
		fmt.Fprintf(text, "%q", value.JSON())
	case *int:
		fmt.Fprint(text, *value, " ")
	case *pattern.Pattern, *formats.Format:
		fmt.Fprintf(text, "%p ", value)
	default:
		text.WriteString("(")
		switch v.Kind() {
		case reflect.Struct:
			for i := range v.NumField() {
				b.spell(text, v.Field(i))
			}
		case reflect.Slice:
			for i := range v.Len() {
				b.spell(text, v.Index(i))
			}
		default:
			fmt.Fprintf(text, "%#v", value)
		}
		text.WriteString(")")
	}
}
