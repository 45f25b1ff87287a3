package migrate

import (
	"cmp"
	"fmt"
	"go/ast"
	"maps"
	"regexp"
	"slices"
	"strings"
)

// Cause is one reason why a package differs, with all the differences that it makes.
type Cause struct {
	Dir, Reason string
	Differences []string
}

// The reasons. Each says what to do, where anything can be done.
const (
	whyNullable   = "a member that may be null or absent is a schemart.Nullable, which tells the two apart"
	whyNumber     = "a number has 64 bits unless its format says otherwise; the output's go.types brings another type back"
	whyFormat     = "a string with a format is checked and stays text; the top-level go.formatTypes brings another type back"
	whyPointer    = "a field is a pointer only where nothing else shows that it is absent; its getter returns the value or the default"
	whyTyped      = "a value that had no type of its own, or an anonymous struct, has a named type"
	whyImported   = "a type that came from another package is generated here; the output's go.types brings it back"
	whyShape      = "a schema has another type"
	whyPlain      = "a plain value, list or map has no named type; write the type that it stood for"
	whyAlias      = "an alias is gone; write the type that it stood for, or declare the alias in a file of your own"
	whyOneBody    = "a request's body has one name, which ends in JSONRequestBody"
	whyNotJSON    = "a body that is not JSON has no type"
	whyTypeGone   = "a type is gone, since its schema shares another type or is no longer reached"
	whyExtra      = "the members that a schema does not list are in the field Extra"
	whyRenamed    = "a field cannot keep its name, which is that of a generated method or cannot be set"
	whyFieldGone  = "a field is gone, as where a merged struct has become a union"
	whyParameters = "the parameters of an operation include those in its path, which Validate wants filled"
	whyTag        = "a struct tag is gone; the output's go.tags and go.fields add tags"
	whyUnion      = "a union has a field for each variant, in place of methods"
	whyIsValid    = "an enum's method Valid is named IsValid"
	whyMethodGone = "a method is gone"
	whyConstant   = "a constant is gone or has another value, as where its enum shares another's type"
)

type difference struct{ reason, sentence string }

// byCause groups differences, with the largest group first.
func byCause(dir string, all []difference) []Cause {
	var causes []Cause
	for _, d := range all {
		i := slices.IndexFunc(causes, func(c Cause) bool { return c.Reason == d.reason })
		if i < 0 {
			i = len(causes)
			causes = append(causes, Cause{Dir: dir, Reason: d.reason})
		}
		causes[i].Differences = append(causes[i].Differences, d.sentence)
	}
	slices.SortStableFunc(causes, func(a, b Cause) int { return cmp.Compare(len(b.Differences), len(a.Differences)) })
	return causes
}

// comparison collects what a program that was written for one API will find otherwise in ours.
type comparison struct {
	theirs, ours *API
	found        []difference
}

func (a *API) differences(ours *API) []difference {
	c := &comparison{theirs: a, ours: ours}
	for _, name := range slices.Sorted(maps.Keys(a.types)) {
		c.compareType(name)
	}
	for _, name := range slices.Sorted(maps.Keys(a.constants)) {
		before, _ := a.valueOf(name)
		switch after, exists := ours.valueOf(name); {
		case !exists:
			c.add(whyConstant, "constant %s, which was %q, is gone", name, before)
		case after != before:
			c.add(whyConstant, "constant %s was %q, and is %q", name, before, after)
		}
	}
	return c.found
}

func (c *comparison) add(reason, format string, args ...any) {
	c.found = append(c.found, difference{reason, fmt.Sprintf(format, args...)})
}

func (c *comparison) compareType(name string) {
	before, after := c.theirs.definition(name), c.ours.definition(name)
	if after == nil {
		c.add(c.whyGone(name), "type %s, which was %s, is gone", name, spell(c.theirs.types[name]))
		return
	}
	if differ(spell(before), spell(after)) {
		c.add(c.whyChanged(before, after), "type %s was %s, and is %s", name, spell(before), spell(after))
	}
	if c.theirs.declaring(name) != name {
		return // what is inside is listed with the type that this is an alias of
	}
	c.compareFields(name, fieldsOf(before), fieldsOf(after))
	for _, method := range c.theirs.methods[name] {
		isCodec := strings.HasPrefix(method, "Marshal") || strings.HasPrefix(method, "Unmarshal")
		if !isCodec && !slices.Contains(c.ours.methods[c.ours.declaring(name)], method) {
			c.add(whyNoMethod(method), "method %s.%s is gone", name, method)
		}
	}
}

// differ compares two spellings of a type. oapi-codegen imports its package types under another name than we do.
func differ(theirs, ours string) bool {
	return theirs != ours && strings.ReplaceAll(theirs, "openapi_types.", "types.") != ours
}

// definition is like underlying, but also sees through "type A B" where B is a struct.
func (a *API) definition(name string) ast.Expr {
	x := a.underlying(name)
	if target, ok := x.(*ast.Ident); ok {
		if s, isStruct := a.underlying(target.Name).(*ast.StructType); isStruct {
			return s
		}
	}
	return x
}

func (c *comparison) compareFields(owner string, before, after []field) {
	for _, f := range before {
		same := slices.IndexFunc(after, func(g field) bool { return g.name == f.name })
		moved := slices.IndexFunc(after, func(g field) bool { return g.member == f.member && f.member != "" })
		isExtra := f.name == "AdditionalProperties" && slices.ContainsFunc(after, func(g field) bool { return g.name == "Extra" })
		switch {
		case same < 0 && isExtra:
			c.add(whyExtra, "field %s.%s is now Extra", owner, f.name)
		case moved >= 0 && moved != same:
			c.add(whyRenamed, "field %s.%s is now %s", owner, f.name, after[moved].name)
		case same < 0:
			c.add(whyFieldGone, "field %s.%s is gone", owner, f.name)
		default:
			c.compareField(owner, f, after[same])
		}
	}
	if !strings.HasSuffix(owner, "Params") || len(before) == 0 {
		return
	}
	for _, g := range after {
		isNew := !slices.ContainsFunc(before, func(f field) bool { return f.member == g.member })
		if isNew && g.member != "" && g.member != "-" {
			c.add(whyParameters, "field %s.%s is new", owner, g.name)
		}
	}
}

var tagKey = regexp.MustCompile(`([^\s:"]+):"(?:[^"\\]|\\.)*"`)

func (c *comparison) compareField(owner string, before, after field) {
	if differ(c.theirs.unaliased(before.typ), c.ours.unaliased(after.typ)) && differ(spell(before.typ), spell(after.typ)) {
		c.add(c.whyChanged(before.typ, after.typ), "field %s.%s was %s, and is %s", owner, before.name, spell(before.typ), spell(after.typ))
	}
	for _, match := range tagKey.FindAllStringSubmatch(before.tag, -1) {
		if !strings.Contains(" "+after.tag, " "+match[1]+`:"`) {
			c.add(whyTag, "field %s.%s has no tag %s", owner, before.name, match[1])
		}
	}
}

// element matches the name that a type ends in, as Pet does in []*Pet, with its package if it has one.
var element = regexp.MustCompile(`[\pL\pN_.]+$`)

// unaliased spells a type with what its alias stands for: *string for *Cursor, after "type Cursor = string".
func (a *API) unaliased(x ast.Expr) string {
	return element.ReplaceAllStringFunc(spell(x), func(name string) string {
		name = a.declaring(name)
		if a.aliases[name] {
			return spell(a.types[name])
		}
		return name
	})
}

var (
	numberType  = regexp.MustCompile(`^(u?int|float)\d*$`)
	formatType  = regexp.MustCompile(`^(time|openapi_types|types|uuid|netip)\.`)
	shapeless   = regexp.MustCompile(`\bany$|struct\{|^a struct$`)
	otherBody   = regexp.MustCompile(`(Formdata|Multipart|Text)(Request)?Body`)
	unionMethod = regexp.MustCompile(`^(As|From|Merge)\p{Lu}|Discriminator$|^Bind$`)
)

func (a *API) hasConstants(name string) bool {
	for _, k := range a.constants {
		if k.typ == name {
			return true
		}
	}
	return false
}

func (c *comparison) whyChanged(before, after ast.Expr) string {
	was, is := c.theirs.unaliased(before), c.ours.unaliased(after)
	from, to := element.FindString(was), element.FindString(is)
	switch {
	case strings.Contains(is, "schemart.Nullable["):
		return whyNullable
	case withoutPointers(was) == withoutPointers(is), withoutPointers(spell(before)) == withoutPointers(spell(after)):
		return whyPointer
	case numberType.MatchString(from) && numberType.MatchString(to):
		return whyNumber
	case formatType.MatchString(from) || to == "schemart.DateTime":
		return whyFormat
	case strings.Contains(from, ".") && c.ours.types[to] != nil:
		return whyImported
	case shapeless.MatchString(was) && (c.ours.types[to] != nil || is == "a struct"):
		return whyTyped
	case c.theirs.types[from] != nil && c.ours.types[from] == nil:
		return c.whyGone(from)
	}
	return whyShape
}

func withoutPointers(spelled string) string { return strings.ReplaceAll(spelled, "*", "") }

func (c *comparison) whyGone(name string) string {
	stem, isBody := strings.CutSuffix(name, "JSONBody")
	_, isStruct := c.theirs.definition(name).(*ast.StructType)
	switch {
	case isBody && c.ours.types[stem+"JSONRequestBody"] != nil:
		return whyOneBody
	case otherBody.MatchString(name):
		return whyNotJSON
	case c.theirs.declaring(name) != name:
		return whyAlias
	case isStruct || c.theirs.hasConstants(name):
		return whyTypeGone
	}
	return whyPlain
}

func whyNoMethod(method string) string {
	switch {
	case unionMethod.MatchString(method):
		return whyUnion
	case method == "Valid":
		return whyIsValid
	case method == "Get" || method == "Set":
		return whyExtra
	}
	return whyMethodGone
}
