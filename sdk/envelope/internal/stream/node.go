package stream

import (
	"github.com/schemagen-go/schemagen/schemart/impl"
)

// node is a value of which more may be to come.
type node struct {
	// kind is impl.Number for any number.
	kind     impl.Kinds
	complete bool
	parent   *node
	key      string // of a member
	position int    // among the parent's children
	children []*node

	// text is the whole characters of a string so far, and length counts them. Of a complete number or literal it is
	// the JSON.
	text   string
	length int

	// nextKey is the start of a member's name that has no value yet.
	nextKey string
	// names finds the members of a large object.
	names map[string]bool
	// watch is the judge's, while the node is incomplete.
	watch *watch
}

// fewMembers is the number of members up to which a search beats a map.
const fewMembers = 16

func (n *node) has(key string) bool {
	if n.names != nil {
		return n.names[key]
	}
	return n.member(key) != nil
}

func (n *node) member(key string) *node {
	for _, child := range n.children {
		if child.key == key {
			return child
		}
	}
	return nil
}

func (n *node) add(key string, kind impl.Kinds) *node {
	child := &node{kind: kind, parent: n, key: key, position: len(n.children)}
	n.children = append(n.children, child)
	switch {
	case n.names != nil:
		n.names[key] = true
	case n.kind == impl.Object && len(n.children) > fewMembers:
		n.names = map[string]bool{}
		for _, member := range n.children {
			n.names[member.key] = true
		}
	}
	return child
}

// pointer leaves out the node at the top of a tree, which only holds the root.
func (n *node) pointer() string {
	switch {
	case n.parent.parent == nil:
		return ""
	case n.parent.kind == impl.Object:
		return n.parent.pointer() + impl.Member(n.key)
	}
	return n.parent.pointer() + impl.Item(n.position)
}

// appendJSON is for a complete node.
func (n *node) appendJSON(dst []byte) []byte {
	switch n.kind {
	case impl.String:
		return impl.AppendQuoted(dst, n.text)
	case impl.Array:
		return append(n.appendChildren(append(dst, '[')), ']')
	case impl.Object:
		return append(n.appendChildren(append(dst, '{')), '}')
	}
	return append(dst, n.text...)
}

func (n *node) appendChildren(dst []byte) []byte {
	for i, child := range n.children {
		if i > 0 {
			dst = append(dst, ',')
		}
		if n.kind == impl.Object {
			dst = append(impl.AppendQuoted(dst, child.key), ':')
		}
		dst = child.appendJSON(dst)
	}
	return dst
}

// task does what can be done so far, and reports whether it is finished. After that it is not run again.
type task func() (finished bool)

// never is the task for something that cannot be followed.
func never() bool { return false }

// each returns the task that starts one for each child of n, once that of the child before has finished.
func each(n *node, start func(child *node) task) task {
	var current task
	next := 0
	return func() bool {
		for ; next < len(n.children); next++ {
			if current == nil {
				current = start(n.children[next])
			}
			if !current() {
				return false
			}
			current = nil
		}
		return n.complete
	}
}

// later returns the task that asks start for one until it gets one, and then runs that.
func later(start func() task) task {
	var started task
	return func() bool {
		if started == nil {
			started = start()
		}
		return started != nil && started()
	}
}
