package api

import (
	"iter"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/schemagen-go/schemagen/gen/internal/input/source"
	"github.com/schemagen-go/schemagen/gen/internal/schema/graph"
)

// Spot is a value with its place. Value is nil where the document has nothing there.
type Spot struct {
	Document *graph.Document
	Pointer  string
	Value    *source.Value
}

// Follow returns what a reference leads to, which need not be a schema, and may lie in another file.
type Follow func(from *graph.Document, ref *source.Value) (Spot, *source.Diagnostic)

func (s Spot) exists() bool { return s.Value != nil && s.Value.Kind != source.Null }

func (s Spot) get(names ...string) Spot {
	for _, name := range names {
		s.Pointer += "/" + source.EscapeToken(name)
		s.Value = s.Value.Child(name)
	}
	return s
}

func (s Spot) text(name string) string { return s.Value.TextOf(name) }

// holding returns the same place with a value that stands for the written one.
func (s Spot) holding(v *source.Value) Spot { return Spot{s.Document, s.Pointer, v} }

func (s Spot) members() iter.Seq2[string, Spot] {
	return func(yield func(string, Spot) bool) {
		if s.Value == nil {
			return
		}
		for _, m := range s.Value.Members {
			if !yield(m.Name, s.get(m.Name)) {
				return
			}
		}
	}
}

func (s Spot) items() []Spot {
	if s.Value == nil {
		return nil
	}
	items := make([]Spot, len(s.Value.Items))
	for i := range items {
		items[i] = s.get(strconv.Itoa(i))
	}
	return items
}

// key returns what a spot is called: the last token of its pointer, or the name of its file.
func (s Spot) key() string {
	tokens, _ := source.SplitPointer(s.Pointer)
	if len(tokens) == 0 {
		return Stem(s.Document.Name)
	}
	return tokens[len(tokens)-1]
}

var kindNames = map[source.Kind]string{
	source.Bool: "a boolean", source.Number: "a number", source.String: "a string", source.Array: "an array", source.Object: "an object",
}

// checkKind returns an error for a value of another kind. What is absent or empty passes, since some tools write {} as [].
func (s Spot) checkKind(kind source.Kind) *source.Diagnostic {
	if !s.exists() || s.Value.Kind == kind {
		return nil
	}
	isContainer := s.Value.Kind == source.Array || s.Value.Kind == source.Object
	if isContainer && len(s.Value.Items)+len(s.Value.Members) == 0 {
		return nil
	}
	return source.Errorf(s.Value.Pos, "this must be %s, not %s; correct it", kindNames[kind], kindNames[s.Value.Kind])
}

// Stem returns a file's name without its folder and its extension.
func Stem(file string) string { return strings.TrimSuffix(path.Base(file), path.Ext(file)) }

// resolve follows references until it comes to something else.
func (follow Follow) resolve(s Spot) (Spot, *source.Diagnostic) {
	var passed []*source.Value
	for {
		ref := s.Value.Get("$ref")
		if ref == nil {
			return s, nil
		}
		if ref.Kind != source.String {
			return Spot{}, source.Errorf(ref.Pos, `"$ref" must be a string; in YAML, quote one that starts with "#"`)
		}
		if slices.Contains(passed, ref) {
			return Spot{}, source.Errorf(ref.Pos, "$ref %q leads back to itself; point it at something with content", ref.Text)
		}
		passed = append(passed, ref)
		next, problem := follow(s.Document, ref)
		if problem != nil {
			return Spot{}, problem
		}
		s = next
	}
}
