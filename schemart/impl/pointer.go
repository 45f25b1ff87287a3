package impl

import (
	"strconv"
	"strings"
)

// locator turns values into JSON pointers. Asked in document order, it visits each token once.
type locator struct {
	doc  *index
	path []pathStep
}

// pathStep is the child of a container that the locator is in: an item, or a member's key.
type pathStep struct {
	child    ref
	position int
}

// pointer returns the pointer of a value, or of the member whose key is v.
func (l *locator) pointer(v ref) string {
	tokens := l.doc.tokens
	b := make([]byte, 0, 128) // on the stack
	for depth, container := 0, ref(0); container < v; depth++ {
		if depth == len(l.path) || l.path[depth].child <= container || l.path[depth].child > v {
			l.path = append(l.path[:depth], pathStep{child: container + 1})
		}
		step, keyed := &l.path[depth], ref(0)
		if tokens[container].kind == Object {
			keyed = 1
		}
		for tokens[step.child+keyed].next <= v {
			step.child = tokens[step.child+keyed].next
			step.position++
		}
		b = append(b, '/')
		if keyed == 1 {
			b = append(b, escapeToken(l.doc.text(step.child))...)
		} else {
			b = strconv.AppendInt(b, int64(step.position), 10)
		}
		container = step.child + keyed
	}
	return string(b)
}

// openPointer returns the pointer of a key while the containers around its object are still open.
func (x *index) openPointer(key ref) string {
	for i := range x.tokens[:key] {
		if t := &x.tokens[i]; t.end == t.start {
			t.next = ref(len(x.tokens))
		}
	}
	where := locator{doc: x}
	return where.pointer(key)
}

// find returns the value that a pointer names, if there is one.
func (x *index) find(pointer string) (ref, bool) {
	v := ref(0)
	for _, name := range strings.Split(pointer, "/")[1:] {
		child := ref(0)
		switch x.tokens[v].kind {
		case Object:
			child = x.member(v, unescapeToken(name))
		case Array:
			position, err := strconv.Atoi(name)
			for n, item := range x.items(v) {
				if err == nil && n == position {
					child = item
					break
				}
			}
		}
		v = child
		if v == 0 {
			return 0, false
		}
	}
	return v, true
}

// escapeToken and unescapeToken follow RFC 6901, section 3.
func escapeToken(name string) string {
	if strings.IndexByte(name, '~') < 0 && strings.IndexByte(name, '/') < 0 {
		return name
	}
	return strings.ReplaceAll(strings.ReplaceAll(name, "~", "~0"), "/", "~1")
}

func unescapeToken(token string) string {
	return strings.ReplaceAll(strings.ReplaceAll(token, "~1", "/"), "~0", "~")
}
