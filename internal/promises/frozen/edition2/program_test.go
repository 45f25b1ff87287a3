package edition2

import (
	"context"
	"encoding/json"
	"errors"
	"strings"
	"testing"

	"github.com/schemagen-go/schemagen/internal/promises/frozen/edition2/parcel"
	"github.com/schemagen-go/schemagen/schemart"
	"github.com/schemagen-go/schemagen/sdk/envelope"
)

const document = `{"id":"P-1","status":"packed","note":null,"reference":7,"tags":["a"],"labels":{"b":"c"},` +
	`"to":{"kind":"door","street":"Main"}}`

func expect(t *testing.T, value any, err error, want string) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
	if got, err := json.Marshal(value); err != nil || string(got) != want {
		t.Errorf("got %s, %v\nwant %s", got, err, want)
	}
}

func TestParseAndBuild(t *testing.T) {
	parsed, err := parcel.ParseParcel([]byte(document))
	expect(t, parsed, err, document)

	built, err := parcel.NewParcel().WithID("P-1").WithStatus(parcel.StatusPacked).SetNoteNull().WithReference(7).
		AddTag("a").PutLabel("b", "c").WithTo(parcel.NewTo().WithDoor(parcel.NewDoor().WithStreet("Main"))).Build()
	expect(t, built, err, document)
	if !built.Clone().Equal(parsed) || built.To.Variant() != parcel.ToVariantDoor {
		t.Errorf("built %v, parsed %v", built, parsed)
	}

	built.Insured = new(true)
	var invalid *schemart.ValidationError
	if err := built.Validate(); !errors.As(err, &invalid) || invalid.Violations[0].Keyword != "dependentRequired" {
		t.Errorf("insured without a weight: %v", err)
	}
}

func TestLayersAndDefaults(t *testing.T) {
	loaded, err := schemart.Load[parcel.Parcel](
		schemart.Layer{Name: "base", Data: []byte(`{"id":"P-1","weight":2}`)},
		schemart.Layer{Name: "overlay", Data: []byte(`{"status":"packed","weight":null}`)},
	)
	expect(t, loaded, err, `{"id":"P-1","status":"packed","attempts":3}`)
}

func TestStream(t *testing.T) {
	stream := envelope.NewStream[parcel.Parcel]()
	start, rest, _ := strings.Cut(document, "ain")
	if _, err := stream.WriteString(start); err != nil {
		t.Fatal(err)
	}
	if shown := stream.Partial(); shown.GetTo().GetDoor().GetStreet() != "M" {
		t.Errorf("the stream shows %v", shown)
	}
	if _, err := stream.WriteString("ain" + rest); err != nil {
		t.Fatal(err)
	}
	whole, err := stream.Close()
	expect(t, whole, err, document)
}

func TestRepairAndTolerance(t *testing.T) {
	repaired, _, err := envelope.Repair[parcel.Parcel](`{id: 'P-1', "status": "In Transit", "weight": "2",}`)
	expect(t, repaired, err, `{"id":"P-1","status":"in_transit","weight":2}`)

	newer, unknown, err := envelope.Tolerant[parcel.Parcel]([]byte(`{"id":"P-1","status":"lost","colour":"red"}`))
	if err != nil || newer.Status != "lost" || len(unknown) != 2 {
		t.Errorf("got %v, %v, %v", newer, unknown, err)
	}
}

func TestWrappersAndTools(t *testing.T) {
	parsed, _ := parcel.ParseParcel([]byte(document))
	reply, err := json.Marshal(parcel.ParcelForOpenAI{Value: parsed})
	if err != nil {
		t.Fatal(err)
	}
	send := func(_ context.Context, p parcel.Parcel) (parcel.Parcel, error) { return p, nil }
	tools, err := envelope.Tools(envelope.Tool("send", send)).For(envelope.OpenAIChatStrict)
	if err != nil {
		t.Fatal(err)
	}
	if result := tools.Call(t.Context(), "send", reply); result.Text != document {
		t.Errorf("the tool answers %s to %s", result.Text, reply)
	}
}
