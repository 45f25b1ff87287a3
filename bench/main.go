// Command bench prints schemagen's speed as ratios against its peers.
//
// Run it in this folder: go run .
package main

import (
	"flag"
	"fmt"
	"os"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/schemagen-go/schemagen/bench/internal/race"
)

// section is one table of the output.
type section struct {
	name string
	run  func(*settings) error
}

var sections = []section{
	{"parse", parse}, {"encode", encode}, {"unmarshal", unmarshal}, {"validate", validate}, {"refuse", refuse},
	{"keywords", keywords}, {"protocol", protocol}, {"api", api}, {"stream", streams},
	{"growth", growth}, {"generator", generator}, {"typescript", typescript},
}

type settings struct {
	race.Options
	mcp string
}

func main() {
	var s settings
	only := flag.String("only", "", "run just these sections, separated by commas")
	flag.StringVar(&s.mcp, "mcp", "../../shared/suites/protocols/mcp.json",
		"MCP's schema with its examples, in the format of the JSON Schema Test Suite")
	flag.IntVar(&s.Rounds, "rounds", 41, "rounds per race")
	flag.DurationVar(&s.Turn, "turn", 20*time.Millisecond, "how long a contender runs in one round")
	flag.Parse()
	if err := run(&s, *only); err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(2)
	}
}

func run(s *settings, only string) error {
	chosen := sections
	if only != "" {
		chosen = nil
		for name := range strings.SplitSeq(only, ",") {
			i := slices.IndexFunc(sections, func(s section) bool { return s.name == name })
			if i < 0 {
				return fmt.Errorf("there is no section %q", name)
			}
			chosen = append(chosen, sections[i])
		}
	}
	fmt.Printf("%s %s/%s, %d CPUs; medians of %d interleaved rounds\n", runtime.Version(), runtime.GOOS, runtime.GOARCH, runtime.NumCPU(), s.Rounds)
	for _, section := range chosen {
		if err := section.run(s); err != nil {
			return fmt.Errorf("%s: %w", section.name, err)
		}
	}
	return nil
}
