package vet

import (
	"cmp"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/tools/go/analysis"
	driver "golang.org/x/tools/go/analysis/checker"
	"golang.org/x/tools/go/packages"

	"github.com/schemagen-go/schemagen/gen"
)

// Packages checks the packages that the patterns of the go command name, with their tests, under
// some build tags. If they do not compile, the error is a *gen.Error.
func Packages(patterns, tags []string) ([]gen.Diagnostic, error) {
	config := &packages.Config{Mode: packages.LoadAllSyntax | packages.NeedModule, Tests: true}
	if len(tags) > 0 {
		config.BuildFlags = []string{"-tags=" + strings.Join(tags, ",")}
	}
	loaded, err := packages.Load(config, patterns...)
	if err != nil {
		return nil, err
	}
	var problems []gen.Diagnostic
	for p := range packages.Postorder(loaded) {
		for _, e := range p.Errors {
			problems = append(problems, loadError(e))
		}
	}
	if len(loaded) == 0 {
		problems = append(problems, gen.Diagnostic{Message: "no Go package matches " + strings.Join(patterns, " ") + "; check the pattern and the working directory"})
	}
	if problems != nil {
		return nil, &gen.Error{Diagnostics: ordered(problems)}
	}
	graph, err := driver.Analyze([]*analysis.Analyzer{Analyzer}, loaded, nil)
	if err != nil {
		return nil, err
	}
	var found []gen.Diagnostic
	for _, action := range graph.Roots {
		if action.Err != nil {
			return nil, action.Err
		}
		for _, d := range action.Diagnostics {
			at := action.Package.Fset.Position(d.Pos)
			found = append(found, gen.Diagnostic{File: at.Filename, Line: at.Line, Column: at.Column, Message: d.Message})
		}
	}
	return ordered(found), nil
}

var position = regexp.MustCompile(`^(.*?):(\d+)(?::(\d+))?$`)

func loadError(e packages.Error) gen.Diagnostic {
	d := gen.Diagnostic{Message: strings.Join(strings.Fields(e.Msg), " ")}
	if match := position.FindStringSubmatch(e.Pos); match != nil {
		d.File = match[1]
		d.Line, _ = strconv.Atoi(match[2])
		d.Column, _ = strconv.Atoi(match[3]) // zero where there is none
	}
	return d
}

// ordered sorts diagnostics and shortens their paths. A package with tests is loaded twice, so it
// also drops repeats.
func ordered(all []gen.Diagnostic) []gen.Diagnostic {
	here, _ := os.Getwd() // without it, paths stay whole
	for i, d := range all {
		if short, err := filepath.Rel(here, d.File); err == nil && filepath.IsLocal(short) && d.File != "" {
			all[i].File = short
		}
	}
	slices.SortFunc(all, func(a, b gen.Diagnostic) int {
		return cmp.Or(cmp.Compare(a.File, b.File), cmp.Compare(a.Line, b.Line), cmp.Compare(a.Column, b.Column), cmp.Compare(a.Message, b.Message))
	})
	return slices.Compact(all)
}
