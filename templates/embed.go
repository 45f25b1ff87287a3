// Package templates holds the text of the TypeScript that schemagen writes.
//
// The runtime lies in folders by job, and each folder imports only from those above it in this list:
//
//	base      JSON values, text, errors and the runtime's level
//	patterns  the matchers for pattern and patternProperties
//	formats   the checks for format
//	guards    what the generated isT functions call
//	engine    the evaluation of a schema's table, which defines validity
//	reports   the engine's optional steps, and the wording of violations
//	builders  what the generated builders call
//	standard  Standard Schema
//	replies   the reading of a model's reply
//	agents    the rest of an agent's loop: streams, repair, tolerance, retries and tools
//	layers    the loading of configuration, with layers and defaults
//
// A user's copy joins these modules into a few files, which emit/ts/runtime.go lists. So the modules of one such
// file may not declare the same name, and imports list their names without renaming them. Programs import
// base/json.ts as json.ts, so no two modules may have the same name either.
package templates

import "embed"

// Files has the templates of generated modules (*.tmpl) and the runtime (runtime/*/*.ts).
//
//go:embed *.tmpl runtime/*/*.ts
var Files embed.FS
