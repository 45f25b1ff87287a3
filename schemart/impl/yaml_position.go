package impl

import (
	"fmt"
	"strconv"
	"strings"
	"unicode/utf8"
)

// yamlPositions finds members by their names, and items by their starts. What the library does not tell is placed
// at the nearest value around it, without a column.
func yamlPositions(root yamlNode, lines []string) func(string) (int, int) {
	top := &yamlPlace{value: root}
	return func(pointer string) (line, column int) {
		place := top
		for _, name := range pointerTokens(pointer) {
			place = place.child(name)
			if place == nil {
				return line, 0
			}
			if at, within := place.position(name, lines); at > 0 {
				line, column = at, within
			} else {
				column = 0
			}
		}
		return line, column
	}
}

// yamlPlace is a member, or else has no key.
type yamlPlace struct {
	key, value yamlNode
	// children is by name or position. A name has several where a merge key (<<) brings in a namesake.
	children map[string][]*yamlPlace
}

// placedKey is a key with its node.
type placedKey struct {
	name yamlKey
	node *yamlNode
}

func (k *placedKey) UnmarshalYAML(unmarshal func(any) error) error {
	k.node = &yamlNode{unmarshal}
	return k.name.UnmarshalYAML(unmarshal)
}

func (p *yamlPlace) readChildren() {
	p.children = map[string][]*yamlPlace{}
	// Early versions of goccy/go-yaml panic at a key that is no string. The violation then has no position.
	defer func() { _ = recover() }()
	if p.value == nil {
		return
	}
	var members map[placedKey]yamlNode
	var items []yamlNode
	unmarshal := p.value[0]
	if unmarshal(&members) != nil && unmarshal(&items) != nil {
		return
	}
	for key, value := range members {
		if key.node != nil {
			p.children[string(key.name)] = append(p.children[string(key.name)], &yamlPlace{key: *key.node, value: value})
		}
	}
	for i, item := range items {
		p.children[strconv.Itoa(i)] = []*yamlPlace{{value: item}}
	}
}

// child returns nil if there is none.
func (p *yamlPlace) child(name string) (found *yamlPlace) {
	if p.children == nil {
		p.readChildren()
	}
	namesakes := p.children[name]
	if len(namesakes) == 1 {
		return namesakes[0]
	}
	// The library says which value counts. If several keys have that, as with an alias, the last one does.
	var members map[string]yamlNode
	if len(namesakes) == 0 || p.value[0](&members) != nil {
		return nil
	}
	wanted, _ := members[name].position()
	last := 0
	for _, namesake := range namesakes {
		keyLine, _ := namesake.key.position()
		if valueLine, _ := namesake.value.position(); valueLine == wanted && keyLine > last {
			found, last = namesake, keyLine
		}
	}
	return found
}

func (p *yamlPlace) position(name string, lines []string) (line, column int) {
	isItem := p.key == nil
	if isItem {
		line, _ = p.value.position()
	} else {
		line, column = p.key.position()
	}
	switch {
	case line < 1 || line > len(lines):
		return 0, 0
	case isItem:
		return line, itemColumn(lines[line-1])
	case column == 0:
		return line, keyColumn(lines[line-1], name)
	}
	return line, column
}

// position asks where a node is. No interface that the libraries share tells that, but their errors do. So the node
// is decoded as a mapping and then as a list, one of which it is not.
func (n yamlNode) position() (line, column int) {
	if n == nil {
		return 0, 0
	}
	err := n[0](new(map[string]yamlNode))
	if err == nil {
		err = n[0](new([]yamlNode))
	}
	if err == nil {
		return 0, 0
	}
	// goccy/go-yaml starts with "[3:5]". The others say "line 3".
	if _, failed := fmt.Sscanf(err.Error(), "[%d:%d]", &line, &column); failed == nil {
		return line, column
	}
	_, rest, _ := strings.Cut(err.Error(), "line ")
	if _, failed := fmt.Sscanf(rest, "%d", &line); failed != nil {
		return 0, 0
	}
	return line, 0
}

// keyColumn finds a key on its line. It returns 0 unless just one place there looks like it.
func keyColumn(line, name string) (column int) {
	for _, spelled := range []string{name, `"` + name + `"`, "'" + name + "'"} {
		for i := range line {
			rest, starts := strings.CutPrefix(line[i:], spelled)
			startsWord := i == 0 || strings.IndexByte(" \t{[,", line[i-1]) >= 0
			if !starts || !startsWord || !strings.HasPrefix(strings.TrimLeft(rest, " \t"), ":") {
				continue
			}
			if column > 0 {
				return 0
			}
			column = 1 + utf8.RuneCountInString(line[:i])
		}
	}
	return column
}

// itemColumn returns where the item starts on a line such as "  - text". It returns 0 if the line may have several.
func itemColumn(line string) int {
	rest, hasDash := strings.CutPrefix(strings.TrimLeft(line, " "), "- ")
	rest = strings.TrimLeft(rest, " ")
	if !hasDash || strings.HasPrefix(rest, "- ") || strings.Contains(rest, "[") {
		return 0
	}
	return 1 + len(line) - len(rest)
}
