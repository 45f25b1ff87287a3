package export

import (
	"cmp"
	"encoding/json"
	"regexp/syntax"
	"slices"
	"strings"

	"github.com/schemagen-go/schemagen/gen/internal/input/source"
	"github.com/schemagen-go/schemagen/gen/internal/schema/graph"
	"github.com/schemagen-go/schemagen/gen/internal/schema/pattern"
	"github.com/schemagen-go/schemagen/schemart/impl/reply"
)

// Target is an API that takes only some schemas.
type Target struct {
	Name  string // as users give it
	Title string // as prose and Go spell it

	export func(*Target, *graph.Node) (*Result, error)

	// keywords are the constraints that it enforces, and formats the values of format.
	keywords, formats []string
	// closed says that the root is an object, and that every object lists all its members.
	closed bool
	// optional is how many members may be left out of required.
	optional int
	// keys and literals are how it needs the names of members and the strings of enums. Nil takes all.
	keys, literals alphabet
	// foldsCase says that an enum's value may come back in another letter case.
	foldsCase bool
	// annotatesRefs says that a description may stand beside a $ref.
	annotatesRefs bool
	recursion     recursion
	limits        limits
}

type recursion uint8

const (
	anyRecursion recursion = iota
	optionalRecursion
	noRecursion
)

const unlimited = 1 << 30

// Targets lists the APIs. The rules are those of their published guides to structured output.
var Targets = []*Target{
	{Name: "mcp", Title: "MCP", export: forMCP},
	{
		Name: "openai", Title: "OpenAI", export: forModel, closed: true,
		keywords: strings.Fields("pattern format multipleOf minimum exclusiveMinimum maximum exclusiveMaximum minItems maxItems"),
		formats:  strings.Fields("date-time time date duration email hostname ipv4 ipv6 uuid"),
		limits:   limits{properties: 5000, levels: 10, enumValues: 1000, characters: 120_000},
		keys:     plainLiteral, literals: plainLiteral,
	},
	{
		Name: "anthropic", Title: "Anthropic", export: forModel, closed: true,
		keywords: strings.Fields("pattern format"),
		formats:  strings.Fields("date-time time date duration email hostname uri ipv4 ipv6 uuid"),
		optional: 24, foldsCase: true, annotatesRefs: true, recursion: noRecursion, limits: limits{unions: 16},
		keys: plainKey,
	},
	{
		Name: "gemini", Title: "Gemini", export: forModel,
		keywords: strings.Fields("format minimum maximum minItems maxItems"),
		formats:  strings.Fields("date-time time date"),
		optional: unlimited, recursion: optionalRecursion,
	},
	{Name: "tool", Title: "Tool", export: forTool},
}

// IsStrict reports whether the target's schemas close every object, so that a document may have no way to be written.
func (t *Target) IsStrict() bool { return t.closed }

// Taker names what takes the target's schemas, within a sentence.
func (t *Target) Taker() string {
	if t.Name == "tool" {
		return "a tool that is not strict"
	}
	return t.Title
}

// Lookup returns the target with a name, or nil.
func Lookup(name string) *Target {
	if i := slices.IndexFunc(Targets, func(t *Target) bool { return t.Name == name }); i >= 0 {
		return Targets[i]
	}
	return nil
}

// Result is a schema for one target.
type Result struct {
	Target *Target
	Schema *source.Value
	// Plan says how to turn a reply into a document: a reply.Plan in JSON.
	Plan string
	// Warnings say where the schema differs in meaning from the original, in the order of the source.
	Warnings []*source.Diagnostic
}

// IsPlain reports whether a reply is written just as the document is.
func (r *Result) IsPlain() bool { return r.Plan == "[]" }

// Export writes n for the target. An error is a *source.Diagnostic about what cannot be expressed.
func (t *Target) Export(n *graph.Node) (*Result, error) { return t.export(t, n) }

func (t *Target) result(schema *source.Value, plan reply.Plan, warnings []*source.Diagnostic) (*Result, error) {
	slices.SortFunc(warnings, func(a, b *source.Diagnostic) int {
		return cmp.Or(cmp.Compare(a.Pos.File, b.Pos.File), a.Pos.Line-b.Pos.Line, a.Pos.Column-b.Pos.Column, cmp.Compare(a.Message, b.Message))
	})
	warnings = slices.CompactFunc(warnings, func(a, b *source.Diagnostic) bool { return *a == *b })
	text, err := json.Marshal(append(reply.Plan{}, plan...))
	return &Result{t, schema, string(text), warnings}, err
}

func forModel(t *Target, n *graph.Node) (*Result, error) {
	s, root, err := shape(t, n)
	if err != nil {
		return nil, err
	}
	schema := write(t, root)
	if err := t.limits.check(t, schema); err != nil {
		return nil, err
	}
	return t.result(schema, planOf(t, root.form), s.warnings)
}

// carries reports whether the target enforces a rule.
func (t *Target) carries(r rule) bool {
	switch {
	case r.keyword == "minItems" && r.value.Text == "1":
		return true
	case !slices.Contains(t.keywords, r.keyword):
		return false
	case r.keyword == "format":
		return slices.Contains(t.formats, r.value.Text)
	case r.keyword == "pattern":
		return isSimple(r.node.String.Pattern)
	}
	return true
}

// isSimple reports whether the grammars that steer models can hold a pattern: no lookaround,
// backreference, word boundary, Unicode property, special group or long range.
func isSimple(p *pattern.Pattern) bool {
	const longestRange = 100
	tree, err := syntax.Parse(p.Source, syntax.Perl&^syntax.UnicodeGroups)
	if err != nil || p.Legacy || strings.Count(p.Source, "(?") != strings.Count(p.Source, "(?:") {
		return false
	}
	var hard func(*syntax.Regexp) bool
	hard = func(r *syntax.Regexp) bool {
		return r.Op == syntax.OpWordBoundary || r.Op == syntax.OpNoWordBoundary || max(r.Min, r.Max) > longestRange ||
			slices.ContainsFunc(r.Sub, hard)
	}
	return !hard(tree)
}
