// Package export writes schemas out of the graph.
//
// A node goes in, and a JSON Schema comes out as a new tree. The graph is only read. The tree may share
// values with the input, such as those of an enum, so callers only read it too.
//
// [Bundle], [Whole] and [Parts] keep the meaning, and write it as 2020-12 with no reference to another file.
// A [Target] rewrites the schema into the subset that one model provider takes. Where every member must be
// required, for example,
//
//	{"properties": {"note": {"type": "string"}}}
//
// gets a required note that may be null. The [Result] then holds a plan that turns the model's reply back
// into a document of the original schema, here by dropping the null.
//
// The exports for MCP and for tools that are not strict are bundles with a few changes (mcp.go, tool.go). The others
// take four steps:
//
//  1. Work out a form for each value: the ways in which a model may write it (shape.go, form.go). A
//     constraint that the target cannot enforce becomes a sentence in the description (rule.go).
//  2. Adapt the forms to the target: its cycles, optional members and spelling (adapt.go, respell.go).
//  3. Write the forms as a schema (write.go), and measure it against the target's limits (limits.go).
//  4. Make the plan from the same forms (plan.go).
package export
