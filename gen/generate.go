package gen

import (
	"github.com/schemagen-go/schemagen/gen/internal/pipeline"
	"github.com/schemagen-go/schemagen/gen/internal/tools/docs"
	"github.com/schemagen-go/schemagen/gen/internal/workspace/output"
)

// File is a generated file.
type File struct {
	Path    string
	Content []byte
}

// Result is what a run generates. Nothing is written before Write.
type Result struct {
	Files    []File
	Warnings []Diagnostic

	set output.Set
}

// Generate turns schemas into code. Where the fault lies in a schema or in c, the error is an *Error.
func Generate(c Config) (*Result, error) {
	emitted, _, err := pipeline.Generate(c.internal(), docs.AddPages)
	return publicResult(emitted, err)
}

func publicResult(emitted *pipeline.Emitted, err error) (*Result, error) {
	if err != nil {
		return nil, public(err)
	}
	files := convertAll(emitted.Files, func(f output.File) File { return File(f) })
	return &Result{Files: files, Warnings: diagnostics(emitted.Warnings), set: emitted.Set}, nil
}

// current returns the set with the Files as they are now, since the caller may have changed them.
func (r *Result) current() *output.Set {
	set := r.set
	set.Files = convertAll(r.Files, func(f File) output.File { return output.File(f) })
	return &set
}
