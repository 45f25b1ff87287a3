package main

import (
	"encoding/json"
	"reflect"

	"github.com/schemagen-go/schemagen/sdk/envelope"
)

// wrapper is a zero TForOpenAI or its like.
type wrapper struct {
	target string
	zero   any
}

// wrap sends a valid value through json.Marshal and json.Unmarshal in each wrapper.
func (o *outcome) wrap(wrappers []wrapper, v value, text []byte) {
	o.Replies = map[string]string{}
	for _, w := range wrappers {
		sent, received := reflect.New(reflect.TypeOf(w.zero)), reflect.New(reflect.TypeOf(w.zero))
		sent.Elem().Field(0).Set(reflect.ValueOf(v).Elem())
		reply, err := json.Marshal(sent.Elem().Interface())
		if found := envelope.Violations(err); len(found) == 1 && found[0].Keyword == "export" {
			continue
		}
		var document []byte
		if err == nil {
			err = json.Unmarshal(reply, received.Interface())
		}
		if err == nil {
			document, err = received.Interface().(value).AppendJSON(nil)
		}
		if err != nil || !sameJSON(text, document) {
			o.fault("for %s it is %s, which comes back as %s, %v", w.target, reply, document, err)
		}
		o.Replies[w.target] = string(reply)
	}
}
