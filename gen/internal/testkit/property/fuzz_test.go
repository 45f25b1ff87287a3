package property

import (
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/schemagen-go/schemagen/gen"
	"github.com/schemagen-go/schemagen/gen/internal/testkit/harness"
	"github.com/schemagen-go/schemagen/sdk/deliverable"
	"github.com/schemagen-go/schemagen/sdk/workflow"
	"github.com/schemagen-go/schemagen/sdk/workorder"
)

func FuzzDeliverable(f *testing.F) {
	fuzz(f, "deliverable", deliverable.ParseAgentDeliverable, deliverableSeed)
}
func FuzzWorkflow(f *testing.F)  { fuzz(f, "workflow", workflow.ParseWorkflow, workflowSeed) }
func FuzzWorkOrder(f *testing.F) { fuzz(f, "workorder", workorder.ParseWorkOrder, workOrderSeed) }

type envelope interface {
	Validate() error
	AppendJSON([]byte) ([]byte, error)
}

// fuzz holds a generated decoder to the engine, run on a table that is compiled afresh from the schema.
func fuzz[T envelope](f *testing.F, name string, parse func([]byte) (T, error), seed string) {
	engine, err := harness.Engine("../../../../schemas/"+name+".schema.json", gen.Dialect{})
	if err != nil {
		f.Fatal(err)
	}
	if _, err := parse([]byte(seed)); err != nil {
		f.Fatal("the seed must be valid: ", err)
	}
	d := newDice(1)
	f.Add([]byte(seed))
	for range 50 {
		f.Add(damage(d, respace(d, []byte(seed))))
	}
	f.Fuzz(func(t *testing.T, text []byte) {
		v, err := parse(text)
		got, want := harness.OutcomeOf(err), engine(text)
		if slices.ContainsFunc(got.Violations, harness.Violation.IsBodyLimit) || got.Verdict == harness.Range && want.Verdict == harness.Valid {
			return
		}
		if diff := cmp.Diff(want, got); diff != "" {
			t.Fatalf("-engine +decoder:\n%s", diff)
		}
		if err != nil {
			return
		}
		if err := v.Validate(); err != nil {
			t.Fatalf("Validate refuses what was parsed: %v", err)
		}
		encoded, err := v.AppendJSON(nil)
		if err != nil {
			t.Fatal(err)
		}
		again, err := parse(encoded)
		if diff := cmp.Diff(v, again); err != nil || diff != "" {
			t.Fatalf("the round trip through %s gives %v\n%s", encoded, err, diff)
		}
	})
}

const (
	deliverableSeed = `{"task_id":"AOS-7","agent":"a","status":"done","deliverables":[{"kind":"url","ref":"r","label":"é\n"}],` +
		`"open_questions":[],"risks":[{"description":"d","severity":"low"}],"cost":{"tokens":12,"eur":0.07},"review_verdict":{"verdict":"approved"}}`
	workflowSeed = `{"version":"1","schema_version":"1.0.0-rc.1","kind":"agent_workflow","id":"i","name":"n",` +
		`"agents":{"a":{"role":"r","goal":"g","provider":"p","model":"m","tools":["t"],"tool_config":{"t":{"n":[1e2,null]}},"config":{}}},` +
		`"tasks":{"t":{"description":"d","agent":"a","expected_output":"o","inputs":{"k":"v"}}},` +
		`"execution":{"strategy":"custom","tasks":{"t":{"depends_on":[]}}}}`
	workOrderSeed = `{"contactEmail":"a@example.com","requestedOutcome":"ten letters","siteUrl":"https://example.com/",` +
		`"scope":"audit","allowedActions":["edit","test"],"acceptanceCriteria":["abc"]}`
)
