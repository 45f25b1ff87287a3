package docs

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/schemagen-go/schemagen/gen/internal/input/source"
	"github.com/schemagen-go/schemagen/gen/internal/pipeline"
	"github.com/schemagen-go/schemagen/gen/internal/schema/graph"
	"github.com/schemagen-go/schemagen/gen/internal/schema/table"
	"github.com/schemagen-go/schemagen/gen/internal/tools/sample"
	"github.com/schemagen-go/schemagen/gen/internal/types/model"
)

// book is the pages of one run, which link to each other.
type book struct {
	*pipeline.Named
	sampler  *sample.Sampler
	homes    map[*model.Decl]home
	bySchema map[*graph.Node]*model.Decl
	usedIn   map[*model.Decl][]*model.Decl
	asSent   map[*graph.Node]*graph.Node
	warnings []*source.Diagnostic
}

// home is where a type's section is.
type home struct {
	page   *page
	anchor string
}

func newBook(named *pipeline.Named) (*book, error) {
	asSent, err := bodiesAsSent(named.Loaded)
	if err != nil {
		return nil, err
	}
	return &book{
		Named: named, sampler: sample.New(table.New(), 0), asSent: asSent,
		homes: map[*model.Decl]home{}, bySchema: map[*graph.Node]*model.Decl{}, usedIn: map[*model.Decl][]*model.Decl{},
	}, nil
}

func (b *book) name(d *model.Decl) string { return b.GoNames.Types[d].Name }

// addPage gives the types of a unit their sections. All pages must be added before any is printed.
func (b *book) addPage(unit *model.Unit, path string) *page {
	p := &page{book: b, unit: unit, path: path}
	taken := anchors{}
	if unit.Root == nil {
		taken.next(p.title())
	}
	if len(p.operations()) > 0 {
		taken.next(operationsHeading)
	}
	for _, d := range resourcesFirst(unit) {
		if b.bySchema[d.Node] == nil {
			b.bySchema[d.Node] = d
		}
		if b.isSpelledOut(d) {
			continue
		}
		p.sections = append(p.sections, d)
		b.homes[d] = home{p, taken.next(b.name(d))}
		for _, used := range b.linkedFrom(d.Shape) {
			if used != d && !slices.Contains(b.usedIn[used], d) {
				b.usedIn[used] = append(b.usedIn[used], d)
			}
		}
	}
	return p
}

// resourcesFirst returns a unit's types in their order, but those of a CRD start with its first kind and not with
// the metadata that all kinds share.
func resourcesFirst(unit *model.Unit) []*model.Decl {
	resources := resourcesOf(unit)
	first := slices.IndexFunc(unit.Decls, func(d *model.Decl) bool {
		return slices.ContainsFunc(resources, func(r graph.Resource) bool { return r.Schema == d.Node })
	})
	if first < 0 {
		return unit.Decls
	}
	return slices.Concat(unit.Decls[first:], unit.Decls[:first])
}

func resourcesOf(unit *model.Unit) []graph.Resource {
	if outline := unit.Input.Outline; outline != nil {
		return outline.Resources
	}
	return nil
}

// linkedFrom returns the types that the description of a shape links to.
func (b *book) linkedFrom(s model.Shape) (decls []*model.Decl) {
	if ref, isRef := s.(*model.Ref); isRef {
		if b.isSpelledOut(ref.Decl) {
			return b.linkedFrom(ref.Decl.Shape)
		}
		return []*model.Decl{ref.Decl}
	}
	for _, u := range s.Uses() {
		decls = append(decls, b.linkedFrom(u.Shape)...)
	}
	return decls
}

// anchors counts the headings of a page by their anchors.
type anchors map[string]int

var notInAnchor = regexp.MustCompile(`[^\p{L}\p{M}\p{N}_ -]`)

// next returns the anchor that GitHub gives to the next heading: "pet-store" for "Pet Store!", and then "pet-store-1".
func (a anchors) next(heading string) string {
	words := strings.Join(strings.Fields(strings.ToLower(heading)), " ")
	anchor := strings.ReplaceAll(notInAnchor.ReplaceAllString(words, ""), " ", "-")
	earlier := a[anchor]
	a[anchor]++
	if earlier > 0 {
		return anchor + "-" + strconv.Itoa(earlier)
	}
	return anchor
}
