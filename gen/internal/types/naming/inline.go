package naming

import (
	"cmp"
	"slices"
	"strings"

	"github.com/schemagen-go/schemagen/gen/internal/types/model"
)

func (n *namer) inlineClaim(d *model.Decl) *claim {
	text := ""
	for _, step := range d.Site.Path {
		text += stepText(step)
	}
	// The qualified name keeps plurals and fillers: the items of "tags" are TagsItem where "tag" has a type too.
	policy := policyOf(d)
	inFull := *policy
	inFull.plurals, inFull.isTerse = plurals{}, false
	return &claim{
		rank:      rankInline,
		text:      text,
		spell:     func(how detail) string { return n.inlineName(d.Site, how, policy) },
		qualified: n.inlineName(d.Site, plain, &inFull),
		suffix:    "Type",
		place:     n.names.Types[d.Site.Parent].Name + " " + d.Node.Location(),
	}
}

func stepText(step model.Step) string {
	if step.Kind == model.ToVariant {
		return step.Variant.Label
	}
	return step.Name
}

// inlineName spells the path from a type's parent to the type.
func (n *namer) inlineName(site model.Site, how detail, policy *Policy) string {
	_, inStruct := throughAlias(site.Parent).(*model.Struct)
	isMemberOfRoot := inStruct && site.Parent.Role == model.Root && site.Path[0].Kind == model.ToMember

	name, add := n.names.Types[site.Parent].Name, join
	if policy.isTerse {
		name, add = n.withoutFiller(site.Parent, policy), joinOnce
	}
	if isMemberOfRoot && !n.pkg.Prefix {
		name = ""
	}
	for i, step := range site.Path {
		switch step.Kind {
		case model.ToMember:
			name = add(name, n.spell(step.Name, how))
		case model.ToVariant:
			isLast := i == len(site.Path)-1
			if isLast || !policy.isFiller(step.Variant.Label) {
				name = add(name, n.spell(step.Variant.Label, how))
			}
		case model.ToKey:
			name += "Key"
		case model.ToValue:
			isExtraMember := inStruct && i == 0
			switch {
			case !isExtraMember:
				name = policy.plurals.one(name, "Value")
			case step.Name == "" || (policy.isTerse && step.Name == "matching"):
				name += "Value"
			default:
				name = add(name, n.spell(step.Name, how)) + "Value"
			}
		default:
			name = policy.plurals.one(name, "Item")
		}
	}
	return exported(name)
}

// isFiller also counts a label that ends in one, such as "string array", where the policy is terse.
func (p *Policy) isFiller(label string) bool {
	if p.isTerse {
		label = label[strings.LastIndexByte(label, ' ')+1:]
	}
	return slices.Contains(p.fillerLabels, label)
}

// withoutFiller returns a type's name as the start of another. The object variant of On is OnObject, but its
// member push is OnPush.
func (n *namer) withoutFiller(d *model.Decl, policy *Policy) string {
	name := n.names.Types[d].Name
	if d.Role != model.Inline || n.given(d) != "" || n.titled[d] {
		return name
	}
	last := d.Site.Path[len(d.Site.Path)-1]
	if words := split(name, false); len(words) > 1 && words[len(words)-1] == words[len(words)-2] {
		return strings.TrimSuffix(name, words[len(words)-1]) // the member data of RPCErrorError is RPCErrorData
	}
	if last.Kind != model.ToVariant || !policy.isFiller(last.Variant.Label) {
		return name
	}
	return cmp.Or(strings.TrimSuffix(name, n.spell(last.Variant.Label, plain)), name)
}

// joinOnce is join without the words that a ends with and b starts with: JobStep and StepName give JobStepName. If
// b has no other words it stays whole, since the name would otherwise be that of the parent.
func joinOnce(a, b string) string {
	before, after := split(a, false), split(b, false)
	for shared := min(len(before), len(after)-1); shared > 0; shared-- {
		start := strings.Join(after[:shared], "")
		if slices.Equal(before[len(before)-shared:], after[:shared]) && strings.HasPrefix(b, start) {
			return join(a, b[len(start):])
		}
	}
	return join(a, b)
}

// findTitled returns the inline types whose titles would give a name that nothing else asks for.
func (n *namer) findTitled(decls []*model.Decl) map[*model.Decl]bool {
	wanting := map[string][]*model.Decl{}
	for _, d := range decls {
		text := d.Node.Title
		switch {
		case n.given(d) != "":
			text = n.given(d)
		case d.Role != model.Inline:
			text = policyOf(d).declText(d)
		case !policyOf(d).usesTitles || !isFitTitle(text) || d.Target() != d || isVariantOfItself(d):
			continue
		}
		name := n.spell(text, plain)
		wanting[name] = append(wanting[name], d)
	}
	titled := map[*model.Decl]bool{}
	for _, all := range wanting {
		if d := all[0]; len(all) == 1 && d.Role == model.Inline && n.given(d) == "" {
			titled[d] = true
		}
	}
	return titled
}

// isVariantOfItself reports whether a type comes from the same schema as the union that it is a variant of.
func isVariantOfItself(d *model.Decl) bool {
	return d.Node.Source != nil && d.Site.Parent.Node.Source == d.Node.Source
}

// ownNameClaim is for an inline type whose name does not come from its place.
func (n *namer) ownNameClaim(d *model.Decl, text string) *claim {
	prefix := ""
	if root := d.Unit.Root; n.pkg.Prefix && root != nil {
		prefix = cmp.Or(n.given(root), n.spell(policyOf(root).declText(root), plain))
	}
	spell := func(how detail) string { return exported(join(prefix, n.spell(text, how))) }
	return &claim{rank: rankInline, text: text, spell: spell, suffix: "Type", place: d.Node.Location()}
}

// kindsText lists the variants of a common union: "bool or string".
func kindsText(d *model.Decl) string {
	var labels []string
	for _, v := range d.Shape.(*model.Union).Variants {
		labels = append(labels, v.Label)
	}
	slices.Sort(labels)
	return strings.Join(labels, " or ")
}
