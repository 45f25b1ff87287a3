package harness

import (
	"encoding/json"
	"fmt"
	"reflect"
	"slices"
)

// compare notes where the generated code, the engine or the oracle differs from a document's verdict. Where
// MayBeRange applies, it changes Want to Range.
func compare(c *Case) {
	if len(c.Documents) == 0 {
		return
	}
	engine, err := Engine(c.schema(), c.Config.Dialect)
	if err != nil {
		c.Faults = append(c.Faults, "engine: "+err.Error())
		return
	}
	var oracle Validator
	if slices.ContainsFunc(c.Documents, func(d *Document) bool { return !d.NotOracle }) {
		oracle, err = Oracle(c.schema(), c.Config.Dialect)
		if err != nil {
			c.Faults = append(c.Faults, "oracle: "+err.Error())
			return
		}
	}
	for _, d := range c.Documents {
		// Only Go's types have a range. To all the others, such a document is valid.
		want := d.Want
		if want == Range {
			want = Valid
		}
		mayBeRange := d.MayBeRange && want == Valid && !c.Config.ExactNumbers
		if mayBeRange && d.Go != nil && d.Go.Verdict == Range {
			d.Want = Range
		}
		d.expect("Go", d.Go, d.Want)
		if !d.NotTS {
			d.expect("TypeScript", d.TS, want)
			d.compareReadings()
			sameVerdict := d.Go != nil && d.TS != nil && d.Go.Verdict == d.TS.Verdict
			if sameVerdict && !slices.Equal(places(d.Go), places(d.TS)) {
				d.Faults = append(d.Faults, fmt.Sprintf("Go reports %q, but TypeScript %q", places(d.Go), places(d.TS)))
			}
			if sameVerdict {
				d.compareFilled(engine)
			}
		}
		if d.Go == nil || !slices.ContainsFunc(d.Go.Violations, Violation.IsBodyLimit) {
			d.expect("engine", engine(d.Text), want)
		}
		if !d.NotOracle && (want == Valid || want == Invalid) {
			d.expect("oracle", oracle(d.Text), want)
		}
	}
}

// compareFilled holds the two languages to one result of filling in defaults, which is valid and keeps all that was given.
func (d *Document) compareFilled(engine Validator) {
	if d.Go.Filled == Range {
		return // a default does not fit its Go type
	}
	fromGo, fromTS := decoded([]byte(d.Go.FilledText)), decoded([]byte(d.TS.FilledText))
	switch {
	case d.Go.Filled != d.TS.Filled || !reflect.DeepEqual(fromGo, fromTS):
		d.Faults = append(d.Faults, fmt.Sprintf("with defaults, Go gives %s %s, but TypeScript %s %s", d.Go.Filled, d.Go.FilledText, d.TS.Filled, d.TS.FilledText))
	case d.Go.Filled != Valid:
	case engine([]byte(d.Go.FilledText)).Verdict != Valid || !extends(fromGo, decoded(d.Text)):
		d.Faults = append(d.Faults, "defaults spoil the document: "+d.Go.FilledText)
	}
}

// decoded returns nil for what is not JSON.
func decoded(text []byte) (value any) {
	if json.Unmarshal(text, &value) != nil {
		return nil
	}
	return value
}

// extends reports whether two values differ only by members that the first has more.
func extends(filled, given any) bool {
	switch given := given.(type) {
	case map[string]any:
		members, isObject := filled.(map[string]any)
		for name, value := range given {
			if kept, isPresent := members[name]; !isPresent || !extends(kept, value) {
				return false
			}
		}
		return isObject
	case []any:
		items, isArray := filled.([]any)
		return isArray && slices.EqualFunc(items, given, extends)
	default:
		return filled == given
	}
}

func (d *Document) expect(who string, got *Outcome, want Verdict) {
	if got == nil {
		return
	}
	if got.Verdict != want {
		d.Faults = append(d.Faults, fmt.Sprintf("%s: got %s, want %s %s %q", who, got.Verdict, want, got.Error, places(got)))
	}
	for _, fault := range got.Faults {
		d.Faults = append(d.Faults, who+": "+fault)
	}
}

// places lists the pointers and keywords. They are sorted, since JavaScript moves members whose names
// are numbers to the front.
func places(o *Outcome) []string {
	var all []string
	for _, v := range o.Violations {
		all = append(all, v.Pointer+" "+v.Keyword)
	}
	slices.Sort(all)
	return all
}

// AllFaults returns the faults of the case and of its documents.
func (c *Case) AllFaults() []string {
	all := slices.Clone(c.Faults)
	for _, d := range c.Documents {
		for _, fault := range d.Faults {
			all = append(all, fmt.Sprintf("%.400s\n\t%s", d.Text, fault))
		}
	}
	return all
}
