package source

import (
	"strconv"
	"strings"
)

// Find returns the value at a JSON pointer (RFC 6901), or nil if there is none.
func (v *Value) Find(pointer string) *Value {
	tokens, ok := SplitPointer(pointer)
	if !ok {
		return nil
	}
	for _, token := range tokens {
		v = v.Child(token)
	}
	return v
}

// Child returns the member or item that one unescaped token of a pointer names, or nil.
func (v *Value) Child(token string) *Value {
	if v == nil || v.Kind != Array {
		return v.Get(token)
	}
	i, err := strconv.Atoi(token)
	if err != nil || i < 0 || i >= len(v.Items) || strconv.Itoa(i) != token {
		return nil
	}
	return v.Items[i]
}

var (
	tokenEscaper   = strings.NewReplacer("~", "~0", "/", "~1")
	tokenUnescaper = strings.NewReplacer("~1", "/", "~0", "~")
)

// SplitPointer returns the unescaped tokens of a JSON pointer, and whether it is one.
func SplitPointer(pointer string) ([]string, bool) {
	if pointer == "" {
		return nil, true
	}
	if pointer[0] != '/' {
		return nil, false
	}
	tokens := strings.Split(pointer[1:], "/")
	for i, token := range tokens {
		if strings.Contains(token, "~") {
			tokens[i] = tokenUnescaper.Replace(token)
		}
	}
	return tokens, true
}

// EscapeToken writes a member's name as a token of a JSON pointer.
func EscapeToken(name string) string { return tokenEscaper.Replace(name) }

// Fragment writes a JSON pointer as a user gives it after "#", where percent signs are unescaped. Other
// characters need no escape there, and read better without.
func Fragment(pointer string) string { return strings.ReplaceAll(pointer, "%", "%25") }
