package stress

import (
	"encoding/json"
	"errors"
	"math"
	"runtime"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/schemagen-go/schemagen/schemart"
)

// capped fails if f hangs or allocates more than it may. The time is no measure of speed: it only
// tells a hang, which for these inputs would last hours.
func capped(t *testing.T, maxBytes uint64, f func() error) error {
	t.Helper()
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	done := make(chan error, 1)
	go func() { done <- f() }()
	select {
	case err := <-done:
		runtime.ReadMemStats(&after)
		if used := after.TotalAlloc - before.TotalAlloc; used > maxBytes {
			t.Errorf("allocated %d bytes; the cap is %d", used, maxBytes)
		}
		return err
	case <-time.After(time.Minute):
		t.Fatal("no answer in a minute")
		return nil
	}
}

func TestHardDocuments(t *testing.T) {
	for _, c := range Cases() {
		t.Run(c.Name, func(t *testing.T) {
			data := c.Document(c.Size)
			err := capped(t, 4<<20+60*uint64(len(data)), func() error { return c.Parse(data) })
			if _, invalid := errors.AsType[*schemart.ValidationError](err); c.Valid && err != nil || !c.Valid && !invalid {
				t.Errorf("valid is %v, but got %.200v", c.Valid, err)
			}
		})
	}
}

func wantLimit(t *testing.T, err error, limit string) {
	t.Helper()
	if past, ok := errors.AsType[*schemart.LimitError](err); !ok || past.Limit != limit {
		t.Errorf("got %.200v, want the limit on %s", err, limit)
	}
}

func TestLimits(t *testing.T) {
	for _, c := range []struct {
		name, limit string
		parse       func([]byte) error
		data        []byte
	}{
		{"one level too deep", "nesting depth", verdict(ParseChain), Nested(`{"left":`, `{}`, `}`)(1024)},
		{"tagged unions", "nesting depth", verdict(ParseTagged), Nested(`{"next":`, `{"kind":"left"}`, `,"kind":"left"}`)(500_000)},
		{"untagged unions", "nesting depth", verdict(ParseUntagged), Nested(`{"next":`, `{}`, `}`)(500_000)},
		{"an extra member", "nesting depth", verdict(ParseChain), []byte(`{"x":` + strings.Repeat("[", 1_000_000))},
		{"digits", "number length", verdict(ParseOdd), []byte(strings.Repeat("1", 10_001))},
		{"exponent", "exponent digits", verdict(ParseOdd), []byte("1e1000000000000000")},
		{"backreferences", "pattern steps", verdict(ParseDoubled), []byte(`"` + strings.Repeat("a", 200) + `"`)},
	} {
		t.Run(c.name, func(t *testing.T) {
			wantLimit(t, capped(t, 64<<20, func() error { return c.parse(c.data) }), c.limit)
		})
	}
}

func TestDeepestDocumentMakesTheRoundTrip(t *testing.T) {
	data := Nested(`{"left":`, `{}`, `}`)(1023)
	v, err := ParseChain(data)
	if err != nil {
		t.Fatal(err)
	}
	if got, err := v.AppendJSON(nil); err != nil || string(got) != string(data) {
		t.Errorf("encoded %d bytes of %d: %v", len(got), len(data), err)
	}
	if err := v.Validate(); err != nil {
		t.Error(err)
	}
	wantLimit(t, Chain{Left: &v}.Validate(), "nesting depth")
}

func TestViolationsAreCapped(t *testing.T) {
	_, err := ParseCounts(repeated("{", `"key%d":null`, "}")(5000))
	invalid, ok := errors.AsType[*schemart.ValidationError](err)
	if !ok || len(invalid.Violations) != 1001 || invalid.Violations[1000].Keyword != "limit" {
		t.Errorf("got %.200v, want 1,000 violations and a note", err)
	}
}

type value interface {
	Validate() error
	AppendJSON([]byte) ([]byte, error)
}

func TestValuesThatContainThemselves(t *testing.T) {
	// Two ways round make a walk that only limits its depth take forever.
	chain := &Chain{}
	chain.Left, chain.Right = chain, chain
	members := map[string]any{}
	members["a"], members["b"] = members, members
	throughAny := &Chain{Extra: map[string]any{}}
	throughAny.Extra["a"], throughAny.Extra["b"] = throughAny, []*Chain{throughAny}
	sets := make(Sets, 2)
	sets[0].Sets, sets[1].Sets = sets, sets

	for name, v := range map[string]value{"pointers": chain, "maps": Chain{Extra: members}, "through any": throughAny, "slices": sets} {
		t.Run(name, func(t *testing.T) {
			wantLimit(t, capped(t, 64<<20, v.Validate), "nesting depth")
			wantLimit(t, capped(t, 64<<20, func() error { _, err := v.AppendJSON(nil); return err }), "nesting depth")
		})
	}
}

func TestValuesThatJSONCannotSay(t *testing.T) {
	for _, c := range []struct {
		value value
		want  string
	}{
		{Chain{Left: &Chain{Weight: new(math.NaN())}}, "/left/weight: must be a finite number; got NaN"},
		{Points{{}, {Y: new(math.Inf(1))}}, "/1/y: must be a finite number; got +Inf"},
		{Chain{Name: new("a\xffb")}, "/name: must be valid UTF-8"},
		{Counts{"a\xff": 1}, "must be valid UTF-8"},
		{Chain{Extra: map[string]any{"x": []string{"\xff"}}}, "/x: must be valid UTF-8"},
		{Chain{Extra: map[string]any{"x": json.Number("01")}}, "/x: must be a JSON number"},
		{Chain{Extra: map[string]any{"x": func() {}}}, "/x: cannot be encoded"},
		{Chain{Left: &Chain{Name: new("a"), Extra: map[string]any{"name": "b"}}}, "/left/name: is both a field and an extra member"},
		{Tagged{Left: &TaggedLeft{}, Right: &TaggedRight{}}, "must have exactly one variant set; got 2"},
		{Tagged{Left: &TaggedLeft{Next: &Tagged{}}}, "/next: must have exactly one variant set; got 0"},
	} {
		got, encodeErr := c.value.AppendJSON([]byte("prefix"))
		if string(got) != "prefix" {
			t.Errorf("%s: the buffer became %q", c.want, got)
		}
		for _, err := range []error{c.value.Validate(), encodeErr} {
			if _, ok := errors.AsType[*schemart.ValidationError](err); !ok || !strings.Contains(err.Error(), c.want) {
				t.Errorf("got %v, want %s", err, c.want)
			}
		}
	}
}

// Under the race detector, this shows that the pools and caches behind generated code are safe.
func TestConcurrentUse(t *testing.T) {
	shared, err := ParseUntagged(Nested(`{"next":`, `{}`, `,"note":"a\n","right":1}`)(20))
	if err != nil {
		t.Fatal(err)
	}
	var wg sync.WaitGroup
	for range 8 {
		wg.Go(func() {
			for _, c := range Cases() {
				if err := c.Parse(c.Document(30)); (err == nil) != c.Valid {
					t.Errorf("%s: %v", c.Name, err)
				}
			}
			if _, err := ParseClosed([]byte(`{"nxet":{}}`)); err == nil || !strings.Contains(err.Error(), `did you mean "next"`) {
				t.Errorf("got %v", err)
			}
			if err := shared.Validate(); err != nil {
				t.Error(err)
			}
		})
	}
	wg.Wait()
}
