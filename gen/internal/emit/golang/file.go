package golang

import (
	"bytes"
	"fmt"
	"maps"
	"path"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/dave/jennifer/jen"
)

// batchSize is how many declarations are formatted together. Formatting is most of the generator's
// time and memory, so batches go to other cores as they fill, and their trees are then let go.
const batchSize = 128

// printer formats the files of a package.
type printer struct {
	files   []*file
	workers sync.WaitGroup
	slots   chan struct{} // holds one value for each running worker
}

// file is a file that is being printed.
type file struct {
	e       *emitter
	name    string
	header  string
	pending []jen.Code
	batches []*batch
}

// batch is some declarations as gofmt leaves them.
type batch struct {
	imports []string // the lines of an import block
	body    []byte
	err     error
}

// newFile starts one part of the current unit. A file that stays empty is left out.
func (e *emitter) newFile(part string) *file {
	if e.slots == nil {
		e.slots = make(chan struct{}, runtime.GOMAXPROCS(0))
	}
	f := &file{e: e, name: e.unit.Stem + "_" + part + ".go", header: e.unit.Header}
	e.files = append(e.files, f)
	return f
}

func (f *file) add(decls ...jen.Code) {
	f.pending = append(f.pending, decls...)
	if len(f.pending) >= batchSize {
		f.flush()
	}
}

// flush has the pending declarations formatted in the background, as soon as a core is free.
func (f *file) flush() {
	decls := f.pending
	if len(decls) == 0 {
		return
	}
	f.pending = nil
	b := &batch{}
	f.batches = append(f.batches, b)
	f.e.slots <- struct{}{}
	f.e.workers.Go(func() {
		defer func() { <-f.e.slots }()
		*b = f.e.format(decls)
	})
}

// format prints declarations as a file of their own, and takes that apart again.
func (e *emitter) format(decls []jen.Code) batch {
	f := jen.NewFilePathName(e.ImportPath, e.Name)
	for importPath, name := range e.imports {
		if name == path.Base(importPath) {
			f.ImportName(importPath, name)
		} else {
			f.ImportAlias(importPath, name)
		}
	}
	for _, decl := range decls {
		f.Add(decl).Line()
	}
	var out bytes.Buffer
	if err := f.Render(&out); err != nil {
		return batch{err: err}
	}

	_, body, _ := bytes.Cut(groupOneLiners(out.Bytes()), []byte("\n\n")) // the package clause
	if !bytes.HasPrefix(body, []byte("import ")) {
		return batch{body: body}
	}
	block, body, _ := bytes.Cut(body[len("import "):], []byte("\n\n"))
	b := batch{body: body}
	for line := range strings.Lines(strings.Trim(string(block), "()\n")) {
		b.imports = append(b.imports, strings.TrimSpace(line))
	}
	return b
}

// finish waits for the batches, and joins them.
func (e *emitter) finish() ([]File, error) {
	for _, f := range e.files {
		f.flush()
	}
	e.workers.Wait()
	var files []File
	for _, f := range e.files {
		if len(f.batches) == 0 {
			continue
		}
		content, err := e.join(f)
		if err != nil {
			return nil, err
		}
		files = append(files, File{f.name, content})
		f.batches = nil // to free their memory
	}
	return files, nil
}

// join puts a file's batches below one header and one import block.
func (e *emitter) join(f *file) ([]byte, error) {
	imports := map[string]string{} // the line for each path
	var bodies [][]byte
	for _, b := range f.batches {
		if b.err != nil {
			return nil, fmt.Errorf("%s: the generator wrote invalid Go; please report this with the schema: %.300s", f.name, b.err.Error())
		}
		for _, line := range b.imports {
			importPath, _ := strconv.Unquote(line[strings.IndexByte(line, '"'):])
			imports[importPath] = line
		}
		bodies = append(bodies, b.body)
	}
	head := fmt.Appendf(nil, "// %s\n\npackage %s\n%s", f.header, e.Name, e.importBlock(imports))
	return bytes.Join(slices.Insert(bodies, 0, head), []byte("\n")), nil
}

// importBlock puts the standard library first and apart, as goimports does.
func (e *emitter) importBlock(lines map[string]string) string {
	paths := slices.Sorted(maps.Keys(lines))
	switch len(paths) {
	case 0:
		return ""
	case 1:
		return "\nimport " + lines[paths[0]] + "\n"
	}
	var standard, others string
	for _, importPath := range paths {
		if e.isStandard(importPath) {
			standard += "\t" + lines[importPath] + "\n"
		} else {
			others += "\t" + lines[importPath] + "\n"
		}
	}
	if standard != "" && others != "" {
		standard += "\n"
	}
	return "\nimport (\n" + standard + others + ")\n"
}
