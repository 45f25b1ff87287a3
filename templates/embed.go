// Package templates holds the text of the TypeScript that schemagen writes.
package templates

import "embed"

// Files has the templates of generated modules (*.tmpl) and the runtime (runtime/*.ts).
//
//go:embed *.tmpl runtime/*.ts
var Files embed.FS
