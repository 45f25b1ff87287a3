package compat

import (
	"github.com/schemagen-go/schemagen/gen/internal/input/source"
	"github.com/schemagen-go/schemagen/gen/internal/schema/graph"
	"github.com/schemagen-go/schemagen/schemart/impl"
)

// deepestBulk is how far down a document is given the part that makes it long.
const deepestBulk = 4

// bodyLimit compares x-maxRequestBodyBytes. White space can make any document too long, but would
// not survive in a report, so a witness has to be long in its compact form.
func (w *walk) bodyLimit(root *place) {
	from, to := w.pair.from.MaxBodyBytes, w.pair.to.MaxBodyBytes
	lowered := to != 0 && (from == 0 || to < from)
	if !lowered || w.ask(root.given).empty {
		return
	}
	f := finding{rule: ruleBodyLimit, node: w.pair.to, keyword: "x-maxRequestBodyBytes", demand: "have at most " + counted(to, "byte")}
	for _, k := range []graph.Kinds{impl.String, impl.Array, impl.Object} {
		for depth := 0; depth <= deepestBulk && f.witness == nil; depth++ {
			f.witness = w.longDocument(root.given, k, depth, to+1)
		}
	}
	w.report(&place{near: root.near, nodes: []*graph.Node{w.pair.from}}, f)
}

// longDocument makes a valid document that has the given number of bytes, or a few more. Its bulk is one
// value of kind k at a depth. Each try shows how many bytes a character, item or member adds, and the
// next try corrects the size by that.
func (w *walk) longDocument(valid *term, k graph.Kinds, depth, bytes int) *source.Value {
	var best *source.Value
	size, lastSize, lastLength := min(bytes, longString+1)/2, 0, 0
	for range 5 {
		long := w.size(k, size)
		for range depth {
			long = w.or(w.some(w.top, long), w.count(0, 1, long))
		}
		v := w.ask(valid, long).value
		if v == nil {
			break
		}
		length := len(v.JSON())
		if length >= bytes && (best == nil || length < len(best.JSON())) {
			best = v
		}
		unit := max(1, (length-lastLength)/max(1, size-lastSize))
		if size < lastSize {
			unit = max(1, (lastLength-length)/(lastSize-size))
		}
		if length >= bytes && length < bytes+unit {
			break
		}
		lastSize, lastLength = size, length
		size = max(1, size+(bytes-length+unit-1)/unit)
	}
	return best
}
