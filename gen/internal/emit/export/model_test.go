package export

import (
	"cmp"
	"slices"
	"strings"
	"testing"

	"github.com/schemagen-go/schemagen/gen/internal/input/source"
	"github.com/schemagen-go/schemagen/gen/internal/schema/graph"
	"github.com/schemagen-go/schemagen/gen/internal/schema/table"
	"github.com/schemagen-go/schemagen/schemart/impl"
	"github.com/schemagen-go/schemagen/schemart/impl/reply"
)

// fakeModel writes documents as a model would that follows an export.
type fakeModel struct {
	*Result
	table    *table.Table
	original *graph.Node
	exported *graph.Node
	root     *form // nil for a bundle
	shouts   bool  // it writes enum values in upper case
}

func newFakeModel(t *testing.T, target *Target, original *graph.Node) (*fakeModel, error) {
	t.Helper()
	result, err := target.Export(original)
	if err != nil {
		return nil, err
	}
	m := &fakeModel{Result: result, table: table.New(), original: original, exported: load(t, 0, string(result.Schema.JSON()), "")}
	checkPublished(t, target.Name, m.exported)
	if !isBundle(target.Name) {
		_, root, _ := shape(target, original)
		m.root = root.form
	}
	return m, nil
}

// reply returns nil if the export has no way to write the document.
func (m *fakeModel) reply(document *source.Value) *source.Value {
	switch {
	case m.root != nil:
		return m.write(m.root, document)
	case m.Plan != "[]":
		return single("value", document)
	}
	return document
}

func (m *fakeModel) write(f *form, value *source.Value) *source.Value {
	for _, v := range f.variants {
		kind := kindsOfType[typeOfKind[value.Kind]]
		if v.kinds != 0 && v.kinds&kind == 0 || slices.ContainsFunc(v.nodes, func(n *graph.Node) bool { return !m.table.Accepts(n, value) }) {
			continue
		}
		if written := m.writeAs(v, value); written != nil {
			return withStandIn(f, written)
		}
	}
	return nil
}

func withStandIn(f *form, value *source.Value) *source.Value {
	for standIn, original := range f.originals {
		if value.Kind == source.String && value.Text == original {
			return text(standIn)
		}
	}
	return value
}

func nameInDocument(m *member) string { return *cmp.Or(m.original, &m.name) }

func list(items ...*source.Value) *source.Value {
	if slices.Contains(items, nil) {
		return nil
	}
	return &source.Value{Kind: source.Array, Items: items}
}

func (m *fakeModel) writeAs(v *variant, value *source.Value) *source.Value {
	var items []*source.Value
	switch {
	case v.box:
		if inner := m.write(v.members[0].form, value); inner != nil {
			return single(v.members[0].name, inner)
		}
		return nil
	case v.text:
		return text(string(value.JSON()))
	case v.entries != nil:
		for _, member := range value.Members {
			inner := m.write(v.entries.value.form, member.Value)
			if inner == nil {
				return nil
			}
			items = append(items, object{{Name: "key", Value: withStandIn(v.entries.key.form, text(member.Name))}, {Name: "value", Value: inner}}.value())
		}
		return list(items...)
	case v.items != nil && v.prefix == nil:
		for _, item := range value.Items {
			items = append(items, m.write(v.items.form, item))
		}
		return list(items...)
	case v.typ == "object":
		return m.writeMembers(v, value)
	case m.shouts && v.enum != nil && value.Kind == source.String:
		return text(strings.ToUpper(value.Text))
	}
	return value
}

func (m *fakeModel) writeMembers(v *variant, value *source.Value) *source.Value {
	var out object
	others := slices.DeleteFunc(slices.Clone(value.Members), func(given source.Member) bool {
		return slices.ContainsFunc(v.members, func(m *member) bool { return nameInDocument(m) == given.Name && !m.spread })
	})
	for _, member := range v.members {
		var written *source.Value
		switch given := value.Get(nameInDocument(member)); {
		case member.spread:
			written, others = m.write(member.form, object(others).value()), nil
		case given != nil && member.absent == reply.Empty:
			written = list(m.write(member.form, given))
		case given != nil:
			written = m.write(member.form, given)
		case member.absent == reply.Null:
			written = &source.Value{}
		case member.absent == reply.Empty:
			written = list()
		default:
			continue
		}
		if out.set(member.name, written); written == nil {
			return nil
		}
	}
	if len(others) > 0 && !v.open && v.rest == nil {
		return nil
	}
	return append(out, others...).value()
}

// rawDocument is the text that a reply is turned into.
type rawDocument string

func (d *rawDocument) UnmarshalJSON(data []byte) (err error) {
	text, err := impl.Canonical(data)
	*d = rawDocument(text)
	return err
}

func (d rawDocument) Validate() error { return nil }

func (d rawDocument) AppendJSON(dst []byte) ([]byte, error) { return append(dst, d...), nil }

func isBundle(target string) bool { return target == "mcp" || target == "tool" }

// roundTrip checks a reply that stands for a document, and then that which the runtime writes for it.
func (m *fakeModel) roundTrip(t *testing.T, document, written *source.Value) {
	t.Helper()
	m.leadsBack(t, document, written.JSON())
	if !m.Target.IsStrict() {
		return
	}
	encoded, err := reply.Encode(m.Plan, string(m.Schema.JSON()), rawDocument(document.JSON()))
	if err != nil {
		t.Fatalf("encoding %.600s: %v", document.JSON(), err)
	}
	m.leadsBack(t, document, encoded)
}

// leadsBack checks that the export accepts a reply, and that the reply is turned into the document.
func (m *fakeModel) leadsBack(t *testing.T, document *source.Value, written []byte) {
	t.Helper()
	if err := impl.Validate(m.table.Schema(m.exported), written); err != nil {
		t.Errorf("the export refuses %.600s: %.600v", written, err)
	}
	if got, err := reply.Parse[rawDocument](m.Plan, written); err != nil || string(got) != table.Canonical(document) {
		t.Errorf("restoring %.600s\n got %.600s, %v\nwant %.600s", written, got, err, document.JSON())
	}
}
