// Package edition2 is code of edition 2 as the second release generated it, in Go and TypeScript, with a
// program in each language. The programs use what reads the generated tables: streams, repair, tools and defaults.
// Never regenerate or edit it: it stands for what users have in their repositories.
package edition2
