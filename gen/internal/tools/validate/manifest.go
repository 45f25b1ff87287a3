package validate

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"strconv"
	"strings"

	"github.com/schemagen-go/schemagen/gen/internal/schema/graph"
	"github.com/schemagen-go/schemagen/schemart"
	"github.com/schemagen-go/schemagen/schemart/impl"
)

type resource struct {
	graph.Resource
	*compiled
}

// manifest is the members of a Kubernetes document, each as its text.
type manifest map[string]json.RawMessage

// text returns a member that is a string, and otherwise "".
func (m manifest) text(name string) string {
	var text string
	_ = json.Unmarshal(m[name], &text) // the schema says what is wrong with any other value
	return text
}

// verdictOnManifest checks a document against the CRD and the version that it names. A List is checked item by item.
func (v *Validator) verdictOnManifest(data []byte) error {
	var m manifest
	if err := json.Unmarshal(data, &m); err == nil && m == nil {
		return nil // an empty document, as templates leave them
	}
	apiVersion, kind := m.text("apiVersion"), m.text("kind")
	if apiVersion == "" || kind == "" {
		v.checked.Add(1)
		return v.verdictOnNameless(data)
	}
	group, version, _ := strings.Cut(apiVersion, "/")
	var served []string
	isKnown := false
	for _, r := range v.resources {
		if r.Group != group || r.Kind != kind {
			continue
		}
		isKnown = true
		if r.Served && r.Version == version {
			v.checked.Add(1)
			return r.verdict(data)
		}
		if r.Served {
			served = append(served, strconv.Quote(r.Group+"/"+r.Version))
		}
	}
	var items []json.RawMessage
	switch {
	case isKnown:
		v.checked.Add(1)
		return refusal("/apiVersion", "enum", fmt.Sprintf("must be a version that the CRD serves (%s); got %q", cmp.Or(strings.Join(served, ", "), "there is none"), apiVersion))
	case strings.HasSuffix(kind, "List") && json.Unmarshal(m["items"], &items) == nil:
		return v.verdictOnItems(items)
	}
	v.mutex.Lock()
	defer v.mutex.Unlock()
	v.skipped[apiVersion+" "+kind]++
	return nil
}

func (v *Validator) verdictOnNameless(data []byte) error {
	if v.root != nil {
		return v.root.verdict(data)
	}
	if err := impl.Validate(&impl.Schema{}, data); err != nil {
		return err // it is malformed
	}
	return refusal("", "required", `must have the strings "apiVersion" and "kind", which pick its CRD`)
}

func (v *Validator) verdictOnItems(items []json.RawMessage) error {
	all := &schemart.ValidationError{}
	for i, item := range items {
		err := v.verdictOnManifest(item)
		invalid, isVerdict := errors.AsType[*schemart.ValidationError](err)
		if err == nil {
			continue
		}
		if !isVerdict {
			return err
		}
		for _, violation := range invalid.Violations {
			violation.Pointer = "/items/" + strconv.Itoa(i) + violation.Pointer
			all.Violations = append(all.Violations, violation)
		}
	}
	if all.Violations == nil {
		return nil
	}
	return all
}

func refusal(pointer, keyword, message string) error {
	return &schemart.ValidationError{Violations: []schemart.Violation{{Pointer: pointer, Keyword: keyword, Message: message}}}
}

// Skipped returns how many documents of each kind no CRD was for.
func (v *Validator) Skipped() map[string]int {
	v.mutex.Lock()
	defer v.mutex.Unlock()
	return maps.Clone(v.skipped)
}
