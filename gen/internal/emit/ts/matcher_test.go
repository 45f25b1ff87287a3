package ts

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/schemagen-go/schemagen/gen/internal/schema/pattern"
	"github.com/schemagen-go/schemagen/gen/internal/schema/pattern/patterntest"
	"github.com/schemagen-go/schemagen/internal/nodetool"
	"github.com/schemagen-go/schemagen/schemart/impl/regex"
)

const matcherHarness = `
import { backtrackMatcher } from "./patterns/backtrack.js";
import { dfaMatcher } from "./patterns/dfa.js";
import { LimitError } from "./base/errors.js";
import { nfaMatcher } from "./patterns/nfa.js";
import { isRegex } from "./formats/regex.js";
import { runsMatcher } from "./patterns/runs.js";

declare const console: { log(text: string): void };

function check(source: string, matcher: { test(text: string): boolean }, texts: string[], wants: (boolean | null)[]): void {
  wants.forEach((want, i) => {
    let got: boolean | null = null;
    try {
      got = matcher.test(texts[i]!);
    } catch (error) {
      if (!(error instanceof LimitError)) throw error;
    }
    if (got !== want) console.log(JSON.stringify({ source, text: texts[i]!.slice(0, 40), got, want }));
  });
}

function valid(source: string, want: boolean): void {
  if (isRegex(source) !== want) console.log(JSON.stringify({ source, want }));
}
`

// TestMatchers holds the TypeScript to Node's verdicts, and to Go's where Node has none.
func TestMatchers(t *testing.T) {
	ask, r := patterntest.Oracle(t), rand.New(rand.NewPCG(262, 2))
	var script strings.Builder
	script.WriteString(matcherHarness)
	literal := func(value any) []byte {
		text, err := json.Marshal(value)
		if err != nil {
			t.Fatal(err)
		}
		return text
	}
	engines := map[string]int{}
	check := func(c patterntest.Case, askNode bool) {
		p, err := pattern.Compile(c.Source())
		if err != nil {
			return
		}
		if s, ok := p.Sample(r, 0, 20); ok {
			c.Texts = append(c.Texts, s, s+"🐲")
		}
		wants := []*bool{}
		if askNode {
			for _, match := range ask(t, c).Matches {
				wants = append(wants, &match)
			}
		} else {
			for i, text := range c.Texts {
				matched, decided := p.Runtime().Matcher.Test(text)
				if wants = append(wants, nil); decided {
					wants[i] = &matched
				}
			}
		}
		expr, imports := matcherCode(p)
		engines[fmt.Sprint(imports)]++
		fmt.Fprintf(&script, "check(%s, %s, %s, %s);\n", literal(p.Source), expr, literal(c.Texts), literal(wants))
	}
	for i := range 1500 {
		c := patterntest.Random(r)
		if i%10 == 0 {
			c.Body += `|z[yz]{12}$` // too many states for a table
		}
		check(c, true)
		source := patterntest.Scrambled(r).Body
		fmt.Fprintf(&script, "valid(%s, %v);\n", literal(source), regex.Valid(source))
	}
	for _, source := range []string{`^AOS-\d+$`, `^[a-z_]{2,3}$`, `^v[0-9a-f-]*$`, `^\d?$`} {
		check(patterntest.Case{Body: source, Texts: []string{"", "AOS-", "AOS-09", "AOS-/", "AOS-:", "AOT-1", "AOS-1\n", "a", "a_", "zzz", "aaaa", "a`", "v", "v-f", "vg", "1", "12", "١"}}, true)
	}
	// Somewhere in this series the budget runs out.
	texts := []string{strings.Repeat("a", 50_000), "bb", "ba", "éÉ"}
	for n := 14; n < 22; n++ {
		texts = append(texts, strings.Repeat("a", n)+"!")
	}
	for _, source := range []string{`^(?=a)(a+)+$`, `^(?:(?<n>a)|(?<n>b))\k<n>$`, `^(é)(?i:\1)$`, `^(a+)+$`, `(?:a?){2000000000}b`} {
		check(patterntest.Case{Body: source, Texts: texts}, false)
	}
	check(patterntest.Case{Body: `^(?:a?){120000}b`, Texts: texts[:2]}, false)
	for source, want := range patterntest.Syntax {
		fmt.Fprintf(&script, "valid(%s, %v);\n", literal(source), want)
	}
	for engine, count := range engines {
		if len(engines) != 5 || count < 30 {
			t.Errorf("too few patterns reach %s: %v", engine, engines)
		}
	}

	dir := t.TempDir()
	err := os.CopyFS(dir, os.DirFS(filepath.Join(nodetool.Root(t), "templates", "runtime")))
	if err == nil {
		err = os.WriteFile(filepath.Join(dir, "main.ts"), []byte(script.String()), 0o666)
	}
	if err != nil {
		t.Fatal(err)
	}
	for _, command := range [][]string{
		{nodetool.Bin(t, "tsc"), "--strict", "--noUncheckedIndexedAccess", "--target", "es2022", "--module", "nodenext", "--outDir", "out", "main.ts"},
		{nodetool.Node(t), filepath.Join("out", "main.js")},
	} {
		cmd := exec.Command(command[0], command[1:]...)
		cmd.Dir = dir
		if out, err := cmd.CombinedOutput(); err != nil || len(out) > 0 {
			t.Fatalf("%s: %v\n%.3000s", command[0], err, out)
		}
	}
}
