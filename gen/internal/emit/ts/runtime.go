package ts

import (
	"cmp"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/schemagen-go/schemagen/templates"
)

// Users get the runtime's modules joined into a few files. Each file is named after one of its modules, and
// is the same for every run that may share it.
var (
	fileByModule = map[string]string{
		// The error classes keep their released path. An older generator that adds its modules to the folder then
		// adds no second ValidationError.
		"errors": "errors", "level": "errors", "text": "errors",

		// Streams need the types of a plan, also where nothing is exported.
		"plan": "standard",

		// Few schemas need these.
		"backtrack": "backtrack", "nfa": "nfa", "program": "program", "regex": "regex",
		"reply": "reply", "wire": "reply", "wrapper": "reply",
		"idn": "idn", "idn-label": "idn", "idn-punycode": "idn", "idn-tables": "idn", "idn-unicode": "idn",
	}
	fileByFolder = map[string]string{"base": "guard", "patterns": "guard", "formats": "guard", "guards": "guard", "standard": "standard", "agents": "agent"}
)

const fileForTheRest = "report"

// releasedModules were each copied as a file, so programs may import them by their own paths. The list never changes.
var releasedModules = strings.Fields(`
	assertions backtrack bounds build candidates decimal dfa document draft07 engine equal errors extract fault feedback
	format guard idn idn-label idn-punycode idn-tables idn-unicode intent json kinds level logic memo message nearest nfa
	parts program regex reply report runs schema size standard steps syntax text`)

// runtimeModule is a source file of the runtime.
type runtimeModule struct {
	name, text string
	file       string // that it is joined into, without the extension
}

// runtimeModules returns the modules by name.
var runtimeModules = sync.OnceValues(func() (map[string]runtimeModule, error) {
	paths, err := fs.Glob(templates.Files, "runtime/*/*.ts")
	if err != nil {
		return nil, err
	}
	modules := map[string]runtimeModule{}
	for _, at := range paths {
		text, err := templates.Files.ReadFile(at)
		if err != nil {
			return nil, err
		}
		name, folder := strings.TrimSuffix(path.Base(at), ".ts"), path.Base(path.Dir(at))
		if _, isTaken := modules[name]; isTaken {
			return nil, fmt.Errorf("the TypeScript runtime has two modules named %s; rename one", name)
		}
		modules[name] = runtimeModule{name, string(text), cmp.Or(fileByModule[name], fileByFolder[folder], fileForTheRest)}
	}
	return modules, nil
})

// Runtime returns, by name, every file that a copy of the runtime may hold. Beside the joined files there
// is one for each other released module, which only forwards to its file.
// extension ends the imports, and has its dot.
func Runtime(extension string) (map[string][]byte, error) {
	modules, err := runtimeModules()
	if err != nil {
		return nil, err
	}
	files := map[string][]byte{}
	for _, name := range releasedModules {
		if file := modules[name].file; file != name {
			const forward = "// This serves code that imports the module by its own path.\nexport * from %s;\n"
			files[name+".ts"] = fmt.Appendf(nil, forward, quote("./"+file+extension))
		}
	}
	for _, name := range slices.Sorted(maps.Keys(modules)) {
		if modules[name].file != name {
			continue
		}
		files[name+".ts"], err = joinModules(name, modules, extension)
		if err != nil {
			return nil, fmt.Errorf("the TypeScript runtime: %w", err)
		}
	}
	return files, nil
}

// relativeImport matches an import or a re-export in generated code, and its path without the extension.
var relativeImport = regexp.MustCompile(`^(?:(?:import|export) (?:type )?[*{][^"]*|\} from )"(.*)\.js";$`)

// Link points the imports of a generated file at the runtime's joined files, and ends them in extension.
// runtime is the path of that folder as the code has it. Link also returns the files there that are imported.
func Link(code []byte, runtime, extension string) (linked []byte, imported []string, err error) {
	modules, err := runtimeModules()
	if err != nil {
		return nil, nil, err
	}
	folder := strings.Trim(quote(runtime+"/"), `"`)
	for line := range strings.Lines(string(code)) {
		const end = ".js\";\n"
		var match []string
		if strings.HasSuffix(line, end) {
			match = relativeImport.FindStringSubmatch(strings.TrimSuffix(line, "\n"))
		}
		if match == nil {
			linked = append(linked, line...)
			continue
		}
		from := match[1]
		start := strings.TrimSuffix(line, from+end)
		if m, isRuntime := modules[path.Base(from)]; isRuntime && from == folder+m.name {
			from = folder + m.file
			imported = append(imported, m.file+".ts")
		}
		linked = append(linked, start+from+extension+"\";\n"...)
	}
	return linked, imported, nil
}
