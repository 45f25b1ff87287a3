package source

import "go.yaml.in/yaml/v4"

func (r *yamlReader) alias(n *yaml.Node, depth int) (*Value, error) {
	pos := r.pos(n)
	target := r.anchors[n.Alias]
	if target == nil {
		return nil, Errorf(pos, "the alias %q is inside its own anchor, which JSON cannot hold; use $ref for a recursive schema", r.text(n))
	}
	v, err := r.expand(target, pos, depth)
	if err != nil {
		return nil, err
	}
	v.Pos = pos
	return v, nil
}

// expand copies v, so that the result is a tree and a *Value stands for one place in it.
func (r *yamlReader) expand(v *Value, alias Pos, depth int) (*Value, error) {
	r.aliasValues++
	r.aliasBytes += len(v.Text)
	if r.aliasValues > MaxAliasValues || r.aliasBytes > MaxAliasBytes {
		return nil, noVerdict(alias, "aliases expand past the limit of %d values or %d MiB; use fewer of them", MaxAliasValues, MaxAliasBytes>>20)
	}
	if depth == MaxDepth && (v.Kind == Array || v.Kind == Object) {
		return nil, tooDeep(alias)
	}
	c := &Value{Kind: v.Kind, Pos: v.Pos, Text: v.Text, Bool: v.Bool, Octal: v.Octal, index: v.index}
	for _, item := range v.Items {
		item, err := r.expand(item, alias, depth+1)
		if err != nil {
			return nil, err
		}
		c.Items = append(c.Items, item)
	}
	for _, m := range v.Members {
		r.aliasBytes += len(m.Name)
		value, err := r.expand(m.Value, alias, depth+1)
		if err != nil {
			return nil, err
		}
		c.Members = append(c.Members, Member{m.Name, m.Pos, value})
	}
	return c, nil
}

// merge is a "<<" key, which was written after the given number of its mapping's own members.
type merge struct {
	after int
	Member
}

// merged puts the members of each merge in its place. A mapping's own keys win, then earlier merges.
func merged(own *Value, merges []merge) (*Value, error) {
	var members []Member
	next := 0
	for _, m := range merges {
		members = append(members, own.Members[next:m.after]...)
		next = m.after
		sources := []*Value{m.Value}
		if m.Value.Kind == Array {
			sources = m.Value.Items
		}
		for _, from := range sources {
			if from.Kind != Object {
				return nil, Errorf(m.Pos, `only mappings can be merged; give "<<" a mapping or a list of them`)
			}
			for _, member := range from.Members {
				if own.find(member.Name) < 0 {
					members = append(members, member)
				}
			}
		}
	}
	v := &Value{Kind: Object, Pos: own.Pos}
	for _, member := range append(members, own.Members[next:]...) {
		if v.find(member.Name) >= 0 {
			continue
		}
		if err := v.add(member); err != nil {
			return nil, err
		}
	}
	return v, nil
}
