package repair

import (
	"cmp"
	"slices"
	"strings"
	"sync"

	"github.com/schemagen-go/schemagen/schemart/impl"
)

// demands is what a schema asks of one value, gathered from all the schemas on that value.
type demands struct {
	// all has the schemas that all hold: the schema itself, and those of allOf and $ref.
	all []*impl.Schema
	// possible has those, and the branches that may hold.
	possible []*impl.Schema
	// kinds has each kind of which a value may be valid.
	kinds impl.Kinds
	// words has the strings that some const or enum lists, and names the members that some schema lists.
	words, names spellings
	required     map[string]bool
}

var knownDemands sync.Map // of *demands, by *impl.Schema

func demandsOf(s *impl.Schema) *demands {
	if d, ok := knownDemands.Load(s); ok {
		return d.(*demands)
	}
	d := &demands{
		all: closure(s, func(s *impl.Schema) []*impl.Schema { return logicOf(s).AllOf }), possible: closure(s, appliedInPlace),
		kinds: impl.AnyKind, words: spellings{}, names: spellings{}, required: map[string]bool{},
	}
	for _, part := range d.all {
		d.kinds &= kindsIn(part)
		for _, name := range objectOf(part).Required {
			d.required[name] = true
		}
	}
	for _, part := range d.possible {
		d.words.add(wordsIn(part)...)
		d.names.add(namesIn(objectOf(part))...)
	}
	knownDemands.Store(s, d)
	return d
}

// These stand in for the rules that a schema lacks.
var (
	noLogic  impl.Logic
	noObject impl.ObjectRules
	noArray  impl.ArrayRules
)

func logicOf(s *impl.Schema) *impl.Logic        { return cmp.Or(s.Logic, &noLogic) }
func objectOf(s *impl.Schema) *impl.ObjectRules { return cmp.Or(s.Object, &noObject) }
func arrayOf(s *impl.Schema) *impl.ArrayRules   { return cmp.Or(s.Array, &noArray) }

func closure(start *impl.Schema, next func(*impl.Schema) []*impl.Schema) []*impl.Schema {
	found, seen := []*impl.Schema{start}, map[*impl.Schema]bool{start: true, nil: true}
	for i := 0; i < len(found); i++ {
		for _, s := range next(found[i]) {
			if !seen[s] {
				seen[s] = true
				found = append(found, s)
			}
		}
	}
	return found
}

func appliedInPlace(s *impl.Schema) []*impl.Schema {
	l := logicOf(s)
	all := slices.Concat(l.AllOf, l.AnyOf, l.OneOf, []*impl.Schema{l.Then, l.Else})
	for _, d := range objectOf(s).Dependencies {
		all = append(all, d.Schema)
	}
	return all
}

func wordsIn(s *impl.Schema) []string { return cmp.Or(s.Const, s.Enum, &impl.Values{}).Strings }

func namesIn(r *impl.ObjectRules) []string {
	names := slices.Clone(r.Required)
	for _, p := range r.Properties {
		names = append(names, p.Name)
	}
	if r.Names != nil {
		for _, s := range closure(r.Names, appliedInPlace) {
			names = append(names, wordsIn(s)...)
		}
	}
	return names
}

func kindsIn(s *impl.Schema) impl.Kinds {
	kinds := impl.OwnKinds(s)
	for _, branches := range [][]*impl.Schema{logicOf(s).AnyOf, logicOf(s).OneOf} {
		var some impl.Kinds
		for _, branch := range branches {
			some |= demandsOf(branch).kinds
		}
		if branches != nil {
			kinds &= some
		}
	}
	return kinds
}

// property returns the schema that properties gives to a name, or nil.
func property(s *impl.Schema, name string) *impl.Schema {
	listed := objectOf(s).Properties
	i, found := slices.BinarySearchFunc(listed, name, func(p impl.Property, name string) int { return strings.Compare(p.Name, name) })
	if !found {
		return nil
	}
	return listed[i].Schema
}

// declarations returns the schemas that properties and patternProperties give to a member.
func declarations(s *impl.Schema, name string) (all []*impl.Schema) {
	if listed := property(s, name); listed != nil {
		all = append(all, listed)
	}
	for _, p := range objectOf(s).Patterns {
		if p.Pattern.Match(name) {
			all = append(all, p.Schema)
		}
	}
	return all
}

// forMember returns the schemas that a member must obey, whichever branch holds.
func (d *demands) forMember(name string) (all []*impl.Schema) {
	mayEvaluate := func(s *impl.Schema) bool { return objectOf(s).Additional != nil || declarations(s, name) != nil }
	for _, s := range d.all {
		switch declared, r := declarations(s, name), objectOf(s); {
		case declared != nil:
			all = append(all, declared...)
		case r.Additional != nil:
			all = append(all, r.Additional)
		case r.Unevaluated != nil && !slices.ContainsFunc(d.possible, mayEvaluate):
			all = append(all, r.Unevaluated)
		}
	}
	return all
}

// forItem returns the schemas that an item must obey, whichever branch holds.
func (d *demands) forItem(position int) (all []*impl.Schema) {
	own := func(s *impl.Schema) *impl.Schema {
		if prefix := arrayOf(s).Prefix; position < len(prefix) {
			return prefix[position]
		}
		return arrayOf(s).Items
	}
	mayEvaluate := func(s *impl.Schema) bool { return own(s) != nil || arrayOf(s).Contains != nil }
	for _, s := range d.all {
		switch rest := arrayOf(s).Unevaluated; {
		case own(s) != nil:
			all = append(all, own(s))
		case rest != nil && !slices.ContainsFunc(d.possible, mayEvaluate):
			all = append(all, rest)
		}
	}
	return all
}

func (d *demands) forEntry(position int, e entry) []*impl.Schema {
	if e.name == nil {
		return d.forItem(position)
	}
	return d.forMember(e.name.text)
}

// isOptional reports whether a member is listed, and not required.
func (d *demands) isOptional(name string) bool {
	return !d.required[name] && slices.ContainsFunc(d.all, func(s *impl.Schema) bool { return property(s, name) != nil })
}
