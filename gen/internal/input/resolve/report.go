package resolve

import (
	"cmp"
	"slices"

	"github.com/schemagen-go/schemagen/gen/internal/input/source"
)

// report collects diagnostics, so that one run tells of all that is wrong.
type report struct {
	errors, warnings []*source.Diagnostic
}

func (r *report) fail(d *source.Diagnostic) { r.errors = append(r.errors, d) }

func (r *report) errorf(pos source.Pos, format string, args ...any) {
	r.fail(source.Errorf(pos, format, args...))
}

func (r *report) warnf(pos source.Pos, format string, args ...any) {
	r.warnings = append(r.warnings, source.Errorf(pos, format, args...))
}

// ordered sorts diagnostics by file and position, and drops those that repeat.
func ordered(ds []*source.Diagnostic, files []string) []*source.Diagnostic {
	rank := make(map[string]int, len(files))
	for i, file := range files {
		rank[file] = i
	}
	slices.SortFunc(ds, func(a, b *source.Diagnostic) int {
		return cmp.Or(
			cmp.Compare(rank[a.Pos.File], rank[b.Pos.File]), cmp.Compare(a.Pos.File, b.Pos.File),
			cmp.Compare(a.Pos.Line, b.Pos.Line), cmp.Compare(a.Pos.Column, b.Pos.Column),
			cmp.Compare(a.Message, b.Message),
		)
	})
	return slices.CompactFunc(ds, func(a, b *source.Diagnostic) bool { return *a == *b })
}
