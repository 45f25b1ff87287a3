package model

import (
	"cmp"
	"slices"

	"github.com/schemagen-go/schemagen/gen/internal/schema/graph"
	"github.com/schemagen-go/schemagen/schemart/impl"
)

// maxUnnamedNesting is how many lists and maps may nest before the next gets a name. Code for each level
// spells the type of all the levels below, which must not go on for long.
const maxUnnamedNesting = 8

// use returns the type for a place whose value must obey all the nodes. The caller sees to it that
// the value is of a kind in mask.
func (b *builder) use(nodes []*graph.Node, mask graph.Kinds, at Site) Use {
	v := b.view(nodes, mask)
	u := b.useView(v, at)
	u.Kinds = v.kinds
	u.Format = cmp.Or(stringFormat(v), u.Format)
	if !at.endsWith(ToKey) {
		u.Custom = cmp.Or(b.custom(nodes, v, at), u.Custom)
	}
	return u
}

// useView tries, in this order: the type of a definition, a nullable type, a new named type, and a type
// that is spelled out in its place.
func (b *builder) useView(v *view, at Site) Use {
	u := Use{Schema: b.schemaOf(v)}
	if n := b.reusable(v, at.isVariant()); n != nil {
		u.Shape = &Ref{Decl: b.declare(n)}
		return u
	}
	if v.namesNullAndMore() {
		u = b.use(v.given, v.mask&^impl.Null, at)
		u.Nullable = true
		return u
	}
	if common := b.commonUnion(v, at); common != nil {
		u.Shape = &Ref{Decl: common}
		return u
	}
	if b.needsName(v, at) {
		u.Shape = &Ref{Decl: b.declareInline(v, at)}
		return u
	}

	b.open[v.key] = true
	u.Shape = b.shape(v, at)
	delete(b.open, v.key)
	if containsItself := b.inline[v.key] != nil; containsItself {
		u.Shape = &Ref{Decl: b.declareInline(v, at)}
	}
	return u
}

func (b *builder) needsName(v *view, at Site) bool {
	form := b.form(v)
	tooNested := len(at.Path) > maxUnnamedNesting && (form == formList || form == formMap)
	containsItself := b.open[v.key]
	hasNameElsewhere := b.inline[v.key] != nil
	// A name that the user gives to a union is not one for its variants, which may be the same schema.
	namedByUser := b.Named[v.primary()] && !at.isVariant()
	return form.needsName() || tooNested || containsItself || hasNameElsewhere || namedByUser
}

// custom returns the user's type for the nearest of the nodes or of what they stand for, or nil.
func (b *builder) custom(nodes []*graph.Node, v *view, at Site) *GoType {
	candidates := nodes
	if isScalar := v.kinds&containers == 0 && len(classes(v.kinds)) == 1; isScalar {
		// A schema that only adds constraints to a scalar leaves its type alone.
		candidates = slices.Concat(v.parts, nodes)
	}
	for _, n := range slices.Backward(candidates) {
		if t := b.customAlong(n, at); t != nil {
			return t
		}
	}
	for _, n := range slices.Backward(v.parts) {
		if t := b.FormatTypes[n.Format]; t != nil && v.kinds == impl.String {
			return t
		}
	}
	if b.isBase64(v) {
		return bytesType
	}
	return nil
}

var bytesType = &GoType{Expr: "[]byte", Nillable: true, IsBase64: true}

func (b *builder) isBase64(v *view) bool {
	return b.edition.FitsTypes && b.AssertsFormats && v.kinds == impl.String && !v.finite && stringFormat(v) == "byte"
}

// customAlong follows bare references from n to the first that has a type of the user's.
func (b *builder) customAlong(n *graph.Node, at Site) *GoType {
	if b.Custom == nil {
		return nil
	}
	for ; n != nil; n = n.Forwards() {
		if isWholeUnion := at.isVariant() && n.Source == at.Parent.Node.Source; isWholeUnion {
			return nil // its type is not one for its variants
		}
		if t := b.Custom(n); t != nil {
			return t
		}
	}
	return nil
}

// stringFormat returns the nearest format of a view whose values are strings or null.
func stringFormat(v *view) string {
	for _, n := range slices.Backward(v.parts) {
		if n.Format != "" && v.kinds&^impl.Null == impl.String {
			return n.Format
		}
	}
	return ""
}

// docOf takes the text of the last node that has any, looking through bare references.
func docOf(nodes ...*graph.Node) Doc {
	var doc Doc
	for _, n := range slices.Backward(nodes) {
		for ; n != nil; n = n.Forwards() {
			if doc.Title == "" && doc.Description == "" {
				doc.Title, doc.Description = n.Title, n.Description
			}
			doc.Deprecated = doc.Deprecated || n.Deprecated
		}
	}
	return doc
}
