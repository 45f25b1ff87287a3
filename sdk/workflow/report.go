package workflow

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/schemagen-go/schemagen/schemart"
)

// report collects violations of PetalFlow's rules.
type report []schemart.Violation

func (r *report) add(pointer, keyword, format string, arguments ...any) {
	*r = append(*r, schemart.Violation{Pointer: pointer, Keyword: keyword, Message: fmt.Sprintf(format, arguments...)})
}

func (r report) err() error {
	if len(r) == 0 {
		return nil
	}
	return &schemart.ValidationError{Violations: r}
}

var tokenEscapes = strings.NewReplacer("~", "~0", "/", "~1")

// member and item extend a JSON pointer (RFC 6901).
func member(pointer, key string) string { return pointer + "/" + tokenEscapes.Replace(key) }
func item(pointer string, i int) string { return pointer + "/" + strconv.Itoa(i) }

func sortedKeys[V any](m map[string]V) []string { return slices.Sorted(maps.Keys(m)) }
