package api

import (
	"cmp"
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
	if namesItsTarget && len(taken) > 0 && !taken[0].Derived {
		return taken[0]
	}
	if len(taken) > 0 {
		e.Name = joined(e.Name, suffix)
	}
	e.Derived = !namesItsTarget
	return c.add(e)
}

// refer adds an entry that is another name for a shared one.
func (c *Contents) refer(shared *Entry, name string, at Spot, about string) *Entry {
	if fold(name) == fold(shared.Name) {
		return shared
	}
	pos := at.Value.Pos
	alias := pos.NewObject().With("allOf", pos.NewArray(shared.Value))
	return c.derive(&Entry{Name: name, Spot: at.holding(alias), Parts: []Spot{shared.Spot}, About: about}, "body")
}

// claimName numbers an operation whose name is too like an earlier one's through no fault of the author, as those of
// GET /jobs and GET /jobs/ are. Two ids that give the very same name are left for checkNames.
func (c *Contents) claimName(o *operation) {
	first, name := c.operationsByName[fold(o.Name)], o.Name
	switch {
	case first == nil:
	case o.ID != "" && first.ID != "" && first.Name == o.Name:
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
