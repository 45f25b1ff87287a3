package api

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/schemagen-go/schemagen/gen/internal/input/source"
)

func isSeparator(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }

// fold returns what two names have in common if they give one name in generated code.
func fold(name string) string {
	return strings.ToLower(strings.Join(strings.FieldsFunc(name, isSeparator), ""))
}

// joined makes one name of some texts, so "list-pets" and "response" give "ListPetsResponse".
func joined(texts ...string) string {
	var name strings.Builder
	for _, word := range strings.FieldsFunc(strings.Join(texts, " "), isSeparator) {
		letters := []rune(word)
		letters[0] = unicode.ToUpper(letters[0])
		name.WriteString(string(letters))
	}
	return name.String()
}

// endingIn adds a word to a name that does not end in it yet.
func endingIn(name, word string) string {
	if strings.HasSuffix(fold(name), fold(word)) {
		return joined(name)
	}
	return joined(name, word)
}

// pathName names an operation that has no id. GET /pets/{id} gives "GetPetsById".
func pathName(method, path string) string {
	return joined(strings.ToLower(method), strings.ReplaceAll(path, "{", " by "))
}

// derive adds an entry under a name that the front end chose. If a schema has that name, the entry gets the
// suffix too. If it only refers to that very schema, as OpenAI's CreateEmbeddingRequest does, it is that schema.
func (c *Contents) derive(e *Entry, suffix string) *Entry {
	ref := e.Value.TextOf("$ref")
	file, pointer, _ := strings.Cut(ref, "#")
	target := cmp.Or(pointer[strings.LastIndexByte(pointer, '/')+1:], Stem(file))
	namesItsTarget := ref != "" && fold(target) == fold(e.Name)
	taken := c.byName[fold(e.Name)]
	for _, other := range taken {
		if namesItsTarget && !other.Derived && c.onlyRefers(e, other) {
			return other
		}
	}
	e.Name = c.freeName(e.Name, suffix)
	e.Derived = !namesItsTarget || len(taken) > 0
	e.IsMinor = e.IsMinor && e.Derived
	return c.add(e)
}

// onlyRefers reports whether e leads to the same schema as other, and adds no rule to it.
func (c *Contents) onlyRefers(e, other *Entry) bool {
	addsRule := func(m source.Member) bool {
		return !slices.Contains([]string{"$ref", "title", "summary", "description", "example", "examples"}, m.Name)
	}
	// A broken reference is reported once its entry is reached.
	target, _ := c.follow.resolve(e.Spot)
	otherTarget, _ := c.follow.resolve(other.Spot)
	return target.Value == otherTarget.Value && !slices.ContainsFunc(e.Value.Members, addsRule)
}

// freeName returns a name that no entry has, with a suffix and then a number if it needs them.
func (c *Contents) freeName(name, suffix string) string {
	if c.byName[fold(name)] == nil {
		return name
	}
	free := joined(name, suffix)
	for n := 2; c.byName[fold(free)] != nil; n++ {
		free = joined(name, suffix, strconv.Itoa(n))
	}
	return free
}

// refer adds an entry as another name for a shared one.
func (c *Contents) refer(shared, alias *Entry) *Entry {
	if slices.Contains(c.byName[fold(alias.Name)], shared) {
		return shared
	}
	pos := alias.Value.Pos
	alias.Value, alias.Parts = pos.NewObject().With("allOf", pos.NewArray(shared.Value)), []Spot{shared.Spot}
	return c.derive(alias, "body")
}

// claimName numbers an operation whose name is too like an earlier one's through no fault of the author, as those of
// GET /jobs and GET /jobs/ are, or of one operation that two paths refer to. Two ids that give the very same name are
// left for checkNames.
func (c *Contents) claimName(o *operation) {
	first, name := c.operationsByName[fold(o.Name)], o.Name
	switch {
	case first == nil:
	case o.ID != "" && first.ID != "" && first.Name == o.Name && first.Source != o.Source:
		return
	default:
		for n := 2; c.operationsByName[fold(o.Name)] != nil; n++ {
			o.Name = name + strconv.Itoa(n)
		}
		note(&o.warnings, source.Errorf(o.Pos, "%s would be named like %s, so it is named %s; give it an operationId of its own", o.label(), first.label(), o.Name))
	}
	c.operationsByName[fold(o.Name)] = o
}

// checkNames gives a problem to each operation that has the name of an earlier one.
func checkNames(operations []*operation) []*source.Diagnostic {
	var problems []*source.Diagnostic
	byName := map[string]*operation{}
	for _, o := range operations {
		if len(o.entries()) == 0 {
			continue
		}
		first := byName[fold(o.Name)]
		if first == nil {
			byName[fold(o.Name)] = o
			continue
		}
		pos := cmp.Or(o.Source.Get("operationId"), o.Source).Pos
		problems = append(problems, source.Errorf(pos, "%s and %s at %s are both named %s; give each an operationId of its own",
			o.label(), first.label(), first.Pos, o.Name))
	}
	return problems
}
