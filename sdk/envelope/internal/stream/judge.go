package stream

import (
	"slices"

	"github.com/schemagen-go/schemagen/schemart/impl"
)

// watch is all the claims about one value. There is one for each schema, however many ways lead to it.
type watch struct {
	node *node
	// claims has each after those within it.
	claims   []*claim
	bySchema map[*impl.Schema]*claim
	// links has the claims that those about the parent rest on.
	links    []link
	isSecret bool
	// isMain tells the stream's own judge from one that only tries a variant.
	isMain bool
	// changed says that a claim has fallen since the last run.
	changed bool
}

// link says that a claim about an object or an array needs one about a child.
type link struct {
	outer, inner *claim
	isProperty   bool
}

// judge returns the task that watches a node, and the claim that it is valid.
func judge(n *node, s *impl.Schema, isMain bool) (task, *claim) {
	w := &watch{node: n, isMain: isMain}
	whole := w.claim(s)
	w.links = []link{{inner: whole}}
	return w.start(), whole
}

func (w *watch) claim(s *impl.Schema) *claim {
	if s == nil {
		return nil
	}
	if c := w.find(s); c != nil {
		return c
	}
	c := &claim{schema: s, matters: true}
	if l := s.Logic; l != nil {
		c.parts = w.claimAll(l.AllOf)
		for _, choice := range []choice{{"anyOf", w.claimAll(l.AnyOf)}, {"oneOf", w.claimAll(l.OneOf)}} {
			if choice.branches != nil {
				c.choices = append(c.choices, choice)
			}
		}
		c.condition, c.then, c.otherwise = w.claim(l.If), w.claim(l.Then), w.claim(l.Else)
	}
	w.isSecret = w.isSecret || s.Secret
	w.claims = append(w.claims, c)
	if w.bySchema == nil && len(w.claims) > fewMembers {
		w.bySchema = map[*impl.Schema]*claim{}
	}
	for i := len(w.bySchema); w.bySchema != nil && i < len(w.claims); i++ {
		w.bySchema[w.claims[i].schema] = w.claims[i]
	}
	return c
}

func (w *watch) claimAll(schemas []*impl.Schema) (claims []*claim) {
	for _, s := range schemas {
		claims = append(claims, w.claim(s))
	}
	return claims
}

func (w *watch) find(s *impl.Schema) *claim {
	if w.bySchema != nil {
		return w.bySchema[s]
	}
	if i := slices.IndexFunc(w.claims, func(c *claim) bool { return c.schema == s }); i >= 0 {
		return w.claims[i]
	}
	return nil
}

// check gives each claim that matters the fault that a rule finds, if any.
func (w *watch) check(rule func(*claim) *fault) {
	for _, c := range w.claims {
		if c.matters {
			w.refute(c, rule(c))
		}
	}
}

func (w *watch) refute(c *claim, f *fault) {
	if f != nil && c.fault == nil {
		c.fault, c.matters, w.changed = f, false, true
	}
}

// settle works out what follows from the faults so far.
func (w *watch) settle() {
	if !w.changed {
		return
	}
	for _, c := range w.claims {
		if c.fault == nil {
			c.fault = c.inherited()
		}
		if c.fault == nil {
			c.rounds++
		}
		c.matters, c.isListed = false, c.listsValues()
	}
	for _, l := range w.links {
		l.inner.matters = l.inner.fault == nil
	}
	for _, c := range slices.Backward(w.claims) {
		if c.matters && c.schema.Logic != nil {
			for _, inner := range c.within() {
				inner.matters = inner.fault == nil
			}
		}
	}
	w.changed = false
}

// start returns the task that follows the node. It ends early where no claim is left.
func (w *watch) start() task {
	n := w.node
	if w.isMain {
		n.watch = w
	}
	w.check(w.kindFault)
	w.changed = true
	w.settle()
	children := each(n, w.child)
	return func() bool {
		finished := n.complete
		switch {
		case n.kind == impl.Object || n.kind == impl.Array:
			finished = children()
			if finished {
				w.check(w.shortfall)
			} else if n.nextKey != "" {
				w.check(func(c *claim) *fault { return w.nameFault(c, n.nextKey, false) })
			}
		case n.complete:
			w.checkScalar()
		case n.kind == impl.String:
			w.check(w.prefixFault)
		}
		w.settle()
		if finished && w.isMain {
			n.watch = nil
		}
		return finished
	}
}

// checkScalar has the engine judge a complete scalar, in full.
func (w *watch) checkScalar() {
	for _, l := range w.links {
		s := l.inner.schema
		onlyNeedsKind := s.Const == nil && s.Enum == nil && s.String == nil && s.Logic == nil && w.node.kind != impl.Number
		if l.inner.matters && !onlyNeedsKind {
			w.refute(l.inner, w.engineFault(s, w.node.appendJSON(nil)))
		}
	}
}

// child returns the task that watches a member or an item, and passes its faults on.
func (w *watch) child(n *node) task {
	w.check(func(c *claim) *fault { return w.excess(c, n) })
	w.settle()
	inner := &watch{node: n, isSecret: w.isSecret, isMain: w.isMain}
	for _, c := range w.claims {
		if c.matters {
			inner.linkTo(c)
		}
	}
	follow := inner.start()
	return func() bool {
		finished := follow()
		isExact := finished && n.kind != impl.Object && n.kind != impl.Array
		for _, l := range inner.links {
			w.refute(l.outer, l.inner.fault)
			if isExact && l.isProperty {
				l.outer.settled++
				w.changed = w.changed || len(w.claims) > 1 // a condition may be certain now
			}
		}
		w.settle()
		return finished
	}
}

// linkTo adds the claims that one about the parent makes about this value.
func (w *watch) linkTo(outer *claim) {
	add := func(s *impl.Schema, isProperty bool) {
		if s != nil {
			w.links = append(w.links, link{outer, w.claim(s), isProperty})
		}
	}
	n, array, object := w.node, outer.schema.Array, outer.schema.Object
	switch {
	case n.parent.kind == impl.Array && array != nil && n.position < len(array.Prefix):
		add(array.Prefix[n.position], false)
	case n.parent.kind == impl.Array && array != nil:
		add(array.Items, false)
	case n.parent.kind == impl.Object && object != nil:
		listed := property(object, n.key)
		add(listed, true)
		isAdditional := listed == nil
		for _, p := range object.Patterns {
			matched, decided := p.Pattern.Matcher.Test(n.key)
			if matched {
				add(p.Schema, false)
			}
			isAdditional = isAdditional && decided && !matched
		}
		if isAdditional {
			add(object.Additional, false)
		}
	}
}

// isListed reports whether a string may yet turn out to be a value of an enum.
func (w *watch) isListed() bool {
	return slices.ContainsFunc(w.links, func(l link) bool { return l.inner.matters && l.inner.isListed })
}
