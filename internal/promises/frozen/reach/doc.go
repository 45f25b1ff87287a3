// Package reach is more code as the first release generated it, in Go and TypeScript, with a program
// in each language. With package frozen it uses all of the runtimes that the release could name.
// Never regenerate or edit it: it stands for what users have in their repositories.
package reach
