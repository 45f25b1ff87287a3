package golang

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/dave/jennifer/jen"

	"github.com/schemagen-go/schemagen/gen/internal/schema/pattern"
	"github.com/schemagen-go/schemagen/schemart/impl"
	"github.com/schemagen-go/schemagen/schemart/impl/regex"
)

// matcherCode returns an impl.Matcher for p that the linker can initialise. runtimePath is the
// import path of schemart.
func matcherCode(p *pattern.Pattern, runtimePath string) jen.Code {
	implPath, regexPath := runtimePath+"/impl", runtimePath+"/impl/regex"
	switch m := p.Runtime().Matcher.(type) {
	case *impl.Runs:
		return runsLiteral(m, implPath)
	case *impl.DFA:
		return dfaLiteral(m, implPath)
	case *regex.NFA:
		return jen.Op("&").Qual(regexPath, "NFA").Values(programField(&m.Program, regexPath))
	default:
		return jen.Op("&").Qual(regexPath, "Backtracker").Values(programField(&m.(*regex.Backtracker).Program, regexPath))
	}
}

// matcherFields are the fields of a composite literal.
type matcherFields []jen.Code

func (f *matcherFields) add(needed bool, name string, value jen.Code) {
	if needed {
		*f = append(*f, jen.Id(name).Op(":").Add(value))
	}
}

var matcherLines = jen.Options{Open: "{", Close: "}", Separator: ",", Multi: true}

func runsLiteral(m *impl.Runs, implPath string) jen.Code {
	var runs []jen.Code
	for _, r := range m.Runs {
		var f matcherFields
		f.add(true, "ASCII", jen.Id(fmt.Sprintf("[2]uint64{%#x, %#x}", r.ASCII[0], r.ASCII[1])))
		f.add(r.Min != 0, "Min", jen.Lit(r.Min))
		f.add(true, "Max", jen.Lit(r.Max))
		f.add(len(r.Others) > 0, "Others", jen.Index().Rune().Add(codePointRows(r.Others)))
		runs = append(runs, jen.Values(f...))
	}
	var f matcherFields
	f.add(m.Prefix != "", "Prefix", jen.Lit(m.Prefix))
	f.add(len(runs) > 0, "Runs", jen.Index().Qual(implPath, "Run").Custom(matcherLines, runs...))
	f.add(m.End, "End", jen.True())
	if len(runs) == 0 {
		return jen.Op("&").Qual(implPath, "Runs").Values(f...)
	}
	return jen.Op("&").Qual(implPath, "Runs").Custom(matcherLines, f...)
}

func dfaLiteral(m *impl.DFA, implPath string) jen.Code {
	var f matcherFields
	f.add(true, "States", jen.Lit(m.States))
	f.add(true, "Start", jen.Lit(m.Start))
	f.add(true, "Classes", tableRows(m.Classes))
	f.add(len(m.Bounds) > 0, "Bounds", jen.Index().Rune().Add(codePointRows(m.Bounds)))
	f.add(true, "Next", tableRows(m.Next))
	f.add(m.Units, "Units", jen.True())
	return jen.Op("&").Qual(implPath, "DFA").Custom(matcherLines, f...)
}

func programField(p *regex.Program, regexPath string) jen.Code {
	var code []string
	for _, in := range p.Code {
		operands := in[:]
		for len(operands) > 1 && operands[len(operands)-1] == 0 {
			operands = operands[:len(operands)-1]
		}
		code = append(code, "{"+strings.ReplaceAll(strings.Trim(fmt.Sprint(operands), "[]"), " ", ", ")+"}")
	}
	var sets []jen.Code
	for _, set := range p.Sets {
		sets = append(sets, codePointRows(set))
	}
	var f matcherFields
	f.add(true, "Code", jen.Index().Index(jen.Lit(4)).Int32().Add(elementRows(code, 8)))
	f.add(len(sets) > 0, "Sets", jen.Index().Index().Rune().Custom(matcherLines, sets...))
	f.add(p.Registers > 0, "Registers", jen.Lit(p.Registers))
	f.add(p.Anchored, "Anchored", jen.True())
	f.add(p.Units, "Units", jen.True())
	f.add(len(p.Cased) > 0, "Cased", jen.Index().Rune().Add(codePointRows(p.Cased)))
	f.add(len(p.Cased) > 0, "Folded", jen.Index().Rune().Add(codePointRows(p.Folded)))
	return jen.Id("Program").Op(":").Qual(regexPath, "Program").Custom(matcherLines, f...)
}

func codePointRows(codePoints []rune) jen.Code {
	elements := make([]string, len(codePoints))
	for i, c := range codePoints {
		elements[i] = fmt.Sprintf("%#x", c)
	}
	return elementRows(elements, 12)
}

// elementRows puts elements in braces, so many to a line.
func elementRows(elements []string, perLine int) jen.Code {
	var rows []jen.Code
	for row := range slices.Chunk(elements, perLine) {
		rows = append(rows, jen.Id(strings.Join(row, ", ")))
	}
	if len(rows) <= 1 {
		return jen.Values(rows...)
	}
	return jen.Custom(matcherLines, rows...)
}

// tableRows writes a string constant over several lines.
func tableRows(table string) jen.Code {
	var rows []string
	for row := range slices.Chunk([]byte(table), 80) {
		rows = append(rows, strconv.QuoteToASCII(string(row)))
	}
	return jen.Id(strings.Join(rows, " +\n"))
}
