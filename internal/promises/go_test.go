package promises

import (
	"fmt"
	"go/types"
	"strings"
	"testing"

	"golang.org/x/tools/go/packages"
)

func TestGoAPI(t *testing.T) {
	var lines []string
	for _, p := range load(t, &packages.Config{Mode: packages.NeedName | packages.NeedTypes},
		module+"/gen", module+"/gen/vet", module+"/schemart/...", module+"/sdk/...") {
		if strings.Contains(p.PkgPath, "/internal/") {
			continue
		}
		for _, feature := range features(p.Types) {
			lines = append(lines, strings.TrimPrefix(p.PkgPath, module+"/")+": "+feature)
		}
	}
	onlyGrows(t, "go.txt", lines)
}

func load(t *testing.T, config *packages.Config, patterns ...string) []*packages.Package {
	t.Helper()
	loaded, err := packages.Load(config, patterns...)
	if err != nil || packages.PrintErrors(loaded) > 0 {
		t.Fatal("loading the packages: ", err)
	}
	return loaded
}

// features lists a package's API with a line for each thing that can be added on its own.
func features(p *types.Package) (lines []string) {
	// A type may move to an internal package and leave an alias, which no program can tell.
	short := func(other *types.Package) string {
		if other == p || strings.HasPrefix(other.Path(), p.Path()+"/internal/") {
			return ""
		}
		return other.Name()
	}
	for _, name := range p.Scope().Names() {
		object := p.Scope().Lookup(name)
		if !object.Exported() {
			continue
		}
		switch object := object.(type) {
		case *types.Func:
			lines = append(lines, signature(object, short))
		case *types.Const:
			lines = append(lines, types.ObjectString(object, short)+" = "+object.Val().ExactString())
		case *types.TypeName:
			lines = append(lines, typeFeatures(object, short)...)
		default:
			lines = append(lines, types.ObjectString(object, short))
		}
	}
	return lines
}

func typeFeatures(object *types.TypeName, short types.Qualifier) (lines []string) {
	name := object.Name()
	named, isNamed := types.Unalias(object.Type()).(*types.Named)
	if !isNamed || named.Obj().Name() != name {
		return []string{types.ObjectString(object, short)}
	}
	if s, ok := named.Underlying().(*types.Struct); ok {
		lines = append(lines, "type "+types.TypeString(named, short)+" struct")
		// Programs may use == on it. Those in impl are for generated code, which does not.
		if types.Comparable(named) && !strings.Contains(object.Pkg().Path(), "/schemart/impl") {
			lines = append(lines, "type "+name+" is comparable")
		}
		for field := range s.Fields() {
			if field.Exported() {
				lines = append(lines, fmt.Sprintf("field %s.%s %s", name, field.Name(), types.TypeString(field.Type(), short)))
			}
		}
	} else {
		lines = append(lines, types.ObjectString(named.Obj(), short))
	}
	for method := range named.Methods() {
		if method.Exported() {
			lines = append(lines, signature(method, short))
		}
	}
	return lines
}

// signature leaves out the names of parameters and results, on which no caller depends.
func signature(f *types.Func, short types.Qualifier) string {
	s := f.Signature()
	list := func(tuple *types.Tuple) string {
		var all []string
		for v := range tuple.Variables() {
			all = append(all, types.TypeString(v.Type(), short))
		}
		return "(" + strings.Join(all, ", ") + ")"
	}
	line := "func " + f.Name()
	if s.Recv() != nil {
		line = "func (" + types.TypeString(s.Recv().Type(), short) + ") " + f.Name()
	}
	for p := range s.TypeParams().TypeParams() {
		line += "[" + p.String() + " " + types.TypeString(p.Constraint(), short) + "]"
	}
	if line += list(s.Params()) + " " + list(s.Results()); s.Variadic() {
		line += " variadic"
	}
	return line
}
