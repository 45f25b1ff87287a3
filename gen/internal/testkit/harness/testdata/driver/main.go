// The driver runs documents through every entry point of the generated Go. It is built in the scratch
// module, beside a file that lists the cases, and reads jobs and writes outcomes as package harness
// declares them.
package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"log"
	"math/rand/v2"
	"os"
	"reflect"
	"runtime/debug"
	"strings"

	"example.com/golden/schemart"
	"github.com/schemagen-go/schemagen/sdk/envelope"
)

type job struct {
	Case      string
	Text      []byte
	Mutations int
}

type outcome struct {
	Verdict    string
	Violations []schemart.Violation
	Error      string
	Getters    []string
	Replies    map[string]string
	Filled     string
	FilledText string
	Readings   map[string]reading
	Faults     []string
}

// value is a pointer to a root.
type value interface {
	Validate() error
	AppendJSON([]byte) ([]byte, error)
}

type parser func([]byte) (value, error)

// entry is the ways into one case.
type entry struct {
	parse     parser
	load      parser
	newStream func() stream
	wrappers  []wrapper
	lenient   map[string]lenientReader
}

func entryOf[T envelope.Document, P envelope.Pointer[T]](parse func([]byte) (T, error), wrappers ...wrapper) entry {
	return entry{
		wrappers: wrappers,
		lenient:  lenientReaders[T, P](),
		parse: func(data []byte) (value, error) {
			v, err := parse(data)
			return any(&v).(value), err
		},
		load: func(data []byte) (value, error) {
			v, err := schemart.Load[T, P](schemart.Layer{Data: data})
			return any(&v).(value), err
		},
		newStream: func() stream { return streamOf[T]{envelope.NewStream[T, P](envelope.MaxBytes(1 << 30))} },
	}
}

func main() {
	var jobs []job
	if err := json.NewDecoder(os.Stdin).Decode(&jobs); err != nil {
		log.Fatal(err)
	}
	outcomes := make([]outcome, len(jobs))
	for i, j := range jobs {
		outcomes[i].try(cases[j.Case], j)
	}
	if err := json.NewEncoder(os.Stdout).Encode(outcomes); err != nil {
		log.Fatal(err)
	}
}

func (o *outcome) fault(format string, args ...any) {
	o.Faults = append(o.Faults, fmt.Sprintf(format, args...))
}

func verdict(err error) string {
	switch {
	case err == nil:
		return "valid"
	case errors.As(err, new(*schemart.ValidationError)):
		return "invalid"
	case errors.As(err, new(*schemart.SyntaxError)), errors.As(err, new(*json.SyntaxError)):
		return "malformed"
	case errors.As(err, new(*schemart.RangeError)):
		return "range"
	case errors.As(err, new(*schemart.LimitError)):
		return "limit"
	}
	return "failed"
}

func (o *outcome) try(e entry, j job) {
	parse := e.parse
	defer func() {
		if p := recover(); p != nil {
			o.fault("panic: %v\n%s", p, debug.Stack())
		}
	}()
	input := bytes.Clone(j.Text)
	v, err := parse(input)
	clear(input) // which spoils a value that aliases it
	var invalid *schemart.ValidationError
	if o.Verdict = verdict(err); errors.As(err, &invalid) {
		if o.Violations = invalid.Violations; len(o.Violations) == 0 {
			o.fault("a ValidationError has no violations")
		}
	} else if err != nil {
		o.Error = err.Error()
	}

	o.stream(e, j.Text, v, err)
	o.readLeniently(e.lenient, j.Text, v)
	o.fill(e, j.Text)

	// On failure v is zero, and so must the target stay. Past the depth limit, encoding/json refuses first.
	target := reflect.New(reflect.TypeOf(v).Elem()).Interface()
	if got := json.Unmarshal(j.Text, target); verdict(got) != o.Verdict && (o.Verdict != "limit" || got == nil) {
		o.fault("json.Unmarshal gives %v", got)
	} else if !reflect.DeepEqual(target, v) {
		o.fault("json.Unmarshal gives %+v, but the parser %+v", target, v)
	}
	if err != nil {
		return
	}
	if err := v.Validate(); err != nil {
		o.fault("Validate refuses what was parsed: %v", err)
	}
	o.roundTrip(parse, v, j.Text)
	o.wrap(e.wrappers, v, j.Text)
	o.callGetters(v)
	for seed := range j.Mutations {
		changed, _ := parse(j.Text) // it has parsed before
		r := rand.New(rand.NewPCG(uint64(seed), uint64(len(j.Text))))
		mutate(r, reflect.ValueOf(changed).Elem())
		o.validateChanged(parse, changed)
		o.buildChanged(parse, r, v)
	}
	if again, err := v.AppendJSON(nil); err != nil || !sameJSON(j.Text, again) {
		o.fault("its builders change the value to %s, %v", again, err)
	}
}

func (o *outcome) fill(e entry, text []byte) {
	if o.Verdict != "valid" && o.Verdict != "invalid" {
		return
	}
	v, err := e.load(text)
	if err == nil {
		text, err = v.AppendJSON(nil)
		o.FilledText = string(text)
	}
	o.Filled = verdict(err)
}

func (o *outcome) roundTrip(parse parser, v value, text []byte) {
	encoded, err := v.AppendJSON(nil)
	if err != nil || !sameJSON(text, encoded) {
		o.fault("AppendJSON gives %s, %v", encoded, err)
		return
	}
	if marshalled, err := json.Marshal(v); err != nil || !sameJSON(text, marshalled) {
		o.fault("json.Marshal gives %s, %v", marshalled, err)
	}
	encodesAlike := func(what string, other value, err error) {
		var again []byte
		if err == nil {
			again, err = other.AppendJSON(nil)
		}
		if err != nil || !bytes.Equal(again, encoded) {
			o.fault("%s %s gives %s, %v", what, encoded, again, err)
		}
	}
	parsed, err := parse(encoded)
	encodesAlike("parsing", parsed, err)
	if toBuilder := reflect.ValueOf(v).MethodByName("ToBuilder"); toBuilder.IsValid() {
		results := toBuilder.Call(nil)[0].MethodByName("Build").Call(nil)
		err, _ := results[1].Interface().(error)
		encodesAlike("rebuilding", results[0].Interface().(value), err)
	}
}

func (o *outcome) callGetters(v value) {
	receiver := reflect.ValueOf(v)
	if variant := receiver.MethodByName("Variant"); variant.IsValid() {
		o.Getters = append(o.Getters, fmt.Sprintf("Variant() = %q", variant.Call(nil)[0].String()))
	}
	for i := range receiver.NumMethod() {
		if m := receiver.Type().Method(i); strings.HasPrefix(m.Name, "Get") && m.Type.NumIn() == 1 {
			reflect.Zero(receiver.Type()).Method(i).Call(nil) // getters are nil-safe
			text, err := json.Marshal(receiver.Method(i).Call(nil)[0].Interface())
			if err != nil {
				text = []byte(err.Error())
			}
			o.Getters = append(o.Getters, fmt.Sprintf("%s() = %s", m.Name, text))
		}
	}
}

// validateChanged holds Validate to the result of encoding and parsing.
func (o *outcome) validateChanged(parse parser, v value) {
	got := v.Validate()
	encoded, want := v.AppendJSON(nil)
	if want == nil {
		_, want = parse(encoded)
	}
	if verdict(got) != verdict(want) || verdict(got) == "invalid" && got.Error() != want.Error() {
		o.fault("changed to %s, Validate gives %v, but encoding and parsing %v", encoded, got, want)
	} else if want != nil && strings.Contains(want.Error(), "refused a valid document") {
		o.fault("changed to %s, parsing gives %v", encoded, want)
	}
}

// buildChanged calls setters at random. Whatever Build then lets through must be valid.
func (o *outcome) buildChanged(parse parser, r *rand.Rand, v value) {
	toBuilder := reflect.ValueOf(v).MethodByName("ToBuilder")
	if !toBuilder.IsValid() {
		return
	}
	builder := toBuilder.Call(nil)[0]
	callSetter(r, builder)
	callSetter(r, builder)
	results := builder.MethodByName("Build").Call(nil)
	if !results[1].IsNil() {
		return
	}
	encoded, err := results[0].Interface().(value).AppendJSON(nil)
	if err == nil {
		_, err = parse(encoded)
	}
	if err != nil {
		o.fault("Build lets %s through: %v", encoded, err)
	}
}
