package impl

import "encoding/json"

// FromYAML parses into a generated type what a YAML library's unmarshal function holds.
func FromYAML(unmarshal func(any) error, into json.Unmarshaler) error {
	var value any
	if err := unmarshal(&value); err != nil {
		return err
	}
	e := NewEncoder(nil)
	e.Any(value)
	text, err := e.Finish()
	if err != nil {
		return err
	}
	return into.UnmarshalJSON(text)
}

// ToYAML returns a generated value as plain maps, slices and scalars, for a YAML library to encode.
func ToYAML(value Appender) (any, error) {
	text, err := value.AppendJSON(nil)
	if err != nil {
		return nil, err
	}
	var plain any
	return plain, json.Unmarshal(text, &plain)
}
