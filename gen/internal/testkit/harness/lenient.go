package harness

import (
	"fmt"
	"slices"

	"github.com/schemagen-go/schemagen/schemart/impl"
)

// Reading is what Repair or Tolerant makes of a document.
type Reading struct {
	Accepted bool
	// IsRange says that Go has refused a value only because its type cannot hold that.
	IsRange bool
	// Text is the value as JSON. It is empty in Go where a union is left without a variant.
	Text string
	// Notes has the pointer of each fix with its kind, or that of each unknown part with its keyword.
	Notes []string
}

// compareReadings notes where the languages differ in what they repair or tolerate.
func (d *Document) compareReadings() {
	if d.Go == nil || d.TS == nil || d.Go.Verdict != Invalid || d.TS.Verdict != Invalid {
		return
	}
	for name, inGo := range d.Go.Readings {
		inTS := d.TS.Readings[name]
		goText, _ := impl.Canonical([]byte(inGo.Text))
		tsText, _ := impl.Canonical([]byte(inTS.Text))
		// JavaScript moves members whose names are numbers to the front.
		sameNotes := slices.Equal(slices.Sorted(slices.Values(inGo.Notes)), slices.Sorted(slices.Values(inTS.Notes)))
		isSame := inGo.Accepted == inTS.Accepted && sameNotes && (goText == tsText || inGo.Text == "")
		if !isSame && !inGo.IsRange {
			d.Faults = append(d.Faults, fmt.Sprintf("%s gives %+v in Go, but %+v in TypeScript", name, inGo, inTS))
		}
	}
}
