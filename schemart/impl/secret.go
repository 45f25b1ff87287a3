package impl

import "slices"

// redacted is the JSON that stands in for a secret.
const redacted = `"[REDACTED]"`

func (s *Schema) reachesSecret() bool {
	s = s.target()
	return s.Secret || s.HasSecret
}

func (x *index) isSecret(v ref) bool { return x.tokens[v].flags&secret != 0 }

// markSecrets flags each value that a secret schema may describe, and all the values within it. It asks no
// branch whether it matches: in an invalid document, the one that was meant may not.
func (x *index) markSecrets(v ref, schemas ...*Schema) {
	seen := map[*Schema]bool{}
	var all []*Schema
	for _, s := range schemas {
		if s != nil && s.reachesSecret() && !seen[s.target()] {
			seen[s.target()] = true
			all = inPlace(s.target(), seen, append(all, s.target()))
		}
	}
	switch {
	case all == nil:
	case slices.ContainsFunc(all, func(s *Schema) bool { return s.Secret }):
		x.hide(v)
	case x.tokens[v].kind == Object:
		for _, key := range x.members(v) {
			x.markSecrets(key+1, memberSchemas(all, x.text(key))...)
		}
	case x.tokens[v].kind == Array:
		for n, item := range x.items(v) {
			x.markSecrets(item, itemSchemas(all, n)...)
		}
	}
}

// hide leaves the names of members alone, since they say where a violation is.
func (x *index) hide(v ref) {
	x.tokens[v].flags |= secret
	switch x.tokens[v].kind {
	case Object:
		for _, key := range x.members(v) {
			x.hide(key + 1)
		}
	case Array:
		for _, item := range x.items(v) {
			x.hide(item)
		}
	}
}

// memberSchemas returns what the schemas of an object may apply to a member. Some of the results are nil.
func memberSchemas(schemas []*Schema, name string) (found []*Schema) {
	for _, s := range schemas {
		r := s.Object
		if r == nil || !s.HasSecret {
			continue
		}
		declared := r.property(name)
		isListed := declared != nil
		found = append(found, declared)
		for _, p := range r.Patterns {
			matched, decided := p.Pattern.Matcher.Test(name)
			isListed = isListed || matched
			if matched || !decided {
				found = append(found, p.Schema)
			}
		}
		if !isListed {
			found = append(found, r.Additional, r.Unevaluated)
		}
	}
	return found
}

// itemSchemas is memberSchemas for the item at a position.
func itemSchemas(schemas []*Schema, position int) (found []*Schema) {
	for _, s := range schemas {
		switch r := s.Array; {
		case r == nil:
		case position < len(r.Prefix):
			found = append(found, r.Prefix[position], r.Contains)
		default:
			found = append(found, r.Items, r.Unevaluated, r.Contains)
		}
	}
	return found
}

// withoutSecrets returns a value as it was written, with a stand-in for each secret that has been marked.
func (x *index) withoutSecrets(v ref) (text string, hadSecrets bool) {
	var kept []byte
	from := x.tokens[v].start
	for inner := v; inner < x.tokens[v].next; {
		if !x.isSecret(inner) {
			inner++
			continue
		}
		t := x.tokens[inner]
		kept = append(append(kept, x.src[from:t.start]...), redacted...)
		from, inner, hadSecrets = t.end, t.next, true
	}
	return string(append(kept, x.src[from:x.tokens[v].end]...)), hadSecrets
}

// withheldError keeps the words of a user's type, which may quote a secret, out of a message.
type withheldError struct{ cause error }

func (withheldError) Error() string   { return "the reason is left out, since it may show a secret" }
func (e withheldError) Unwrap() error { return e.cause }

// Redact returns the JSON of a value whose schema is s, without its secrets. For a value that JSON cannot
// say, it returns a JSON string that says so.
func Redact(value Appender, s *Schema) string {
	var text string
	err := withEncoding(value, func(encoded []byte) error {
		var x index
		if err := x.readDocument(padded(encoded)); err != nil {
			return err
		}
		x.markSecrets(0, s)
		text, _ = x.withoutSecrets(0)
		return nil
	})
	if err != nil {
		return `"[cannot be encoded; Validate says why]"`
	}
	return text
}
