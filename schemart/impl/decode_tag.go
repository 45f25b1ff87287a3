package impl

// Tag returns the string that the next object has under a name, or "", without reading the object.
func (d *Decoder) Tag(name string) string {
	start := d.pos
	if !d.seek(name) || d.Kind() != String {
		return d.backTo(start, "")
	}
	return d.backTo(start, d.text())
}

// TagJSON is Tag for scalars of any kind, which it returns as Canonical does.
func (d *Decoder) TagJSON(name string) string {
	start := d.pos
	if !d.seek(name) {
		return d.backTo(start, "")
	}
	switch d.Kind() {
	case String:
		return d.backTo(start, string(AppendQuoted(nil, d.text())))
	case Number:
		var buf [32]byte
		return d.backTo(start, string(parseDecimal(string(d.Number())).appendCanonical(buf[:0])))
	case Boolean, Null:
		from := d.pos
		d.Any()
		return d.backTo(start, d.src[from:d.pos])
	default:
		return d.backTo(start, "")
	}
}

func (d *Decoder) backTo(to int, tag string) string {
	if !d.refused {
		d.pos = to
	}
	return tag
}

// seek moves to the value of the next object's member, if it has it.
func (d *Decoder) seek(name string) bool {
	// Nested unions whose tags come last would each step over all that they hold. So stepping has
	// a budget, after which an index pays.
	if d.hasReadTooMuch() {
		e, v := d.indexed()
		if e == nil || e.tokens[v].kind != Object || e.member(v, name) == 0 {
			return false
		}
		d.pos = int(e.tokens[e.member(v, name)].start)
		return true
	}
	start, depth, found := d.pos, d.depth, false
	for more := d.Object(); more; more = d.NextMember() {
		found = d.Key() == name
		if found {
			break
		}
		d.pos = skipValue(d.src, d.pos)
	}
	d.reread += d.reached() - start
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
			i = nextSpecial(s, i+1)
			if s[i] != '"' {
				end, _, ok := scanString(s, i)
				if !ok {
					return end
				}
				i = end
			}
			if depth == 0 {
				return i + 1
			}
		case '{', '[':
			depth++
		case '}', ']':
			if depth == 0 {
				return i
			}
			depth--
			if depth == 0 {
				return i + 1
			}
		case ',':
			if depth == 0 {
				return i
			}
		}
	}
}
