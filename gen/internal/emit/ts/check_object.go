package ts

import (
	"github.com/schemagen-go/schemagen/gen/internal/types/checks"
)

const (
	// fewMembers is how many members are looked up faster than an object is gone through.
	fewMembers = 8
	// earlyNames is how many required members a branch of a union looks for before all else.
	earlyNames = 2
)

// isObject says that s is an object, given that it is then held to a guard. The test is spelled out where it
// can be, since V8 learns the shapes that each place in the code sees, and a helper sees them all.
func (w *checkWriter) isObject(o *checks.ObjectGuard, s subject) condition {
	// No Date or Map has members of its own, so required ones keep those out.
	isPlain := always
	if s.depth != known && len(o.Required()) == 0 {
		isPlain = or(compare(s.code+".constructor", "===", "Object"), call("guard.isRecord", s.code))
	}
	if s.depth != uncounted {
		return and(call("guard.isKeyed", s.code, s.depth), isPlain)
	}
	if isPlain == always {
		isPlain = call(w.isArray(), s.code).not()
	}
	return and(compare("typeof "+s.code, "===", `"object"`), compare(s.code, "!==", "null"), isPlain)
}

// object checks s, which is an object.
func (w *checkWriter) object(o *checks.ObjectGuard, s subject) block {
	members := s
	if s.depth == uncounted {
		members.code = "members"
	}
	var b block
	switch {
	case prefersLookUps(o, s):
		b.add(w.lookUps(o, members))
	case s.depth == uncounted && o.IsClosed() && len(o.Listed) > 0 && len(o.Listed) <= fewMembers:
		b.add(w.failEarly(o, members))
		b.add(w.record(o, members))
	default:
		b.add(w.failEarly(o, members))
		b.add(w.loop(o, members))
	}
	for _, t := range o.Whole {
		b.require(w.condition(t, members.again()))
	}
	return b.declaring("members", s.code+" as guard.Members")
}

func prefersLookUps(o *checks.ObjectGuard, s subject) bool {
	if !o.OnlyListed() || len(o.Listed) > fewMembers {
		return false
	}
	return s.depth == known || o.SkipsUnlisted
}

// read is the code for a member of s, which may be an inherited one.
func read(s subject, name string) string {
	if inherited[name] || name == "__proto__" {
		return call("guard.member", s.code, quote(name)).holds
	}
	return s.code + "[" + quote(name) + "]"
}

// peek is read, in a form that keeps the compiler from narrowing the member.
func peek(s subject, name string) string {
	s.code = "(" + s.code + " as guard.Members)"
	return read(s, name)
}

func owns(s subject, name string) condition { return call("Object.hasOwn", s.code, quote(name)) }

// ownsFound is owns for a member that has just been found. It first asks whether there is anything to inherit
// the member from, which V8 answers without a call.
func ownsFound(s subject, name string) condition {
	hasPlainPrototype := compare(s.code+"[guard.proto]", "===", "Object.prototype")
	isInPrototype := quote(name) + " in Object.prototype"
	isFree := condition{holds: "!(" + isInPrototype + ")", fails: isInPrototype}
	return or(and(hasPlainPrototype, isFree), owns(s, name))
}

func has(s subject, name string) condition {
	return and(compare(peek(s, name), "!==", "undefined"), owns(s, name))
}

func hasEach(o *checks.ObjectGuard, s subject) []condition {
	terms := []condition{s.isJSON()}
	for _, m := range o.Required() {
		terms = append(terms, has(s, m.Name))
	}
	return terms
}

// failEarly refuses an object by a constant member, or by the lack of a required one, which is how most
// branches of a union fail. The member is checked again with the others.
func (w *checkWriter) failEarly(o *checks.ObjectGuard, s subject) block {
	var b block
	required := o.Required()
	if !o.IsBranch || len(required) == 0 {
		return nil
	}
	for _, m := range required {
		if tags := w.guards.Tags(m.Test); len(tags) == 1 {
			b.require(compare(peek(s, m.Name), "===", quote(tags[0])))
			return b
		}
	}
	for _, m := range required[:min(len(required), earlyNames)] {
		b.require(compare(peek(s, m.Name), "!==", "undefined"))
	}
	return b
}

// lookUps checks the listed members by name. It asks whether one is inherited only where that would change
// the verdict.
func (w *checkWriter) lookUps(o *checks.ObjectGuard, s subject) block {
	var b block
	for i, m := range o.Listed {
		v := "member"
		if len(o.Listed) > 1 {
			v = numbered(v, i+1)
		}
		present, valid := compare(v, "!==", "undefined"), w.condition(m.Test, s.inner(v))
		var check block
		switch {
		case !m.Required:
			check.require(or(present.not(), valid, owns(s, m.Name).not()))
		case s.skims:
			check.require(and(present, ownsFound(s, m.Name), valid))
		default:
			check.require(and(present, valid, owns(s, m.Name)))
		}
		b.add(check.declaring(v, read(s, m.Name)))
	}
	return b
}

// record checks a small closed object, where calls and loads are most of the cost. So it calls no
// helper, which V8 would check to be the same function each time, and it loads members by their
// names, which is faster than by the loop's key.
func (w *checkWriter) record(o *checks.ObjectGuard, s subject) block {
	var each, cases block
	for _, m := range o.Listed {
		var check block
		valid := w.condition(m.Test, s.inner("member"))
		if m.Required {
			check.require(valid)
			check.line("required++;")
		} else {
			check.require(or(compare("member", "===", "undefined"), valid))
		}
		check.line("break;")
		cases.nest("case "+quote(m.Name)+":", check.declaring("member", s.code+"["+quote(m.Name)+"]"))
	}
	cases.line("default:")
	cases.indent(block{"if (" + s.code + "[key] !== undefined) return false;"})
	each.when(ownsKey(s).not(), "continue;")
	each.nest("switch (key)", cases)
	return eachKey(o, s, each)
}

// ownsKey says that a loop's key is not inherited. V8 drops the test in just this form.
func ownsKey(s subject) condition { return call("Object.prototype.hasOwnProperty.call", s.code, "key") }

// eachKey prints a loop around statements that count the required members, and the size if it is bounded.
func eachKey(o *checks.ObjectGuard, s subject, each block) block {
	var b block
	required := len(o.Required())
	if required > 0 {
		b.line("let required = 0;")
	}
	if len(o.Sizes) > 0 {
		b.line("let size = 0;")
	}
	b.nest("for (const key in "+s.code+")", each)
	if required > 0 {
		b.require(compare("required", "===", required))
	}
	for _, size := range o.Sizes {
		b.require(compare("size", string(size.Operator), size.N))
	}
	return b
}
