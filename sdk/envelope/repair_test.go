package envelope_test

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"

	"github.com/schemagen-go/schemagen/schemart"
	"github.com/schemagen-go/schemagen/sdk/deliverable"
	"github.com/schemagen-go/schemagen/sdk/envelope"
)

type report = deliverable.AgentDeliverable

const (
	reportStart = `{"task_id": "AOS-7", "agent": "scout", `
	// sloppyAndNew needs a fix for its status, and has a member that no schema knows.
	sloppyAndNew = reportStart + `"status": "Done", "mood": "calm"}`
)

func TestRepairKeepsALargeInteger(t *testing.T) {
	d, _, err := envelope.Repair[report](reportStart + `"status": "done", "cost": {"tokens": "9007199254740993"}}`)
	if err != nil || *d.Cost.Tokens != 9007199254740993 {
		t.Errorf("got %+v, %v", d.Cost, err)
	}
}

func TestRepairCompletesNoPrefix(t *testing.T) {
	whole := `{task_id: 'AOS-7', /* } */ “agent”: "a "b" c", 'status': 'done', risks: [{description: '}]'},], cost: None}`
	if _, _, err := envelope.Repair[report](whole); err != nil {
		t.Fatal(err)
	}
	for end := range len(whole) {
		if d, _, err := envelope.Repair[report](whole[:end]); err == nil {
			t.Errorf("%s gives %+v", whole[:end], d)
		}
	}
}

// A search that started again at each bracket or quote would not get through these.
func TestRepairIsLinear(t *testing.T) {
	for _, unit := range []string{"{", "[", "{'", "[“a ", "[#", "[/*", "{a:", "{a:'", "[1,", "{a:1},", `["a" "`, "{,", "[']", "<think>['", `{"a":"b "c", `} {
		if _, _, err := envelope.Repair[report](strings.Repeat(unit, 200_000/len(unit))); err == nil {
			t.Errorf("%s gives a document", unit)
		}
	}
	const count = 20_000
	d, fixes, err := envelope.Repair[report](reportStart + `"status": "done", "risks": [` + strings.Repeat(`{"Description": "a"},`, count) + "]}")
	if err != nil || len(d.Risks) != count || len(fixes) != count+1 {
		t.Errorf("got %d risks, %d fixes, %v", len(d.Risks), len(fixes), err)
	}
}

func TestRepairLimitsTheReply(t *testing.T) {
	var limit *schemart.LimitError
	if _, _, err := envelope.Repair[report](sloppyAndNew, envelope.MaxBytes(10)); !errors.As(err, &limit) || limit.Max != 10 {
		t.Errorf("got %v", err)
	}
}

func TestTolerantListsMoreThanAReport(t *testing.T) {
	const count = 3000
	risks := strings.Repeat(`{"description": "a", "owner": "b"},`, count)
	d, unknown, err := envelope.Tolerant[report]([]byte(reportStart + `"status": "done", "risks": [` + risks + `{"description": "c"}]}`))
	if err != nil || len(d.Risks) != count+1 || len(unknown) != count {
		t.Errorf("got %d risks, %d unknown, %v", len(d.Risks), len(unknown), err)
	}
	_, _, err = envelope.Tolerant[report]([]byte(reportStart + `"status": "done", "risks": [` + risks + `{}]}`))
	if got := envelope.Violations(err); len(got) != 1 || got[0].Pointer != fmt.Sprint("/risks/", count) {
		t.Errorf("a fault after them gives %v", err)
	}
}

func TestOptions(t *testing.T) {
	ctx := context.Background()
	valid := report{TaskID: "AOS-7", Agent: "scout", Status: "done"}
	for name, read := range map[string]func(text string, options ...envelope.Option) (report, error){
		"Handler": func(text string, options ...envelope.Option) (got report, err error) {
			request, response := httptest.NewRequest(http.MethodPost, "/", strings.NewReader(text)), httptest.NewRecorder()
			request.Header.Set("Content-Type", "application/json")
			envelope.Handler(func(_ context.Context, in report) (report, error) {
				got = in
				return valid, nil
			}, options...).ServeHTTP(response, request)
			if response.Code != http.StatusOK {
				err = errors.New(response.Body.String())
			}
			return got, err
		},
		"Call": func(text string, options ...envelope.Option) (report, error) {
			server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write([]byte(text)) }))
			defer server.Close()
			return envelope.Call[report](ctx, server.Client(), server.URL, valid, options...)
		},
		"ReadLines": func(text string, options ...envelope.Option) (got report, err error) {
			for line, lineErr := range envelope.ReadLines[report](strings.NewReader(text), options...) {
				got, err = line.Value, lineErr
			}
			return got, err
		},
		"RetryWith": func(text string, options ...envelope.Option) (report, error) {
			return envelope.RetryWith[report](ctx, 1, func(context.Context, string) (string, error) { return text, nil }, options)
		},
	} {
		var heard []string
		repairing := envelope.Repairing(func(fixes []envelope.Fix) { heard = append(heard, "fixed "+fixes[0].Pointer) })
		tolerating := envelope.Tolerating(func(unknown []envelope.Violation) { heard = append(heard, "unknown "+unknown[0].Pointer) })
		for _, test := range []struct {
			text    string
			options []envelope.Option
			want    []string // the status, or nothing for an error, and then what is reported
		}{
			{sloppyAndNew, nil, []string{""}},
			{sloppyAndNew, []envelope.Option{repairing}, []string{""}},
			{sloppyAndNew, []envelope.Option{tolerating}, []string{"Done", "unknown /status"}},
			{sloppyAndNew, []envelope.Option{tolerating, repairing}, []string{"done", "fixed /status", "unknown /mood"}},
			{reportStart + `status: "done"}`, []envelope.Option{repairing}, []string{"done", "fixed /status"}},
			{reportStart + `status: "done"}`, []envelope.Option{tolerating}, []string{""}},
			{reportStart + `"status": "done"}`, []envelope.Option{tolerating, repairing}, []string{"done"}},
		} {
			heard = nil
			d, err := read(test.text, test.options...)
			if got := append([]string{string(d.Status)}, heard...); !slices.Equal(got, test.want) || (err != nil) != (d.Status == "") {
				t.Errorf("%s of %s with %d options gives %q, %v; want %q", name, test.text, len(test.options), got, err, test.want)
			}
		}
	}
}

func TestOptionsAreNotIgnored(t *testing.T) {
	if _, err := envelope.NewStream[report](envelope.Repairing(nil)).WriteString("{"); err == nil {
		t.Error("a stream takes Repairing")
	}
	if _, err := envelope.Tools().For(envelope.MCP, envelope.Tolerating(nil)); err == nil {
		t.Error("tools take Tolerating")
	}
}

func FuzzRepair(f *testing.F) {
	for _, c := range readFixture(f).Cases {
		f.Add(c.Reply)
	}
	f.Fuzz(func(t *testing.T, reply string) {
		d, fixes, err := envelope.Repair[report](reply)
		if err == nil && d.Validate() != nil {
			t.Errorf("repaired to the invalid %+v", d)
		}
		parsed, invalid := deliverable.ParseAgentDeliverable([]byte(reply))
		if invalid == nil && (err != nil || fixes != nil || !d.Equal(parsed)) {
			t.Errorf("a valid document gives %+v, %v, %v", d, fixes, err)
		}
		_, unknown, err := envelope.Tolerant[report]([]byte(reply))
		if (err == nil && unknown == nil) != (invalid == nil) {
			t.Errorf("the parser gives %v, but Tolerant %v, %v", invalid, unknown, err)
		}
	})
}
