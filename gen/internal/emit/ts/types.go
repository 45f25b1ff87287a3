package ts

import (
	"slices"
	"strings"

	"github.com/schemagen-go/schemagen/gen/internal/input/source"
	"github.com/schemagen-go/schemagen/gen/internal/schema/graph"
	"github.com/schemagen-go/schemagen/gen/internal/types/model"
	"github.com/schemagen-go/schemagen/schemart/impl"
)

// union is the alternatives of a type. With none it is never.
type union []string

func (u union) distinct() union {
	seen := make(map[string]bool, len(u))
	u = slices.DeleteFunc(slices.Clone(u), func(t string) bool {
		repeated := seen[t]
		seen[t] = true
		return repeated
	})
	if seen["unknown"] {
		return union{"unknown"}
	}
	return u
}

func (u union) String() string {
	if len(u) == 0 {
		return "never"
	}
	return strings.Join(u.distinct(), " | ")
}

// operand spells the type where it binds to a suffix, as in T[].
func (u union) operand() string {
	isReadonly := len(u) > 0 && strings.HasPrefix(u[0], "readonly ")
	isIntersection := len(u) > 0 && strings.HasSuffix(u[0], onlyJSONItems)
	if len(u.distinct()) > 1 || isReadonly || isIntersection {
		return "(" + u.String() + ")"
	}
	return u.String()
}

// assigned spells the type after "=" or ":", with a long one on lines of its own.
func (u union) assigned() string {
	if line := u.String(); len(line) <= longestList || len(u.distinct()) == 1 {
		return " " + line
	}
	var b strings.Builder
	for _, t := range u.distinct() {
		b.WriteString("\n  | " + indent(indent(t)))
	}
	return b.String()
}

// typeWriter spells the model's types.
type typeWriter struct{ *scope }

func (w typeWriter) declare(d *model.Decl) declaration {
	decl := declaration{Name: w.typeName(d)}
	doc := model.Doc{Title: d.Node.Title, Description: d.Node.Description, Deprecated: d.Node.Deprecated}
	decl.Doc = describe("", decl.Name, doc, nil)
	if s, ok := d.Shape.(*model.Struct); ok {
		decl.Interface = !d.Edition.TypeAliases && s.NonObject == 0 && !s.Null
		decl.Type = w.object(d, s)
		if !decl.Interface {
			decl.Type = w.withOtherKinds(decl.Type, s).assigned()
		}
		for _, f := range s.Fields {
			if name := w.names.Fields[f].Constant; name != "" {
				decl.Presets = append(decl.Presets, binding{Name: name, Value: literal(f.Use.Shape.(*model.Constant).Value)})
			}
		}
		return decl
	}
	for _, v := range model.Values(asWritten(d)) {
		name := w.names.Constants[v]
		decl.Constants = append(decl.Constants, binding{describe("  ", name, v.Doc, nil), valueKey(name), literal(v.Value)})
	}
	if s, isTuple := d.Shape.(*model.Tuple); isTuple && d.Edition.TypeAliases {
		decl.Type = w.asJSON(w.tuple(s), s).assigned()
	} else {
		decl.Type = w.shape(d.Shape).assigned()
	}
	return decl
}

// asWritten returns a type's shape. An inline alias keeps what it would be exported with on its own.
func asWritten(d *model.Decl) model.Shape {
	if d.Role == model.Inline {
		return d.Target().Shape
	}
	return d.Shape
}

// describe returns the comment of something. A title that only repeats its name is left out.
func describe(margin, name string, doc model.Doc, fallback *source.Value) string {
	const longestDefault = 400
	var tags []string
	if fallback != nil {
		if text := string(fallback.JSON()); len(text) <= longestDefault {
			tags = append(tags, "@default "+lineText(text))
		}
	}
	if doc.Deprecated {
		tags = append(tags, "@deprecated")
	}
	bare := strings.NewReplacer(" ", "", "_", "", "-", "")
	nameSaysTitle := strings.HasSuffix(strings.ToLower(bare.Replace(name)), strings.ToLower(bare.Replace(doc.Title)))
	if doc.Title == doc.Description || nameSaysTitle {
		doc.Title = ""
	}
	return docComment(margin, []string{doc.Title, doc.Description}, tags)
}

func (w typeWriter) use(u model.Use) union {
	t := w.shape(u.Shape)
	if _, isAny := u.Shape.(*model.Any); u.Nullable && !isAny {
		t = append(t, "null")
	}
	return t
}

func (w typeWriter) shape(shape model.Shape) union {
	switch s := shape.(type) {
	case *model.Ref:
		return union{w.typeName(s.Spelled())}
	case *model.Never:
		return nil
	case *model.Null:
		return union{"null"}
	case *model.Other:
		return w.kinds(s.Kinds)
	case *model.Bool:
		return union{"boolean"}
	case *model.String:
		if s.Known == nil {
			return union{"string"}
		}
		// A plain string would swallow the literals, and editors would no longer offer them.
		return append(w.shape(&model.Enum{Values: s.Known}), "(string & {})")
	case *model.Integer, *model.Float, *model.Decimal:
		return union{"number"}
	case *model.Constant:
		return union{literal(s.Value)}
	case *model.Enum:
		var t union
		for _, v := range s.Values {
			t = append(t, literal(v.Value))
		}
		return t
	case *model.List:
		return w.list(s)
	case *model.Map:
		return union{w.mapOf(s.Key, w.use(s.Value))}
	case *model.Tuple:
		return union{w.tuple(s).String()}
	case *model.Union:
		var t union
		for _, v := range s.Variants {
			t = append(t, w.variant(v)...)
		}
		return t
	default:
		return union{w.json()}
	}
}

// jsonValue is the runtime's JsonValue, for code that has no runtime.
const jsonValue = "string | number | boolean | null | JsonValue[] | { [key: string]: JsonValue }"

func (w typeWriter) json() string {
	if w.options.TypesOnly {
		w.declaresJSON = true
		return "JsonValue"
	}
	return w.importType("json", "JsonValue")
}

// withOtherKinds adds what else a struct may be to its object type.
func (w typeWriter) withOtherKinds(object string, s *model.Struct) union {
	t := append(union{object}, w.kinds(s.NonObject)...)
	if s.Null {
		t = append(t, "null")
	}
	return t
}

// kinds is the type of all values of some kinds.
func (w typeWriter) kinds(kinds graph.Kinds) union {
	var t union
	for _, k := range []struct {
		kinds graph.Kinds
		name  string
	}{{impl.String, "string"}, {impl.Number, "number"}, {impl.Boolean, "boolean"}, {impl.Null, "null"}} {
		if kinds&k.kinds != 0 {
			t = append(t, k.name)
		}
	}
	if kinds&impl.Array != 0 {
		t = append(t, w.json()+"[]")
	}
	if kinds&impl.Object != 0 {
		t = append(t, "{ [key: string]: "+w.json()+" }")
	}
	return t
}

// keyType is the type of a map's keys.
func (w typeWriter) keyType(key model.Use) string {
	enum, ok := key.Underlying().(*model.Enum)
	if !ok || slices.ContainsFunc(enum.Values, func(v *model.EnumValue) bool { return inherited[v.Value.Text] }) {
		return "string"
	}
	return w.use(key).String()
}

func (w typeWriter) mapOf(key model.Use, value union) string {
	if keys := w.keyType(key); keys != "string" {
		return "{ [key in " + keys + "]?: " + value.String() + " }"
	}
	return "{ [key: string]: " + value.String() + " }"
}
