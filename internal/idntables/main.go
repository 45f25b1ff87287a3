// Idntables writes the IDNA2008 tables of the Go and TypeScript runtimes. It derives them from Unicode's
// data, and writes both from the same values, so that the two languages agree on every host name. Nothing
// else may change those files.
//
// Usage:
//
//	idntables REPOSITORY
package main

//go:generate go run . ../..

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
)

func main() {
	if err := run(os.Args[1:]); err != nil {
		fmt.Fprintln(os.Stderr, "idntables:", err)
		os.Exit(2)
	}
}

func run(args []string) error {
	if len(args) != 1 {
		return errors.New("give the repository's top folder as the only argument")
	}
	files, err := generate()
	if err != nil {
		return err
	}
	for path, content := range files {
		if err := os.WriteFile(filepath.Join(args[0], path), content, 0o666); err != nil {
			return err
		}
	}
	return nil
}

// generate returns the files by their paths in the repository.
func generate() (map[string][]byte, error) {
	t, err := buildTables()
	if err != nil {
		return nil, err
	}
	goSource, err := t.goSource()
	if err != nil {
		return nil, err
	}
	return map[string][]byte{
		"schemart/impl/idn/tables.go":             goSource,
		"templates/runtime/formats/idn-tables.ts": t.typeScriptSource(),
	}, nil
}
