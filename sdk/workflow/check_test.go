package workflow_test

import (
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/goccy/go-yaml"
	"pgregory.net/rapid"

	"github.com/schemagen-go/schemagen/schemart"
	"github.com/schemagen-go/schemagen/sdk/workflow"
)

// abc returns a workflow with the tasks a, b and c. Each of contexts is a task, and then its context.
func abc(t *testing.T, execution string, contexts ...string) workflow.Workflow {
	t.Helper()
	w := workflow.Workflow{
		SchemaVersion: "1.2.0",
		Agents:        map[string]workflow.Agent{"x": {Provider: "ollama"}},
		Tasks:         map[string]workflow.Task{"a": {Agent: "x"}, "b": {Agent: "x"}, "c": {Agent: "x"}},
	}
	for _, context := range contexts {
		names := strings.Fields(context)
		w.Tasks[names[0]] = workflow.Task{Agent: "x", Context: names[1:]}
	}
	if err := yaml.Unmarshal([]byte("{strategy: "+execution+"}"), &w.Execution); err != nil {
		t.Fatal(err)
	}
	return w
}

func faults(err error) string {
	var list []string
	if invalid := new(schemart.ValidationError); errors.As(err, &invalid) {
		for _, v := range invalid.Violations {
			if _, cycle, _ := strings.Cut(v.Message, ": "); v.Keyword == "cycle" {
				v.Keyword = cycle
			}
			list = append(list, v.Pointer+" "+v.Keyword)
		}
	}
	return strings.Join(list, "; ")
}

func TestStagesAndTheirFaults(t *testing.T) {
	for _, c := range []struct {
		w    workflow.Workflow
		want string
	}{
		{abc(t, "parallel"), "[[a b c]]"},
		{abc(t, "parallel, task_order: [z]", "a c c"), "[[b c] [a]]"},
		{abc(t, "hierarchical, manager_agent: x", "b a"), "[[a c] [b]]"},
		{abc(t, "sequential, task_order: [c, a, b]", "b c"), "[[c] [a] [b]]"},
		{abc(t, "custom, tasks: {a: {depends_on: [b, c]}}", "b c"), "[[c] [b] [a]]"},

		{abc(t, "parallel", "a b z"), "/tasks/a/context/1 reference"},
		{abc(t, "parallel", "a b", "b c", "c b"), "/tasks/b/context/0 b -> c -> b"},
		{abc(t, "parallel", "a a", "c b c"), "/tasks/a/context/0 a -> a; /tasks/c/context/1 c -> c"},
		{abc(t, "sequential"), "/execution strategy"},
		{abc(t, "sequential, task_order: [a, z, a, b]"), "/execution/task_order/1 reference; /execution/task_order/2 strategy; /execution/task_order strategy"},
		{abc(t, "sequential, task_order: [a, b, c]", "a c"), "/tasks/a/context/0 a -> c -> b -> a"},
		{abc(t, "custom"), "/execution strategy"},
		{abc(t, "custom, tasks: {a: {depends_on: [b, z]}}"), "/execution/tasks/a/depends_on/1 reference; /execution/tasks strategy"},
		{abc(t, "custom, tasks: {z: {depends_on: [a, b, c]}}"), "/execution/tasks/z reference"},
		{abc(t, "custom, tasks: {a: {depends_on: [c, b]}}", "b a"), "/execution/tasks/a/depends_on/1 a -> b -> a"},
	} {
		stages, err := c.w.Stages()
		got := fmt.Sprint(stages)
		if err != nil {
			got = faults(err)
		}
		if checked := c.w.Check(); got != c.want || faults(checked) != faults(err) {
			t.Errorf("got %s, want %s; Check: %v", got, c.want, checked)
		}
	}
}

func TestCheck(t *testing.T) {
	w := abc(t, "hierarchical, manager_agent: nobody")
	w.SchemaVersion = "10.0.0"
	w.Agents["A/~"] = workflow.Agent{Provider: "new"}
	long := strings.Repeat("k", 64)
	w.Tasks[long], w.Tasks[long+"k"] = w.Tasks["a"], w.Tasks["a"]
	w.Tasks["a"] = workflow.Task{Agent: "y", Inputs: map[string]string{
		"fine": "{{input.topic}} {{tasks.b.output}}",
		"p/q":  "{{tasks.z.output}} {{tasks.z.output.title}}",
		"self": "{{tasks.a.output}}",
	}}
	want := "/schema_version version; /agents/A~1~0 key; /tasks/a/agent reference; /tasks/" + long + "k key; " +
		"/execution/manager_agent reference; /tasks/a/inputs/p~1q reference; /tasks/a/inputs/self a -> a"
	if got := faults(w.Check()); got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
	if got := w.Warnings(); len(got) != 1 || got[0].Pointer != "/agents/A~1~0/provider" {
		t.Errorf("warnings: %v", got)
	}
	if got := faults(abc(t, "hierarchical").Check()); got != "/execution strategy" {
		t.Errorf("no manager: %s", got)
	}
	if _, err := (workflow.Workflow{}).Stages(); faults(err) != "/execution/strategy strategy" {
		t.Errorf("no strategy: %v", err)
	}
}

func TestStagesAreEarliestOrTheCycleIsReal(t *testing.T) {
	w := abc(t, "parallel")
	keys := strings.Fields("a b c d e f")
	rapid.Check(t, func(t *rapid.T) {
		for _, key := range keys {
			w.Tasks[key] = workflow.Task{Context: rapid.SliceOfN(rapid.SampledFrom(keys), 0, 2).Draw(t, key)}
		}
		stages, err := w.Stages()
		if err != nil {
			first, _, _ := strings.Cut(faults(err), ";")
			_, first, _ = strings.Cut(first, " ")
			cycle := strings.Split(first, " -> ")
			for i, task := range cycle {
				if i > 0 && !slices.Contains(w.Tasks[cycle[i-1]].Context, task) || len(cycle) < 2 || cycle[0] != cycle[len(cycle)-1] {
					t.Fatalf("no cycle: %v", err)
				}
			}
			return
		}
		stageOf := map[string]int{}
		for i, stage := range stages {
			for _, task := range stage {
				stageOf[task] = i
			}
		}
		for _, task := range keys {
			earliest := 0
			for _, before := range w.Tasks[task].Context {
				earliest = max(earliest, stageOf[before]+1)
			}
			if stageOf[task] != earliest || !slices.Equal(slices.Sorted(maps.Keys(stageOf)), keys) {
				t.Fatalf("%s belongs in stage %d of %v", task, earliest, stages)
			}
		}
	})
}

func TestTextStaysText(t *testing.T) {
	const label = `(?:[\pL\pN _.\x{FFFD}-]|#\d+;)*`
	shape := regexp.MustCompile(`^flowchart TD\n    t0\["` + label + `\(` + label + `\)"\]\n    t0 -\.->\|"` + label + `"\| t0\n$`)
	for _, text := range []string{"end", `"] --> x["`, "a\nclick t0 href", "%%{init: {}}%%", "<b>`x`</b>", "\x1b[2J\u202e", "direction LR", "#quot;|", "\xff"} {
		w := workflow.Workflow{
			Tasks: map[string]workflow.Task{text: {Agent: text}},
			Execution: workflow.Execution{
				Strategy: workflow.ExecutionStrategyCustom,
				Tasks:    map[string]workflow.TaskDependencies{text: {DependsOn: []string{text}, Condition: &text}},
			},
		}
		if got := w.Mermaid(); !shape.MatchString(got) || strings.Contains(got, "direction ") {
			t.Errorf("%q gave\n%s", text, got)
		}
		if got := w.Check().Error(); strings.ContainsAny(strings.ReplaceAll(got, "\n\t", ""), "\n\x1b\u202e") {
			t.Errorf("%q gave %q", text, got)
		}
	}
}
