package workflow

import "regexp"

// A graph gives each task what it waits for. It holds defined tasks only.
type graph map[string][]need

// A need is one reason for a task to wait.
type need struct {
	task      string // the one waited for
	pointer   string // where the workflow says so
	condition string
}

// taskReference matches what PetalFlow takes for a task's result in an input: {{tasks.draft.output}}.
var taskReference = regexp.MustCompile(`\{\{tasks\.(\w+)\.[^}]+\}\}`)

// graph joins the tasks as PetalFlow's compiler does: by inputs and context under every strategy, and
// then by the strategy's own order. It reports what it has to leave out.
func (v Workflow) graph(r *report) graph {
	g := make(graph, len(v.Tasks))
	for key := range v.Tasks {
		g[key] = nil
	}
	for _, key := range sortedKeys(v.Tasks) {
		task, at := v.Tasks[key], member("/tasks", key)
		for _, input := range sortedKeys(task.Inputs) {
			seen, pointer := map[string]bool{}, member(at+"/inputs", input)
			for _, match := range taskReference.FindAllStringSubmatch(task.Inputs[input], -1) {
				if name := match[1]; !seen[name] {
					seen[name] = true
					g.add(r, key, need{task: name, pointer: pointer})
				}
			}
		}
		for i, name := range task.Context {
			g.add(r, key, need{task: name, pointer: item(at+"/context", i)})
		}
	}
	switch e := v.Execution; e.Strategy {
	case ExecutionStrategySequential:
		g.addOrder(r, e.TaskOrder)
	case ExecutionStrategyCustom:
		g.addDependencies(r, e.Tasks)
	case ExecutionStrategyParallel, ExecutionStrategyHierarchical:
		// These add no order of their own.
	default:
		r.add("/execution/strategy", "strategy", "must be one of %q; got %q", ExecutionStrategyValues(), e.Strategy)
	}
	return g
}

// defines reports whether a task exists, and notes a violation if it does not.
func (g graph) defines(r *report, pointer, name string) bool {
	_, ok := g[name]
	if !ok {
		r.add(pointer, "reference", "must name a task in /tasks; got %q", name)
	}
	return ok
}

func (g graph) add(r *report, task string, n need) {
	if g.defines(r, n.pointer, n.task) {
		g[task] = append(g[task], n)
	}
}

func (g graph) addOrder(r *report, order []string) {
	const at = "/execution/task_order"
	if order == nil {
		r.add("/execution", "strategy", `the sequential strategy needs "task_order", with every task`)
		return
	}
	listed, previous := map[string]bool{}, ""
	for i, name := range order {
		pointer := item(at, i)
		if !g.defines(r, pointer, name) {
			continue
		}
		if listed[name] {
			r.add(pointer, "strategy", "lists the task %q a second time", name)
			continue
		}
		if len(listed) > 0 {
			g.add(r, name, need{task: previous, pointer: pointer})
		}
		listed[name] = true
		previous = name
	}
	g.requireAll(r, at, listed)
}

func (g graph) addDependencies(r *report, tasks map[string]TaskDependencies) {
	const at = "/execution/tasks"
	if tasks == nil {
		r.add("/execution", "strategy", `the custom strategy needs "tasks", with what each depends on`)
		return
	}
	// For PetalFlow, a task that another depends on needs no entry of its own.
	listed := map[string]bool{}
	for _, key := range sortedKeys(tasks) {
		entry, pointer := tasks[key], member(at, key)
		listed[key] = true
		defined := g.defines(r, pointer, key)
		for i, name := range entry.DependsOn {
			listed[name] = true
			n := need{task: name, pointer: item(pointer+"/depends_on", i), condition: entry.GetCondition()}
			if defined {
				g.add(r, key, n)
			} else {
				g.defines(r, n.pointer, name)
			}
		}
	}
	g.requireAll(r, at, listed)
}

func (g graph) requireAll(r *report, pointer string, listed map[string]bool) {
	for _, key := range sortedKeys(g) {
		if !listed[key] {
			r.add(pointer, "strategy", "leaves out the task %q", key)
		}
	}
}
