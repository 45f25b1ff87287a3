package main

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"time"

	"github.com/schemagen-go/schemagen/bench/internal/unions"
	"github.com/schemagen-go/schemagen/gen"
)

const protocolMain = `package main

import (
	"log"

	"github.com/schemagen-go/schemagen/bench/internal/race"
	"github.com/schemagen-go/schemagen/bench/internal/unions"
	"github.com/schemagen-go/schemagen/bench/%s/mcp"
)

func main() {
	if err := unions.Race(%q, race.Options{Rounds: %d, Turn: %d}, mcp.ParseMessages); err != nil {
		log.Fatal(err)
	}
}
`

// protocol generates code for a schema that this repository does not hold, and so must build its race.
func protocol(s *settings) error {
	const title = "MCP, a schema with unions"
	suite, err := unions.Read(s.mcp)
	if errors.Is(err, fs.ErrNotExist) {
		fmt.Printf("\n### %s\n\nSkipped: -mcp names no file.\n", title)
		return nil
	}
	if err != nil {
		return err
	}
	dir, err := os.MkdirTemp(".", "_scratch")
	if err != nil {
		return err
	}
	defer func() { check(os.RemoveAll(dir)) }()
	dir = filepath.Base(dir)
	check(os.WriteFile(filepath.Join(dir, "mcp.json"), suite.Schema, 0o666))
	check(os.WriteFile(filepath.Join(dir, "main.go"), fmt.Appendf(nil, protocolMain, dir, s.mcp, s.Rounds, s.Turn), 0o666))
	result, err := gen.Generate(gen.Config{GoRuntime: gen.RuntimeImport, Outputs: []gen.Output{{
		Schemas: []string{filepath.Join(dir, "mcp.json")}, Root: "Messages", Go: gen.GoOutput{Dir: filepath.Join(dir, "mcp")},
	}}})
	if err != nil {
		return err
	}
	check(result.Write())
	lines := 0
	for _, f := range result.Files {
		lines += bytes.Count(f.Content, []byte("\n"))
	}

	goTool := func(args ...string) []byte {
		cmd := exec.Command("go", args...)
		cmd.Stderr = os.Stderr
		return must(cmd.Output())
	}
	goTool("build", gen.RuntimeImport+"/...")
	start := time.Now() // the folder is new, so the build cache does not have this package
	goTool("build", "./"+dir+"/mcp")
	compileTime := time.Since(start)
	var examples int
	var r float64
	must(fmt.Sscan(string(goTool("run", "./"+dir)), &examples, &r))

	table(title, "measure", "value")
	row(fmt.Sprintf("ParseT on %d examples: speed relative to santhosh-tekuri + encoding/json", examples), ratio(r))
	row("lines of Go, with builders and getters", fmt.Sprint(lines))
	row("seconds to compile them", fmt.Sprintf("%.1f", compileTime.Seconds()))
	return nil
}
