package schemart

// Kind says which value a union of scalars holds. Its zero says that none is set, which no schema accepts.
type Kind uint8

// The kinds of scalar.
const (
	KindString Kind = iota + 1
	KindNumber
	KindBool
	KindNull
)

// String returns the kind's name in JSON Schema, or "" for the zero Kind.
func (k Kind) String() string {
	return map[Kind]string{KindString: "string", KindNumber: "number", KindBool: "boolean", KindNull: "null"}[k]
}

// JSONNull is null in an optional field of type any, where nil stands for an absent member.
type JSONNull struct{}

// MarshalJSON implements [encoding/json.Marshaler].
func (JSONNull) MarshalJSON() ([]byte, error) { return []byte("null"), nil }

// String returns "null".
func (JSONNull) String() string { return "null" }
