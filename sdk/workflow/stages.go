package workflow

import (
	"slices"
	"strconv"
	"strings"
)

// Stages returns the keys of the tasks in groups that may run together, each sorted. A task is in the
// first group after all that it waits for: the tasks in its context and inputs, and the one before it
// in task_order (sequential) or those in its depends_on (custom). Conditions are taken to hold.
//
// If there is no such order, the error has those violations of [Workflow.Check] that say why.
func (v Workflow) Stages() ([][]string, error) {
	var r report
	stages := v.graph(&r).stages(&r)
	if err := r.err(); err != nil {
		return nil, err
	}
	return stages, nil
}

// stages is Kahn's algorithm, a layer at a time.
func (g graph) stages(r *report) [][]string {
	var (
		stages    [][]string
		ready     []string
		waiting   = map[string]int{}
		followers = map[string][]string{}
	)
	for task, needs := range g {
		waiting[task] = len(needs)
		if len(needs) == 0 {
			ready = append(ready, task)
		}
		for _, n := range needs {
			followers[n.task] = append(followers[n.task], task)
		}
	}
	for len(ready) > 0 {
		stage := ready
		slices.Sort(stage)
		stages = append(stages, stage)
		ready = nil
		for _, task := range stage {
			delete(waiting, task)
			for _, follower := range followers[task] {
				waiting[follower]--
				if waiting[follower] == 0 {
					ready = append(ready, follower)
				}
			}
		}
	}
	g.reportCycles(r, waiting)
	return stages
}

// reportCycles spells out cycles among the tasks that are stuck. Each of those waits for another, so
// a walk from any ends in a cycle, or joins an earlier walk. Tasks that only lead there are left out.
func (g graph) reportCycles(r *report, stuck map[string]int) {
	left := map[string]need{} // how a walk left each task
	for _, task := range sortedKeys(stuck) {
		var path []string
		for {
			if _, seen := left[task]; seen {
				break
			}
			i := slices.IndexFunc(g[task], func(n need) bool { return stuck[n.task] > 0 })
			path = append(path, task)
			left[task] = g[task][i]
			task = g[task][i].task
		}
		start := slices.Index(path, task)
		if start < 0 {
			continue
		}
		var names []string
		for _, name := range append(path[start:], task) {
			if !validKey.MatchString(name) {
				name = strconv.Quote(name)
			}
			names = append(names, name)
		}
		r.add(left[task].pointer, "cycle", "makes a cycle, in which each task waits for the next: %s", strings.Join(names, " -> "))
	}
}
