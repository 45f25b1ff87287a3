package formats

import (
	"bytes"
	"encoding/json"
	"flag"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/schemagen-go/schemagen/internal/nodetool"
)

var (
	seed    = flag.Uint64("seed", 1, "seed of the strings given to both runtimes")
	mutants = flag.Int("mutants", 4000, "how many strings each format gets")
)

// batch is strings for one function of the TypeScript runtime.
type batch struct {
	Module, Func string
	Texts        []string
	format       *Format
}

func TestRuntimesAgree(t *testing.T) {
	random := rand.New(rand.NewPCG(*seed, 0))
	var batches []batch
	for _, s := range samples {
		f := Lookup(s.name, s.draft)
		texts := slices.Concat(s.valid, s.invalid)
		// Mutants that are still valid breed further, so the strings stay near the boundary.
		parents := slices.Clone(texts)
		for range *mutants {
			text := mutate(random, parents)
			if texts = append(texts, text); f.Check(text) {
				parents = append(parents, text)
			}
		}
		batches = append(batches, batch{f.TSModule, f.TSFunc, texts, f})
	}
	compare(t, batches)
}

// A check that is quadratic would not finish on these, and one that recurses would throw.
func TestRuntimesAgreeOnLongInput(t *testing.T) {
	shapes := map[string][][2]string{
		"time":                  {{"09:30:00.", "1"}},
		"duration":              {{"P", "1"}},
		"email":                 {{"", "a."}},
		"idn-email":             {{"a@", "é"}},
		"idn-hostname":          {{"", "é"}},
		"uri":                   {{"a://", "a"}, {"a://", ":"}, {"a:", "%20/"}},
		"iri-reference":         {{"", "é"}, {"?", "\uE000"}},
		"uri-template":          {{"", "{a}"}, {"", "{a"}, {"{", "a."}},
		"relative-json-pointer": {{"", "1"}, {"0", "/~0"}},
	}
	var batches []batch
	for name, list := range shapes {
		f := Lookup(name, 2020)
		b := batch{Module: f.TSModule, Func: f.TSFunc, format: f}
		for _, shape := range list {
			text := shape[0] + strings.Repeat(shape[1], 300_000)
			b.Texts = append(b.Texts, text, text+" ")
		}
		batches = append(batches, b)
	}
	compare(t, batches)
}

var alphabet = []rune("\x00\t\n !\"#$%&'()*+,-./0123456789:;<=>?@ADFHMPSTVWYZ[\\]^_`aflnvxz{|}~\x7f" +
	"\u0085\u00A0·ßéüſ\u212A\u0301\u0302\u0323\u0375αש\u05F3اب\u064E١۱क\u094D\u0CC6\u0CC2\u0CD5\u200C\u200D\u2028。・ア例" +
	"\uE000\uFDD0\uFFFD😀\U00020000\U0001FFFF\U000E0100\U000F0000")

// mutate replaces a short stretch of one parent by nothing, a character or a piece of another.
func mutate(random *rand.Rand, parents []string) string {
	pick := func(longest int) (text []rune, from, to int) {
		text = []rune(parents[random.IntN(len(parents))])
		from = random.IntN(len(text) + 1)
		return text, from, min(from+random.IntN(longest+1), len(text))
	}
	var insert []rune
	switch random.IntN(6) {
	case 0:
	case 1, 2:
		other, from, to := pick(6)
		insert = other[from:to]
	case 3:
		insert = []rune{random.Int32N(0x3100)}
	default:
		insert = []rune{alphabet[random.IntN(len(alphabet))]}
	}
	text, from, to := pick(2)
	return string(slices.Replace(text, from, to, insert...))
}

func compare(t *testing.T, batches []batch) {
	t.Helper()
	dir := t.TempDir()
	if err := os.CopyFS(dir, os.DirFS("testdata")); err != nil {
		t.Fatal(err)
	}
	var modules []string
	for _, b := range batches {
		modules = append(modules, b.Module+".ts")
	}
	slices.Sort(modules)
	esbuild(t, "", append(slices.Compact(modules), "--outdir="+dir, "--out-extension:.js=.mjs")...)

	input, err := json.Marshal(batches)
	if err != nil {
		t.Fatal(err)
	}
	node := exec.Command(nodetool.Node(t), filepath.Join(dir, "verdicts.mjs"))
	node.Stdin, node.Stderr = bytes.NewReader(input), t.Output()
	output, err := node.Output()
	if err != nil {
		t.Fatal(err)
	}
	var verdicts [][]bool
	if err := json.Unmarshal(output, &verdicts); err != nil {
		t.Fatal(err)
	}
	for i, b := range batches {
		for j, text := range b.Texts {
			if inGo := b.format.Check(text); inGo != verdicts[i][j] {
				t.Errorf("%s(%+.100q) is %t, but Go says %t", b.Func, text, !inGo, inGo)
				break
			}
		}
	}
}

func TestUnusedFormatsAreShakenOut(t *testing.T) {
	if code := esbuild(t, `import "./format.js"; import "./idn.js";`, "--minify"); len(bytes.TrimSpace(code)) != 0 {
		t.Errorf("importing the formats without using them leaves %.300s", code)
	}
}

// esbuild bundles in the folder of the TypeScript runtime's formats.
func esbuild(t *testing.T, stdin string, args ...string) []byte {
	t.Helper()
	cmd := exec.Command(nodetool.Bin(t, "esbuild"), append(args, "--bundle", "--format=esm", "--log-level=error")...)
	cmd.Dir = filepath.Join(nodetool.Root(t), "templates", "runtime", "formats")
	cmd.Stdin, cmd.Stderr = strings.NewReader(stdin), t.Output()
	code, err := cmd.Output()
	if err != nil {
		t.Fatal(err)
	}
	return code
}
