package export

import (
	"cmp"
	"strings"
	"unicode/utf8"

	"github.com/schemagen-go/schemagen/gen/internal/input/source"
)

// limits are a target's bounds on a whole schema. Zero is no bound.
type limits struct {
	properties, enumValues int
	levels                 int // of objects within objects
	characters             int // in the names of properties and definitions, and in enums
	unions                 int
}

// allowsEnum reports whether there is room for an enum beside the values that are already taken.
func (l limits) allowsEnum(values []*source.Value, taken int) bool {
	// OpenAI also bounds the text of each long enum.
	const long, mostCharacters = 250, 15_000
	if l.enumValues == 0 {
		return true
	}
	fewEnough := taken+len(values) <= l.enumValues
	shortEnough := len(values) <= long || characters(values) <= mostCharacters
	return fewEnough && shortEnough
}

func characters(values []*source.Value) (count int) {
	for _, v := range values {
		count += utf8.RuneCountInString(v.Text)
	}
	return count
}

// subschemas returns those within a schema that the writer made, apart from its $defs.
func subschemas(schema *source.Value) (list []*source.Value) {
	for _, m := range schema.Members {
		switch m.Name {
		case "items":
			list = append(list, m.Value)
		case "anyOf":
			list = append(list, m.Value.Items...)
		case "properties":
			for _, p := range m.Value.Members {
				list = append(list, p.Value)
			}
		}
	}
	return list
}

// check measures a schema as it is written, and reports where it passes a limit.
func (l limits) check(t *Target, root *source.Value) error {
	var used limits
	var count func(*source.Value, source.Pos) error
	count = func(schema *source.Value, pos source.Pos) error {
		pos = cmp.Or(schema.Pos, pos)
		within := subschemas(schema)
		for _, m := range schema.Members {
			switch m.Name {
			case "anyOf":
				used.unions++
			case "enum":
				used.enumValues += len(m.Value.Items)
				used.characters += characters(m.Value.Items)
			case "properties", "$defs":
				for _, named := range m.Value.Members {
					used.characters += utf8.RuneCountInString(named.Name)
					if m.Name == "$defs" {
						within = append(within, named.Value)
					} else {
						used.properties++
					}
				}
			}
		}
		for _, c := range []struct {
			used, most int
			what       string
		}{
			{used.properties, l.properties, "properties"}, {used.enumValues, l.enumValues, "enum values"},
			{used.characters, l.characters, "characters of names and values"}, {used.unions, l.unions, "unions"},
		} {
			if c.most > 0 && c.used > c.most {
				return pastLimit(t, pos, c.most, c.what)
			}
		}
		for _, child := range within {
			if err := count(child, pos); err != nil {
				return err
			}
		}
		return nil
	}
	if err := count(root, root.Pos); err != nil || l.levels == 0 {
		return err
	}
	return l.checkLevels(t, root)
}

// checkLevels follows references, but not around a cycle.
func (l limits) checkLevels(t *Target, root *source.Value) error {
	deepest, open := map[*source.Value]int{}, map[*source.Value]bool{}
	var visit func(*source.Value, source.Pos, int) error
	visit = func(schema *source.Value, pos source.Pos, level int) error {
		pos = cmp.Or(schema.Pos, pos)
		if schema.Get("properties") != nil {
			level++
		}
		if level > l.levels {
			return pastLimit(t, pos, l.levels, "levels of nested objects")
		}
		if open[schema] || deepest[schema] >= level {
			return nil
		}
		deepest[schema], open[schema] = level, true
		defer delete(open, schema)
		within := subschemas(schema)
		if ref := schema.Get("$ref"); ref != nil {
			within = append(within, root.Get("$defs").Get(strings.TrimPrefix(ref.Text, defsPrefix)))
		}
		for _, child := range within {
			if err := visit(child, pos, level); err != nil {
				return err
			}
		}
		return nil
	}
	return visit(root, root.Pos, 0)
}

func pastLimit(t *Target, pos source.Pos, most int, what string) error {
	return source.Errorf(pos, "here the schema passes %s's limit of %d %s; simplify it, or export a part, as in FILE#/$defs/NAME", t.Title, most, what)
}
