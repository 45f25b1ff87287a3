package ts

import (
	"strconv"
	"strings"
	"unicode"

	"github.com/schemagen-go/schemagen/gen/internal/input/source"
	"github.com/schemagen-go/schemagen/gen/internal/schema/graph"
	"github.com/schemagen-go/schemagen/schemart/impl"
)

// entry is a schema that has a function, and its name.
type entry struct {
	name   string
	schema *graph.Node
}

// plan is what the checks and the tables of one module need to know of its schemas. Bare references
// are skipped throughout.
type plan struct {
	nodes  map[*graph.Node]*facts
	labels map[string]int
}

// facts is what is known of one schema.
type facts struct {
	label string // what its functions are named after; made unique when first asked for
	named bool
	entry bool
	uses  int
	kinds graph.Kinds // no value of another kind is valid

	// remembered says that the check runs once per value. Every cycle has such a schema, and so
	// has every path on which shared schemas would multiply the work.
	remembered bool
	// remembers says that the schema is remembered, or reaches one that is.
	remembers bool
	// shallow says that no cycle leads to the schema, and no path as long as the limit on depth.
	shallow bool
	cost    int
	state   visitState
}

type visitState uint8

const (
	unvisited visitState = iota
	visiting
	visited
)

// rememberedCost is the number of schemas from which a look-up is cheaper than checking again.
const rememberedCost = 200

// maxDepth is the limit on nesting in json.ts.
const maxDepth = 1024

func newPlan(entries []entry) *plan {
	p := &plan{nodes: map[*graph.Node]*facts{}, labels: map[string]int{}}
	// A type has a better claim to its own schema than its aliases have.
	for _, aliases := range []bool{false, true} {
		for _, e := range entries {
			if n := e.schema.Referent(); p.nodes[n] == nil && (aliases || n == e.schema) {
				p.nodes[n] = &facts{label: e.name, entry: true}
				p.name(n)
			}
		}
	}
	counted := map[*graph.Node]bool{}
	for _, e := range entries {
		p.count(e.schema.Referent(), counted)
	}
	for _, e := range entries {
		p.weigh(e.schema.Referent())
	}
	p.markShallow()
	return p
}

// markShallow takes each schema after all that use it, and so never gets past a cycle.
func (p *plan) markShallow() {
	var ready []*graph.Node
	for n, f := range p.nodes {
		if f.uses == 0 {
			ready = append(ready, n)
		}
	}
	arrivals := map[*graph.Node]int{}
	for range maxDepth {
		var next []*graph.Node
		for _, n := range ready {
			p.nodes[n].shallow = true
			for _, child := range n.Children() {
				child = child.Referent()
				if arrivals[child]++; arrivals[child] == p.nodes[child].uses {
					next = append(next, child)
				}
			}
		}
		ready = next
	}
}

func (p *plan) of(n *graph.Node) *facts { return p.nodes[n.Referent()] }

// name returns the label of a schema, which no other has.
func (p *plan) name(n *graph.Node) string {
	f := p.of(n)
	if !f.named {
		f.named = true
		if p.labels[f.label]++; p.labels[f.label] > 1 {
			f.label += "$" + strconv.Itoa(p.labels[f.label])
		}
	}
	return f.label
}

// count labels the schemas below n by their paths, and counts their uses.
func (p *plan) count(n *graph.Node, counted map[*graph.Node]bool) {
	if counted[n] {
		return
	}
	counted[n] = true
	const longest = 60
	parent, _, _ := strings.Cut(p.nodes[n].label, "$")
	for _, child := range n.Children() {
		target := child.Referent()
		if p.nodes[target] == nil {
			label := parent
			if target.IsDefinition {
				label = word(target.Definition)
			} else if len(label) < longest {
				label += "_" + word(child.Pointer[strings.LastIndexByte(child.Pointer, '/')+1:])
			}
			p.nodes[target] = &facts{label: strings.TrimSuffix(label, "_")}
		}
		p.nodes[target].uses++
		p.count(target, counted)
	}
}

// word keeps the ASCII letters and digits of a text, and a few of them only.
func word(text string) string {
	text = strings.Map(func(r rune) rune {
		if r > unicode.MaxASCII || !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '_' {
			return -1
		}
		return r
	}, text)
	return text[:min(len(text), 40)]
}

func (p *plan) weigh(n *graph.Node) {
	f := p.nodes[n]
	if f.state == visiting {
		f.remembered, f.remembers = true, true
	}
	if f.state != unvisited {
		return
	}
	f.state, f.cost = visiting, 1
	for _, child := range n.Children() {
		p.weigh(child.Referent())
		inner := p.of(child)
		f.remembers = f.remembers || inner.remembers
		if inner.remembered {
			f.cost++
		} else {
			f.cost += inner.cost
		}
	}
	if f.uses > 1 && f.cost > rememberedCost {
		f.remembered, f.remembers = true, true
	}
	f.state = visited
}

// kinds returns the kinds of value that a schema may accept.
func (p *plan) kinds(n *graph.Node) graph.Kinds {
	const settled = 1 << 7 // above every kind
	n = n.Referent()
	f := p.nodes[n]
	if f.kinds == 0 {
		kinds := ownKinds(n)
		for _, part := range n.Parts() {
			kinds &= p.kinds(part)
		}
		for _, branches := range [][]*graph.Node{n.AnyOf, n.OneOf} {
			var some graph.Kinds
			for _, branch := range branches {
				some |= p.kinds(branch)
			}
			if len(branches) > 0 {
				kinds &= some
			}
		}
		f.kinds = kinds | settled
	}
	return f.kinds &^ settled
}

// ownKinds is what type, const and enum admit.
func ownKinds(n *graph.Node) graph.Kinds {
	kinds := impl.AnyKind
	if n.Never {
		return 0
	}
	if n.Types != 0 {
		kinds = n.Types
	}
	if values := listed(n); values != nil {
		var among graph.Kinds
		for _, v := range values {
			among |= kindsOf[v.Kind]
		}
		kinds &= among
	}
	return kinds
}

var kindsOf = [...]graph.Kinds{
	source.Null: impl.Null, source.Bool: impl.Boolean, source.Number: impl.Number,
	source.String: impl.String, source.Array: impl.Array, source.Object: impl.Object,
}

// listed returns the values of const or enum, or nil.
func listed(n *graph.Node) []*source.Value {
	if n.Const != nil {
		return []*source.Value{n.Const}
	}
	return n.Enum
}
