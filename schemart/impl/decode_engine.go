package impl

// indexed returns the engine and the next value's place in its index, or nil after refusing.
func (d *Decoder) indexed() (*engine, ref) { return d.indexedAt(d.pos, d.depth) }

// indexedAt is indexed for any value. An index serves all the values inside the one that it was made for.
// Values are also asked for from the inside out, so after a while the whole document is indexed, once.
func (d *Decoder) indexedAt(start, depth int) (*engine, ref) {
	if d.refused {
		return nil, 0
	}
	if d.engine == nil {
		d.engine = newEngine()
	}
	e := d.engine
	if v, ok := e.at(start); ok {
		return e, v
	}
	from := start
	if d.indexedBytes > 2*len(d.src) {
		from, depth = skipSpace(d.src, 0), 0
	}
	e.forget()
	if e.readValue(d.src, from, depth) != nil {
		d.giveUp()
		return nil, 0
	}
	d.indexedBytes += int(e.tokens[0].end) - from
	v, ok := e.at(start)
	if !ok {
		d.giveUp()
		return nil, 0
	}
	return e, v
}

// verdict passes on what the engine has found, unless a pattern ran out of steps on the way.
func (d *Decoder) verdict(valid bool) bool {
	if d.engine.undecided {
		d.giveUp()
		return false
	}
	return valid
}

// accepts reports whether the next value is valid under s, without reading it.
func (d *Decoder) accepts(s *Schema) bool {
	e, v := d.indexed()
	return e != nil && d.verdict(e.evaluate(s, v, nil))
}

// Verify has the engine check the next value, which the decoder will not look into. s is all that the
// value must obey, so nothing inside it is verified again.
func (d *Decoder) Verify(s *Schema) {
	if d.pos >= d.trusted {
		d.Assert(d.Matches(s))
	}
}

// Matches is Verify as a question.
func (d *Decoder) Matches(s *Schema) bool { return d.accepts(s) && d.vouch() }

// vouch notes that the engine has accepted the next value, and returns true.
func (d *Decoder) vouch() bool {
	v, _ := d.engine.at(d.pos)
	d.trusted = max(d.trusted, int(d.engine.tokens[v].end))
	return true
}

// Match reports whether a member's name matches a pattern. If that cannot be decided, it refuses
// the document.
func (d *Decoder) Match(p *Pattern, name string) bool {
	matched, decided := p.Matcher.Test(name)
	if !decided {
		d.giveUp()
	}
	return matched
}

// Keywords selects a part of a schema.
type Keywords uint8

// The parts that the engine can evaluate on their own.
const (
	AllKeywords Keywords = iota
	AnyOf
	OneOf
	Not
	IfThenElse
	UniqueItems
	Contains
	UniqueKeys
)

// Mark is a value that generated rules are about, and the way to the engine where they cannot tell.
type Mark struct {
	decoder      *Decoder
	start, depth int
	checker      *Checker // in place of the decoder
}

// Mark returns the next value, which is about to be read.
func (d *Decoder) Mark() Mark { return Mark{decoder: d, start: d.pos, depth: d.depth} }

// Confirms has the engine hold the value to a part of a schema. A checker has no text to show to the
// engine, so it notes the doubt and goes on.
func (m Mark) Confirms(s *Schema, part Keywords) bool {
	if m.checker != nil {
		return m.checker.Doubt()
	}
	d := m.decoder
	if part == UniqueItems && d.looksUnique(m.start) {
		return true
	}
	e, v := d.indexedAt(m.start, m.depth)
	return e != nil && d.verdict(e.evaluatePart(s.target(), part, v))
}

func (e *engine) evaluatePart(s *Schema, part Keywords, v ref) bool {
	isArray := e.tokens[v].kind == Array
	switch part {
	case AnyOf:
		return e.anyOf(s, v, nil)
	case OneOf:
		return e.oneOf(s, v, nil)
	case Not:
		return !e.test(s.Logic.Not, v, nil)
	case IfThenElse:
		branch := s.Logic.Else
		if e.test(s.Logic.If, v, nil) {
			branch = s.Logic.Then
		}
		return branch == nil || e.evaluate(branch, v, nil)
	case UniqueItems:
		if !isArray {
			return true
		}
		_, _, found := e.firstRepeat(v)
		return !found
	case UniqueKeys:
		return !isArray || e.uniqueKeys(s, v)
	case Contains:
		return !isArray || e.contains(s, v, nil)
	default:
		return e.evaluate(s, v, nil)
	}
}
