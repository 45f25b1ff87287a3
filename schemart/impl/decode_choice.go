package impl

import "slices"

// indexed returns the engine and the next value's place in its index, or nil after refusing. An
// index serves all the values inside the one that it was made for, so no byte is indexed twice.
func (d *Decoder) indexed() (*engine, ref) {
	if d.refused {
		return nil, 0
	}
	if d.engine == nil {
		d.engine = newEngine()
	}
	e := d.engine
	if v, ok := e.at(d.pos); ok {
		return e, v
	}
	if e.forget(); e.readValue(d.src, d.pos, d.depth) != nil {
		d.Refuse()
		return nil, 0
	}
	return e, 0
}

// Verify has the engine check the next value, for what a decoder cannot decide in passing. s is
// all that the value must obey, so nothing inside it is verified again.
func (d *Decoder) Verify(s *Schema) {
	if d.pos >= d.trusted {
		d.Assert(d.Matches(s))
	}
}

// Matches reports whether the next value is valid under s, without reading it.
func (d *Decoder) Matches(s *Schema) bool {
	e, v := d.indexed()
	return e != nil && d.vouch(e, v, e.evaluate(s, v, nil))
}

func (d *Decoder) vouch(e *engine, v ref, valid bool) bool {
	if e.undecided {
		d.Refuse()
		return false
	}
	if valid {
		d.trusted = max(d.trusted, int(e.tokens[v].end))
	}
	return valid
}

// Match reports whether a member's name matches a pattern. If that cannot be decided, it refuses
// the document.
func (d *Decoder) Match(p *Pattern, name string) bool {
	matched, decided := p.Matcher.Test(name)
	d.Assert(decided)
	return matched
}

// Choice is a variant of a union that only validation can tell from the others.
type Choice struct {
	Schema  *Schema
	Members []string // that the variant declares, sorted
}

// ChooseAny returns the position of the choice that the next value is valid under, or -1. Of
// several, the one that declares most of the value's members wins, and then the first.
func (d *Decoder) ChooseAny(choices []Choice) int {
	e, v := d.indexed()
	if e == nil {
		return -1
	}
	best, most := -1, -1
	for i, c := range choices {
		declared := 0
		if e.tokens[v].kind == Object {
			for _, key := range e.members(v) {
				if declares(c.Members, e.text(key)) {
					declared++
				}
			}
		}
		if declared > most && e.evaluate(c.Schema, v, nil) {
			best, most = i, declared
		}
	}
	d.vouch(e, v, best >= 0)
	return best
}

func declares(members []string, name string) bool {
	if len(members) <= 12 {
		return slices.Contains(members, name)
	}
	_, found := slices.BinarySearch(members, name)
	return found
}

// ChooseOne returns the position of the only choice that the next value is valid under, or -1.
func (d *Decoder) ChooseOne(choices []Choice) int {
	e, v := d.indexed()
	if e == nil {
		return -1
	}
	chosen := -1
	for i, c := range choices {
		if e.evaluate(c.Schema, v, nil) {
			if chosen >= 0 {
				return -1
			}
			chosen = i
		}
	}
	d.vouch(e, v, chosen >= 0)
	return chosen
}

// Tag returns the string that the next object has under a name, or "", without reading the object.
func (d *Decoder) Tag(name string) string {
	start := d.pos
	if d.peeking = true; !d.seek(name) || d.Kind() != String {
		return d.rewind(start, "")
	}
	return d.rewind(start, d.String())
}

// TagJSON is Tag for scalars of any kind, which it returns as Canonical does.
func (d *Decoder) TagJSON(name string) string {
	start := d.pos
	if d.peeking = true; !d.seek(name) {
		return d.rewind(start, "")
	}
	switch d.Kind() {
	case String:
		return d.rewind(start, string(AppendQuoted(nil, d.String())))
	case Number:
		var buf [32]byte
		return d.rewind(start, string(parseDecimal(string(d.Number())).appendCanonical(buf[:0])))
	case Boolean, Null:
		from := d.pos
		d.Any()
		return d.rewind(start, d.src[from:d.pos])
	default:
		return d.rewind(start, "")
	}
}

func (d *Decoder) rewind(to int, tag string) string {
	if d.peeking = false; !d.refused {
		d.pos = to
	}
	return tag
}

// seek moves to the value of the next object's member, if it has it.
func (d *Decoder) seek(name string) bool {
	// Nested unions whose tags come last would each step over all that they hold. So stepping has
	// a budget, after which an index pays.
	if d.peeked > 4*len(d.src) {
		e, v := d.indexed()
		if e == nil || e.tokens[v].kind != Object || e.member(v, name) == 0 {
			return false
		}
		d.pos = int(e.tokens[e.member(v, name)].start)
		return true
	}
	start, depth, found := d.pos, d.depth, false
	for more := d.Object(); more; more = d.NextMember() {
		if found = d.Key() == name; found {
			break
		}
		d.pos = skipValue(d.src, d.pos)
	}
	d.peeked += d.pos - start
	d.depth = depth
	return found
}

// skipValue returns the end of the value at i. It checks nothing, since the value is read
// afterwards, but stays within the text whatever that holds.
func skipValue(s string, i int) int {
	for depth := 0; ; i++ {
		switch s[i] {
		case 0:
			return i
		case '"':
			end, _, ok := scanString(s, i+1)
			if !ok {
				return end
			}
			if i = end; depth == 0 {
				return i + 1
			}
		case '{', '[':
			depth++
		case '}', ']':
			if depth--; depth < 0 {
				return i
			} else if depth == 0 {
				return i + 1
			}
		case ',':
			if depth == 0 {
				return i
			}
		}
	}
}
