package property

import "slices"

// planner writes schemas of the few shapes that generated code decides without the engine: unions without a
// tag, and rules over the members of an object. randomSchema has these too, but seldom nested or together.
type planner struct{ *author }

func plannedSchema(d dice) object {
	p := planner{&author{dice: d, draft: pick(d, []int{7, 2020}), names: plainNames, container: "$defs", numbers: numbers}}
	if p.draft < 2019 {
		p.container = "definitions"
	}
	root := pick(d, []func(int) object{p.union, p.union, p.record, p.record, p.items})(1 + d.IntN(2))
	root["$schema"] = drafts[p.draft]
	root[p.container] = object{"node": pick(d, []func(int) object{p.union, p.record})(1)}
	return root
}

// value is the schema of a member or an item, so it may refer to anything.
func (p planner) value(depth int) object {
	switch {
	case p.oneIn(5):
		return object{"$ref": pick(p.dice, []string{"#", "#/" + p.container + "/node"})}
	case depth > 0 && p.oneIn(2):
		return pick(p.dice, []func(int) object{p.union, p.record, p.items})(depth - 1)
	}
	return pick(p.dice, []object{
		{}, {"type": "string"}, {"type": "string", "maxLength": 1}, {"enum": some(p.dice, texts[1:5], 3)}, {"type": []string{"string", "null"}},
		{"type": "integer"}, {"type": "integer", "minimum": 1}, {"type": "number"}, {"type": "number", "exclusiveMaximum": 1}, {"type": "boolean"},
	})
}

func (p planner) union(depth int) object {
	shape := pick(p.dice, []func(int) object{p.record, p.record, p.record, p.items})
	var branches []any
	for range 2 + p.IntN(2) {
		branches = append(branches, shape(depth))
	}
	if p.oneIn(4) {
		branches = append(branches, object{"type": pick(p.dice, typeNames)})
	}
	return object{pick(p.dice, []string{"anyOf", "oneOf"}): branches}
}

func (p planner) items(depth int) object {
	s := object{"type": "array", "items": p.value(depth), "uniqueItems": p.oneIn(2)}
	if p.oneIn(2) {
		s["items"] = p.record(depth - 1)
	}
	return p.maybe(s, 6, object{"minItems": 1 + p.IntN(2), "maxItems": 2, "contains": p.presence(0)})
}

// members describes some members, and requires a few of them.
func (p planner) members(depth int) object {
	properties := object{}
	for _, name := range some(p.dice, p.names, 3) {
		properties[name] = p.value(depth)
	}
	return p.maybe(object{"properties": properties}, 2, object{"required": some(p.dice, keys(properties), 2)})
}

func (p planner) record(depth int) object {
	s := p.members(depth)
	s["type"] = "object"
	if p.oneIn(3) {
		s["additionalProperties"] = pick(p.dice, []any{false, false, false, p.value(0)})
	}
	for range p.IntN(3) {
		p.addRule(s, depth)
	}
	return s
}

func (p planner) addRule(s object, depth int) {
	requires, applies := "dependentRequired", "dependentSchemas"
	if p.draft < 2019 {
		requires, applies = "dependencies", "dependencies"
	}
	switch p.IntN(8) {
	case 0:
		s[pick(p.dice, []string{"minProperties", "maxProperties"})] = 1 + p.IntN(3)
	case 1:
		s[requires] = object{pick(p.dice, p.names): some(p.dice, p.names, 2)}
	case 2:
		s[applies] = object{pick(p.dice, p.names): pick(p.dice, []object{p.presence(1), p.members(0)})}
	case 3:
		s["not"] = p.presence(1)
	case 4:
		s[pick(p.dice, []string{"anyOf", "oneOf"})] = []any{p.presence(1), p.presence(0)}
	case 5:
		s["if"], s["then"], s["else"] = p.presence(1), p.presence(0), p.presence(0)
	default:
		s["allOf"] = p.branchesByTag(depth - 1)
	}
}

// branchesByTag describes members for some values of "kind".
func (p planner) branchesByTag(depth int) (branches []any) {
	for _, tag := range some(p.dice, texts[1:4], 2) {
		branch := object{"if": p.tagged(object{}, tag), "then": p.members(depth)}
		branches = append(branches, p.maybe(branch, 4, object{"else": p.members(0)}))
	}
	return branches
}

// presence is a statement about which members are there, and about their constants.
func (p planner) presence(depth int) object {
	switch {
	case depth > 0 && p.oneIn(4):
		return object{"not": p.presence(depth - 1)}
	case depth > 0 && p.oneIn(3):
		return object{pick(p.dice, []string{"allOf", "anyOf", "oneOf"}): []any{p.presence(depth - 1), p.presence(depth - 1)}}
	case p.oneIn(4):
		constant := pick(p.dice, slices.Concat(texts[:3], numbers[:2], []any{true, nil}))
		return object{"properties": object{pick(p.dice, p.names): pick(p.dice, []any{false, p.constant(constant)})}}
	}
	return object{"required": some(p.dice, p.names, 2)}
}
