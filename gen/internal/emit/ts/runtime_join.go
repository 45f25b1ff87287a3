package ts

import (
	"fmt"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"
)

// The runtime's source keeps to these forms, so joining it takes no parser.
var (
	// nameList matches `import { a, type B } from "./c.js";`, the same with export, and `export { a };`.
	nameList = regexp.MustCompile(`(?m)^(import|export) (type )?\{([^}]*)\}(?: from "([^"]+)\.js")?;\n`)
	topLevel = regexp.MustCompile(`(?m)^(?:export )?(?:async |abstract )?(?:function\*?|const|let|class|interface|type) ([\w$]+)`)
)

// joinedFile is a file of the runtime while its modules are added.
type joinedFile struct {
	name    string
	modules map[string]runtimeModule
	added   map[string]bool
	// origins has the module that declares each name of the file's top level.
	origins map[string]string
	// lists has the names that are taken from other files, and whether each is a value.
	lists  map[listKey]map[string]bool
	bodies []string
}

// listKey is a statement that takes names from a file. Its verb is import or export.
type listKey struct{ verb, file string }

// joinModules returns the file that holds all the modules that belong in it.
func joinModules(name string, modules map[string]runtimeModule, extension string) ([]byte, error) {
	f := &joinedFile{name: name, modules: modules, added: map[string]bool{}, origins: map[string]string{}, lists: map[listKey]map[string]bool{}}
	for _, module := range slices.Sorted(maps.Keys(modules)) {
		if err := f.add(modules[module]); err != nil {
			return nil, err
		}
	}
	var sections []string
	for _, verb := range []string{"import", "export"} {
		if statements := f.statements(verb, extension); statements != "" {
			sections = append(sections, statements)
		}
	}
	return []byte(strings.Join(append(sections, f.bodies...), "\n")), nil
}

// add adds a module if it belongs in the file. Those that it imports come first, as they would run first.
func (f *joinedFile) add(m runtimeModule) error {
	if m.file != f.name || f.added[m.name] {
		return nil
	}
	f.added[m.name] = true
	for _, match := range nameList.FindAllStringSubmatch(m.text, -1) {
		if err := f.addList(m, match[1], match[2] != "", match[3], match[4]); err != nil {
			return err
		}
	}
	body := strings.TrimSpace(nameList.ReplaceAllString(m.text, "")) + "\n"
	if strings.Contains(body, ` from "./`) || strings.Contains(body, ` from "../`) {
		return fmt.Errorf("%s.ts must list the names that it imports", m.name)
	}
	for _, match := range topLevel.FindAllStringSubmatch(body, -1) {
		if err := f.claim(match[1], m.name); err != nil {
			return err
		}
	}
	for strings.Contains(body, "\n\n\n") {
		body = strings.ReplaceAll(body, "\n\n\n", "\n\n")
	}
	f.bodies = append(f.bodies, body)
	return nil
}

// addList takes in an import or export statement of m. What comes from the file itself needs none.
func (f *joinedFile) addList(m runtimeModule, verb string, onlyTypes bool, names, from string) error {
	if strings.Contains(names, " as ") {
		return fmt.Errorf("%s.ts must not rename what it imports or exports", m.name)
	}
	if from == "" {
		return nil // it passes on a name that another module of the file exports
	}
	other := f.modules[path.Base(from)]
	switch {
	case other.file == f.name && onlyTypes:
		return nil
	case other.file == f.name:
		return f.add(other)
	}

	key := listKey{verb, other.file}
	if f.lists[key] == nil {
		f.lists[key] = map[string]bool{}
	}
	for item := range strings.SplitSeq(names, ",") {
		name, isType := strings.CutPrefix(strings.TrimSpace(item), "type ")
		if name == "" {
			continue
		}
		isValue := !onlyTypes && !isType
		f.lists[key][name] = f.lists[key][name] || isValue
		if err := f.claim(name, other.file); err != nil {
			return err
		}
	}
	return nil
}

func (f *joinedFile) claim(name, origin string) error {
	if earlier := f.origins[name]; earlier != "" && earlier != origin {
		return fmt.Errorf("%s would have %s from both %s.ts and %s.ts; rename one", f.name+".ts", name, earlier, origin)
	}
	f.origins[name] = origin
	return nil
}

func (f *joinedFile) statements(verb, extension string) string {
	var b strings.Builder
	for _, file := range slices.Sorted(maps.Keys(f.modules)) {
		list := f.lists[listKey{verb, file}]
		if list == nil {
			continue
		}
		names := slices.Sorted(maps.Keys(list))
		for i, name := range names {
			if !list[name] {
				names[i] = "type " + name
			}
		}
		fmt.Fprintf(&b, "%s { %s } from %s;\n", verb, strings.Join(names, ", "), quote("./"+file+extension))
	}
	return b.String()
}
