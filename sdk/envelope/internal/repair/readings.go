package repair

import (
	"slices"
	"strings"

	"github.com/schemagen-go/schemagen/schemart/impl"
)

// Whether a reading is valid is not asked here.

// conversions returns what a string may stand for: a listed value, a number, a boolean, or the JSON that it holds.
func conversions(d *Draft, asked *demands) (readings []*Draft) {
	if d.kind != impl.String {
		return nil
	}
	for _, word := range asked.words.of(d.text) {
		readings = append(readings, stringOf(word, d.fixes.with("enum")))
	}
	if asked.kinds&impl.Number != 0 && isExactNumber(d.text, asked.kinds) {
		readings = append(readings, &Draft{kind: impl.Number, json: d.text, fixes: d.fixes.with("number")})
	}
	if lower := strings.ToLower(d.text); asked.kinds&impl.Boolean != 0 && (lower == "true" || lower == "false") {
		readings = append(readings, &Draft{kind: impl.Boolean, json: lower, fixes: d.fixes.with("boolean")})
	}
	if asked.kinds == impl.AnyKind {
		return readings
	}
	if inner := decodedTwice(d); inner != nil && asked.admits(inner) {
		readings = append(readings, inner)
	}
	return readings
}

// isExactNumber tells a JSON number that a float64 holds without rounding, or an int64 where only integers are asked for.
func isExactNumber(text string, kinds impl.Kinds) bool {
	if !numberLiteral.MatchString(text) || impl.Validate(&impl.Schema{}, []byte(text)) != nil {
		return false
	}
	_, fitsFloat := impl.ExactFloat(text)
	_, fitsInt := impl.ExactInt(text)
	return fitsFloat || (fitsInt && kinds&impl.Fraction == 0)
}

// decodedTwice returns the object or the array that a string holds, however often that was encoded, or nil.
func decodedTwice(d *Draft) *Draft {
	inner := d
	for range 3 {
		// A string that is not sound Unicode has no exact text.
		if inner.kind != impl.String || !isSound(inner) {
			return nil
		}
		inner = Read(inner.text)
		if inner == nil {
			return nil
		}
		if inner.isContainer() {
			return inner.with(d.fixes...).with("encoding")
		}
	}
	return nil
}

// isSound reports whether decoding a string has put no U+FFFD in place of a fault.
func isSound(d *Draft) bool {
	return !strings.Contains(d.text, "\uFFFD") || impl.Validate(&impl.Schema{}, []byte(d.json)) == nil
}

// admits reports whether a value is of a kind that is asked for. A fraction in place of an integer is only a wrong number.
func (asked *demands) admits(d *Draft) bool { return asked.kinds&d.kind != 0 }

// mayBeItem reports whether a value may be the one item of the list that was asked for.
func mayBeItem(d *Draft, asked *demands) bool {
	// An empty value may as well mean an empty list.
	isEmpty := d.kind == impl.Null || d.json == `""` || (d.isContainer() && len(d.entries) == 0)
	if isEmpty || asked.kinds&impl.Array == 0 {
		return false
	}
	if d.kind == impl.Array {
		return slices.ContainsFunc(asked.possible, holdsLists)
	}
	return !asked.admits(d) && !setsOutAsList(d)
}

func holdsLists(s *impl.Schema) bool {
	items := arrayOf(s).Items
	return items != nil && demandsOf(items).kinds&^impl.Null == impl.Array
}

// setsOutAsList tells a string that holds a list, even a broken one, from one like "[WIP] a title".
func setsOutAsList(d *Draft) bool {
	start := skipSpace(d.text, 0)
	if isAt(d.text, start, "[") && isAt(d.text, skipSpace(d.text, start+1), Quotes+"{[") {
		return true
	}
	inner := decodedTwice(d)
	return inner != nil && inner.kind == impl.Array
}

func listOf(item *Draft) *Draft {
	return &Draft{kind: impl.Array, entries: []entry{{value: item}}, fixes: fixes{"list"}}
}
