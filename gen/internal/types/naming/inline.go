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
	spellBy := func(p *Policy, how detail) string {
		name, _ := n.inlineName(d, how, p)
		return name
	}
	c := &claim{
		rank:      rankInline,
		text:      text,
		spell:     func(how detail) string { return spellBy(policy, how) },
		qualified: spellBy(&inFull, plain),
		suffix:    "Type",
		place:     n.names.Types[d.Site.Parent].Name + " " + d.Node.Location(),
	}
	name, filler := n.inlineName(d, plain, policy)
	n.fillers[d] = filler
	root := n.names.Types[d.Site.Parent].Name
	if policy.isTerse && isMemberOfRoot(d.Site) && !strings.HasPrefix(name, root) {
		c.second = join(root, name) // WorkflowConcurrency, where a definition is Concurrency
	}
	return c
}

func isMemberOfRoot(site model.Site) bool {
	_, inStruct := throughAlias(site.Parent).(*model.Struct)
	return inStruct && site.Parent.Role == model.Root && site.Path[0].Kind == model.ToMember
}

func stepText(step model.Step) string {
	if step.Kind == model.ToVariant {
		return step.Variant.Label
	}
	return step.Name
}

// inlineName spells the path from a type's parent to the type. filler is the Item or Value that it ends in, if the
// schema has no such word there.
func (n *namer) inlineName(d *model.Decl, how detail, policy *Policy) (name, filler string) {
	site := d.Site
	parent, inStruct := throughAlias(site.Parent).(*model.Struct)

	name, add := n.names.Types[site.Parent].Name, join
	if policy.isTerse {
		name, add = n.withoutFiller(site.Parent, site.Path[0], policy), joinOnce
	}
	if isMemberOfRoot(site) && !n.pkg.Prefix {
		name = ""
	}
	one := func(suffix string) {
		many := name
		name = policy.plurals.one(many, suffix)
		if name == many+suffix {
			filler = suffix
		}
	}
	for i, step := range site.Path {
		filler = ""
		switch step.Kind {
		case model.ToMember:
			name = add(name, n.spell(d, step.Name, how))
		case model.ToVariant:
			isLast := i == len(site.Path)-1
			if isLast || !policy.isFiller(step.Variant.Label) {
				name = add(name, n.spell(d, step.Variant.Label, how))
			}
		case model.ToKey:
			name += "Key"
		case model.ToValue:
			isExtraMember := inStruct && i == 0
			hasEntries := isExtraMember && len(parent.Extras) > 0 && parent.Extras[0].IsMain
			isEntry := hasEntries && step.Name == parent.Extras[0].Label
			switch {
			case !isExtraMember, isEntry:
				one("Value")
			case hasEntries && step.Name == "":
				name += "ExtraValue"
			case step.Name == "" || (policy.isTerse && step.Name == "matching"):
				name += "Value"
			default:
				name = add(name, n.spell(d, step.Name, how)) + "Value"
			}
		default:
			one("Item")
		}
	}
	return exported(name), filler
}

// isFiller also counts a label that ends in one, such as "string array", where the policy is terse.
func (p *Policy) isFiller(label string) bool {
	if p.isTerse {
		label = label[strings.LastIndexByte(label, ' ')+1:]
	}
	return slices.Contains(p.fillerLabels, label)
}

// withoutFiller returns a type's name as the start of another. The object variant of On is OnObject, but its
// member push is OnPush. next is the step from the type to the other.
func (n *namer) withoutFiller(d *model.Decl, next model.Step, policy *Policy) string {
	name := n.names.Types[d].Name
	if d.Role != model.Inline || n.given(d) != "" || n.titled[d] {
		return name
	}
	// The member condition of DependsOnValue is DependsOnCondition, and the object variant of EnvFileItem is
	// EnvFileObject. That of a value keeps the word, since the map is an object too.
	isVariantOfItem := next.Kind == model.ToVariant && n.fillers[d] == "Item"
	dropsFiller := next.Kind == model.ToMember || isVariantOfItem
	if dropsFiller && n.fillers[d] != "" {
		return cmp.Or(strings.TrimSuffix(name, n.fillers[d]), name)
	}
	last := d.Site.Path[len(d.Site.Path)-1]
	if words := split(name, false); len(words) > 1 && words[len(words)-1] == words[len(words)-2] {
		return strings.TrimSuffix(name, words[len(words)-1]) // the member data of RPCErrorError is RPCErrorData
	}
	if last.Kind != model.ToVariant || !policy.isFiller(last.Variant.Label) {
		return name
	}
	return cmp.Or(strings.TrimSuffix(name, n.spell(d, last.Variant.Label, plain)), name)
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
		name := n.spell(d, text, plain)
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
		prefix = cmp.Or(n.given(root), n.spell(root, policyOf(root).declText(root), plain))
	}
	spell := func(how detail) string { return exported(join(prefix, n.spell(d, text, how))) }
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
