package workflow

import (
	"regexp"
	"slices"
	"strings"

	"github.com/schemagen-go/schemagen/schemart"
)

var (
	validKey  = regexp.MustCompile(`^[a-z][a-z0-9_]{0,63}$`)
	providers = []string{"anthropic", "cohere", "google", "groq", "mistral", "ollama", "openai"}
)

// Check applies the rules of PetalFlow that the schema cannot state. Parsing and [Workflow.Validate]
// apply the schema itself. The error is a [*schemart.ValidationError] with every violation, in a fixed
// order, under these keywords:
//
//   - "version": schema_version has a major version other than 1
//   - "key": an agent's or a task's key is not 1 to 64 of a-z, 0-9 and _, starting with a letter
//   - "reference": an agent or a task is named but not defined
//   - "strategy": the execution lacks what its strategy needs, leaves a task out, or lists one twice
//   - "cycle": tasks wait for each other
//
// Tools and the syntax of conditions are not checked, since they depend on the installation.
func (v Workflow) Check() error {
	var r report
	if major, _, _ := strings.Cut(v.SchemaVersion, "."); major != "1" {
		r.add("/schema_version", "version", "must have the major version 1; got %q", v.SchemaVersion)
	}
	for _, key := range sortedKeys(v.Agents) {
		checkKey(&r, "/agents", key)
	}
	for _, key := range sortedKeys(v.Tasks) {
		checkKey(&r, "/tasks", key)
		v.checkAgent(&r, member("/tasks", key)+"/agent", v.Tasks[key].Agent)
	}
	if e := v.Execution; e.Strategy == ExecutionStrategyHierarchical {
		if e.ManagerAgent == nil {
			r.add("/execution", "strategy", `the hierarchical strategy needs "manager_agent"`)
		} else {
			v.checkAgent(&r, "/execution/manager_agent", *e.ManagerAgent)
		}
	}
	v.graph(&r).stages(&r)
	return r.err()
}

// Warnings lists what PetalFlow may refuse, but [Workflow.Check] does not: a provider that is not
// known here. The list of providers grows, so a newer PetalFlow may well know it.
func (v Workflow) Warnings() []schemart.Violation {
	var r report
	for _, key := range sortedKeys(v.Agents) {
		if provider := v.Agents[key].Provider; !slices.Contains(providers, provider) {
			r.add(member("/agents", key)+"/provider", "provider",
				"%q is not a known provider (%s)", provider, strings.Join(providers, ", "))
		}
	}
	return r
}

func checkKey(r *report, parent, key string) {
	if !validKey.MatchString(key) {
		r.add(member(parent, key), "key", "the key must be 1 to 64 of a-z, 0-9 and _, starting with a letter")
	}
}

func (v Workflow) checkAgent(r *report, pointer, name string) {
	if _, ok := v.Agents[name]; !ok {
		r.add(pointer, "reference", "must name an agent in /agents; got %q", name)
	}
}
