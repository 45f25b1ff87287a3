package gotype

import (
	"fmt"
	"go/types"
	"slices"
	"strings"

	"github.com/schemagen-go/schemagen/gen/internal/schema/graph"
	"github.com/schemagen-go/schemagen/gen/internal/types/model"
	"github.com/schemagen-go/schemagen/schemart/impl"
)

// formatsRead has the standard types that read only some formats.
var formatsRead = map[string][]string{
	"time.Time":      {"date-time"},
	"net.IP":         {"ipv4", "ipv6"},
	"net/netip.Addr": {"ipv4", "ipv6"},
}

// exclusiveFormats share no string with those above, unlike uri-reference, which "192.0.2.1" is too.
var exclusiveFormats = []string{"date-time", "date", "time", "duration", "email", "idn-email", "ipv4", "ipv6", "uuid", "json-pointer"}

// CheckFit refuses the type of a place if it can read no value of that place. The type must be one
// that s has resolved.
func (s *Scope) CheckFit(u model.Use) error {
	if u.AdaptsTime() {
		return nil
	}
	return fit(s.resolved[u.Custom], u)
}

func fit(t types.Type, u model.Use) error {
	if pointer, ok := t.Underlying().(*types.Pointer); ok {
		t = pointer.Elem()
	}
	wanted, read := u.Kinds&^impl.Null, kindsRead(t)
	if wanted != 0 && wanted&read == 0 {
		return fmt.Errorf("%s reads a JSON %s, and the schema has the type %s; use a type whose UnmarshalJSON reads that",
			t, kindList(read), kindList(wanted))
	}
	formats := formatsRead[readerOf(t)]
	if formats != nil && slices.Contains(exclusiveFormats, u.Format) && !slices.Contains(formats, u.Format) {
		return fmt.Errorf("%s reads the format %s, and the schema has the format %s; use a type whose UnmarshalJSON reads that",
			t, strings.Join(formats, " or "), u.Format)
	}
	// A named list or map may contain itself, so only those that are written out are followed.
	switch container := t.(type) {
	case *types.Slice:
		if list, ok := u.Underlying().(*model.List); ok {
			return fit(container.Elem(), list.Item)
		}
	case *types.Map:
		if members, ok := u.Underlying().(*model.Map); ok {
			return fit(container.Elem(), members.Value)
		}
	}
	return nil
}

func kindList(kinds graph.Kinds) string { return strings.Join(graph.KindNames(kinds), " or ") }

// readerOf names the type whose method encoding/json calls to read a t, or gives "" if there is none.
// For struct{ time.Time } that is time.Time.
func readerOf(t types.Type) string {
	methods := types.NewMethodSet(types.NewPointer(t))
	for _, name := range [...]string{"UnmarshalJSON", "UnmarshalText"} {
		if method := methods.Lookup(nil, name); method != nil {
			receiver := method.Obj().(*types.Func).Signature().Recv()
			return strings.TrimPrefix(receiver.Type().String(), "*")
		}
	}
	return ""
}

// kindsRead returns the kinds that encoding/json may be able to read into a t.
func kindsRead(t types.Type) graph.Kinds {
	reading := codecCheck{verb: "Unmarshal"}
	switch {
	case formatsRead[readerOf(t)] != nil:
		return impl.String
	case reading.has(t, "JSON"):
		return impl.AnyKind
	case reading.has(t, "Text"):
		return impl.String
	case types.Unalias(t).String() == "encoding/json.Number":
		return impl.Number | impl.String
	}
	switch u := t.Underlying().(type) {
	case *types.Basic:
		return basicKinds(u)
	case *types.Slice:
		if types.Identical(u.Elem().Underlying(), types.Typ[types.Byte]) {
			return impl.Array | impl.String // as base64
		}
		return impl.Array
	case *types.Array:
		return impl.Array
	case *types.Map, *types.Struct:
		return impl.Object
	default:
		return impl.AnyKind
	}
}

func basicKinds(t *types.Basic) graph.Kinds {
	switch info := t.Info(); {
	case info&types.IsString != 0:
		return impl.String
	case info&types.IsBoolean != 0:
		return impl.Boolean
	case info&types.IsNumeric != 0:
		return impl.Number
	default:
		return impl.AnyKind // from code that does not compile yet
	}
}

// isTime reports whether t is time.Time or a pointer to it.
func isTime(t types.Type) bool {
	if pointer, ok := types.Unalias(t).(*types.Pointer); ok {
		t = pointer.Elem()
	}
	return types.Unalias(t).String() == "time.Time"
}
