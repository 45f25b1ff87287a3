package resolve

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/schemagen-go/schemagen/gen/internal/input/api"
	"github.com/schemagen-go/schemagen/gen/internal/input/api/plain"
	"github.com/schemagen-go/schemagen/gen/internal/input/source"
	"github.com/schemagen-go/schemagen/gen/internal/schema/digraph"
	"github.com/schemagen-go/schemagen/gen/internal/schema/graph"
)

// components is the named schemas of a description.
type components struct {
	contents *api.Contents
	// whole has the operations too. It is nil until they are asked for.
	whole *api.Contents
	// parts has the files that the description's structure leads to.
	parts map[*graph.Document]*document

	inOrder []*place
	byName  map[string]*place
	// heirs lists the components that extend a schema directly. It is nil until a parent asks.
	heirs map[*place][]*place
}

// componentsOf finds the named schemas of a description, once.
func (l *loader) componentsOf(host *document) *components {
	if host.components != nil {
		return host.components
	}
	c := &components{parts: map[*graph.Document]*document{host.Document: host}, byName: map[string]*place{}}
	host.components = c
	l.index(host)
	c.contents = host.description.ReadNamed(topOf(host), l.follower(host))
	for _, e := range c.contents.Entries() {
		p := l.placeOfEntry(e, host)
		c.inOrder = append(c.inOrder, p)
		c.byName[e.Name] = p
	}
	return c
}

// discriminatorOf returns a schema's discriminator, or nil. It reaches the schemas that become branches by it.
func (l *loader) discriminatorOf(p *place) *plain.Discriminator {
	d, problem := plain.ReadDiscriminator(p.Source)
	if problem != nil {
		l.fail(problem)
	}
	if d == nil || p.hidesSiblings() {
		return nil
	}
	written := p.Source.Get("discriminator")
	isParent := p.Source.Get("oneOf") == nil && p.Source.Get("anyOf") == nil
	var heirs []*place
	if isParent {
		heirs = l.heirsOf(p)
	}
	for _, m := range cmp.Or(written.Get("mapping"), &source.Value{}).Members {
		if target := l.mapped(p, m.Value); target != nil {
			d.Mapping = append(d.Mapping, plain.Mapped{Tag: m.Name, Pos: m.Pos, Target: target.Source})
			heirs = append(heirs, target)
		}
	}
	if target := l.mapped(p, written.Get("defaultMapping")); target != nil {
		d.Default = l.reach(target)
		heirs = append(heirs, target)
	}
	for _, heir := range heirs {
		if isParent && !slices.Contains(d.Heirs, l.reach(heir)) {
			d.Heirs = append(d.Heirs, l.reach(heir))
		}
	}
	return d
}

// mapped returns the schema that a value of a mapping names. It returns nil for nil, and after an error.
func (l *loader) mapped(from *place, written *source.Value) *place {
	if written == nil {
		return nil
	}
	if !isString(written) {
		l.errorf(written.Pos, "a tag must be mapped to a string; give the name of a schema, or a reference")
		return nil
	}
	c := l.componentsOf(from.doc.host)
	if named := c.byName[written.Text]; named != nil {
		return l.referent(named)
	}
	target, problem := l.target(from, "the mapping to", written)
	switch isName := !strings.ContainsAny(written.Text, "#/"); {
	case problem == nil:
		return l.referent(target)
	case isName:
		advice := l.suggest(written.Text, func() []string { return slices.Sorted(maps.Keys(c.byName)) }, "add that schema, or correct the name")
		l.errorf(written.Pos, "the mapping to %q names no schema and no file; %s", written.Text, advice)
	default:
		l.fail(problem)
	}
	return nil
}

// referent follows $ref for as long as a schema has nothing else that constrains.
func (l *loader) referent(p *place) *place {
	constrains := func(m source.Member) bool { return keywords[m.Name].vocabulary != 0 && keywords[m.Name].constrains() }
	for passed := map[*place]bool{}; !passed[p]; {
		passed[p] = true
		ref := p.Source.Get("$ref")
		if !isString(ref) || slices.ContainsFunc(inForce(p).Members, constrains) {
			break
		}
		next, _ := l.target(p, "$ref", ref) // an error is reported if the schema is reached
		p = cmp.Or(next, p)
	}
	return p
}

// heirsOf returns the components that extend a schema, directly or through others.
func (l *loader) heirsOf(parent *place) []*place {
	c := l.componentsOf(parent.doc.host)
	if c.heirs == nil {
		c.heirs = map[*place][]*place{}
		for _, named := range c.inOrder {
			heir := l.referent(named)
			for _, base := range l.basesOf(heir) {
				c.heirs[base] = append(c.heirs[base], heir)
			}
		}
	}
	return digraph.PreOrder([]*place{parent}, func(p *place) []*place { return c.heirs[p] })[1:]
}

// basesOf returns the schemas that p includes by reference.
func (l *loader) basesOf(p *place) []*place {
	var bases []*place
	if ref := p.Source.Get("$ref"); isString(ref) {
		if target, _ := l.target(p, "$ref", ref); target != nil {
			bases = append(bases, l.referent(target))
		}
	}
	for _, item := range p.Source.ItemsOf("allOf") {
		if part := l.places[item]; part != nil {
			bases = append(bases, l.basesOf(part)...)
		}
	}
	return bases
}
