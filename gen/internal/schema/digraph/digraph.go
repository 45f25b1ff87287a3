// Package digraph walks directed graphs: schemas, types, or anything else with edges.
//
// A graph is given as some nodes to start from, and a function that returns a node's successors. Every
// function here visits each node once, keeps to the order of the edges, and changes nothing. None of them
// recurses, since a chain of references may be of any length.
//
// With the edges a→b, a→c, b→d and c→d, and starting from a:
//
//	PreOrder      a b d c
//	PostOrder     d b c a
//	BreadthFirst  a b c d
package digraph

import "slices"

// PreOrder returns the nodes that can be reached, depth first, each before its successors.
func PreOrder[N comparable](from []N, next func(N) []N) []N {
	var order []N
	depthFirst(from, next, visitor[N]{enter: func(n N) { order = append(order, n) }})
	return order
}

// PostOrder returns the nodes that can be reached, depth first, each after its successors.
func PostOrder[N comparable](from []N, next func(N) []N) []N {
	var order []N
	depthFirst(from, next, visitor[N]{leave: func(n N, _ []N) { order = append(order, n) }})
	return order
}

// BreadthFirst returns the nodes that can be reached, the nearest first.
func BreadthFirst[N comparable](from []N, next func(N) []N) []N {
	var order []N
	seen := map[N]bool{}
	add := func(nodes []N) {
		for _, n := range nodes {
			if !seen[n] {
				seen[n] = true
				order = append(order, n)
			}
		}
	}
	add(from)
	for i := 0; i < len(order); i++ {
		add(next(order[i]))
	}
	return order
}

// LeadingTo returns the set of nodes that can be reached, and that are a target or lead to one.
func LeadingTo[N comparable](from []N, next func(N) []N, isTarget func(N) bool) map[N]bool {
	var targets []N
	predecessors := map[N][]N{}
	for _, n := range BreadthFirst(from, next) {
		if isTarget(n) {
			targets = append(targets, n)
		}
		for _, successor := range next(n) {
			predecessors[successor] = append(predecessors[successor], n)
		}
	}
	leading := map[N]bool{}
	for _, n := range BreadthFirst(targets, func(n N) []N { return predecessors[n] }) {
		leading[n] = true
	}
	return leading
}

// Cycles returns the sets of nodes that all lead to each other: the strongly connected components that
// have a cycle. Each set comes after those that it leads to. This is Tarjan's algorithm.
func Cycles[N comparable](from []N, next func(N) []N) [][]N {
	var cycles [][]N
	var open []N          // the nodes whose component is not complete yet
	height := map[N]int{} // of each node in open
	low := map[N]int{}    // for each node in open, the lowest height that it leads to
	enter := func(n N) {
		height[n] = len(open)
		low[n] = len(open)
		open = append(open, n)
	}
	leave := func(n N, successors []N) {
		for _, successor := range successors {
			if reached, isOpen := low[successor]; isOpen {
				low[n] = min(low[n], reached)
			}
		}
		if low[n] < height[n] {
			return // it belongs to the component of an earlier node
		}
		component := open[height[n]:]
		open = open[:height[n]]
		if len(component) > 1 || slices.Contains(successors, n) {
			cycles = append(cycles, slices.Clone(component))
		}
		for _, member := range component {
			delete(low, member)
		}
	}
	depthFirst(from, next, visitor[N]{enter, leave})
	return cycles
}

// visitor hears of a node before and after its successors. Either function may be nil.
type visitor[N any] struct {
	enter func(n N)
	leave func(n N, successors []N)
}

func depthFirst[N comparable](from []N, next func(N) []N, v visitor[N]) {
	type frame struct {
		node       N
		successors []N
		done       int
	}
	seen := map[N]bool{}
	// The first frame stands for no node, and only leads to the starts.
	stack := []frame{{successors: from}}
	for len(stack) > 0 {
		top := &stack[len(stack)-1]
		if top.done == len(top.successors) {
			if v.leave != nil && len(stack) > 1 {
				v.leave(top.node, top.successors)
			}
			stack = stack[:len(stack)-1]
			continue
		}
		n := top.successors[top.done]
		top.done++
		if seen[n] {
			continue
		}
		seen[n] = true
		if v.enter != nil {
			v.enter(n)
		}
		stack = append(stack, frame{node: n, successors: next(n)})
	}
}
