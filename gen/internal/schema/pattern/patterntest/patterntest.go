// Package patterntest gives the tests of both languages random patterns, and Node's verdicts.
package patterntest

import (
	"bufio"
	"encoding/json"
	"io"
	"math/rand/v2"
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/schemagen-go/schemagen/internal/nodetool"
)

// Case is a pattern and texts to search.
type Case struct {
	Body string
	// Flags apply to all of Body. Node 20 has no modifiers, so it gets them as flags.
	Flags string
	Texts []string
}

// Source is the pattern as a schema would have it.
func (c Case) Source() string {
	if c.Flags == "" {
		return c.Body
	}
	return "(?" + c.Flags + ":" + c.Body + ")"
}

// Answer is what Node makes of a [Case].
type Answer struct {
	Valid, Legacy bool
	Matches       []bool
}

// The search is spelt out, since V8 also tries \B and lookaround in the middle of a surrogate pair.
// The time limit leaves Matches empty where V8 blows up.
const script = `
const vm = require("node:vm");
const job = new vm.Script("search()"), context = vm.createContext({});
require("node:readline").createInterface({ input: process.stdin }).on("line", (line) => {
  const { Body, Flags, Texts } = JSON.parse(line);
  const parse = (flags) => { try { return new RegExp(Body, Flags + flags); } catch { return null; } };
  const re = parse("uy") ?? parse("y");
  context.search = () => (Texts ?? []).map((text) => {
    for (let i = 0; i <= text.length; i += re.unicode && text.codePointAt(i) > 0xffff ? 2 : 1) {
      re.lastIndex = i;
      if (re.test(text)) return true;
    }
    return false;
  });
  let Matches = [];
  try { if (re) Matches = job.runInContext(context, { timeout: 500 }); } catch {}
  console.log(JSON.stringify({ Valid: !!re, Legacy: !!re && !re.unicode, Matches }));
});`

// Oracle starts Node for the length of the test.
func Oracle(t testing.TB) func(testing.TB, Case) Answer {
	t.Helper()
	cmd := exec.Command(nodetool.Node(t), "-e", script)
	cmd.Stderr = os.Stderr
	var in io.WriteCloser
	out, err := cmd.StdoutPipe()
	if err == nil {
		in, err = cmd.StdinPipe()
	}
	if err == nil {
		err = cmd.Start()
	}
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if err := in.Close(); err != nil {
			t.Error(err)
		}
		if err := cmd.Wait(); err != nil {
			t.Error(err)
		}
	})
	questions, answers := json.NewEncoder(in), json.NewDecoder(bufio.NewReader(out))
	return func(t testing.TB, c Case) (answer Answer) {
		t.Helper()
		if err := questions.Encode(c); err != nil {
			t.Fatal(err)
		}
		if err := answers.Decode(&answer); err != nil {
			t.Fatal(err)
		}
		return answer
	}
}

var (
	atoms = append(strings.Fields(`a a a b b c A k s 0 - é 🐲 . . \. \/ \n \d \D \w \W \s \S [ab] [^a] [a-c0] [^\s] [^] [] [\w-] [\^\]\\]
		[+--] [^\W0] [é-🐲] \x61 \u0062 \u{1F432} \ud83d\udc32 \ud83d \cJ \0 \p{L} \P{Ll} [^\p{Lu}b] \p{sc=Greek}`), " ")
	legacyAtoms = strings.Fields(`\_ \- ] { \8 \12 \141 \c [\c1] [\d-a] \k \u{2} \x6 [\1]`)
	places      = strings.Fields(`^ $ \b \B`)
	quantifiers = strings.Fields(`* + ? * + ? *? +? ?? {0} {1} {2} {2,} {0,2} {1,3} {1,2}? {2,}?`)
	characters  = []rune("aaaabbbcABkK\u212aſsS00_-. \n\u2028\u00a0éÉσ🐲🐉/^]")
	scraps      = strings.Fields(`( ( ) ) (?: (?= (?! (?<= (?<! (?<n> (?<\u0061$> (?<1> (? [ ] [^ { } {1} {2,1} {1,} , - | * + ? ^ $ . \ \k \k<n> \1 \2
		\0 \c \x \u \u{ \ud83d \udc32 \b \d \- \/ \p{L} \p a A 0 1 9 41 10FFFF 110000 < > = ! 🐲`)
)

func pick[T any](r *rand.Rand, from []T) T { return from[r.IntN(len(from))] }

// Random returns a case whose pattern is usually valid.
func Random(r *rand.Rand) Case {
	c := Case{Body: choice(r, r.IntN(4), r.IntN(3) == 0)}
	if r.IntN(3) > 0 {
		c.Body = "^" + c.Body
	}
	if r.IntN(3) > 0 {
		c.Body += "$"
	}
	if r.IntN(4) == 0 {
		c.Flags = pick(r, []string{"i", "i", "m", "s", "ims"})
	}
	for range 16 {
		text, from := make([]rune, r.IntN(7)), characters[:1+r.IntN(len(characters))]
		for i := range text {
			text[i] = pick(r, from)
		}
		c.Texts = append(c.Texts, string(text))
	}
	return c
}

// Scrambled returns a case whose pattern is scraps of syntax.
func Scrambled(r *rand.Rand) Case {
	c := Random(r)
	c.Body, c.Flags = "", ""
	for range 1 + r.IntN(6) {
		c.Body += pick(r, scraps)
	}
	return c
}

func choice(r *rand.Rand, depth int, irregular bool) string {
	var b strings.Builder
	for range 1 + r.IntN(4) {
		switch n := r.IntN(40); {
		case n < 2:
			b.WriteString(pick(r, places))
			continue
		case n < 6 && depth > 0:
			b.WriteString("|")
			continue
		case n < 12 && depth > 0 && irregular:
			b.WriteString(pick(r, []string{"(?=", "(?!", "(?<=", "(?<!"}) + choice(r, depth-1, true) + ")")
			continue
		case n < 22 && depth > 0:
			b.WriteString(pick(r, []string{"(", "(", "(?:"}) + choice(r, depth-1, irregular) + ")")
		case n < 27 && irregular:
			b.WriteString(pick(r, []string{`\1`, `\1`, `\2`}))
		case n == 39:
			b.WriteString(pick(r, legacyAtoms))
		default:
			b.WriteString(pick(r, atoms))
		}
		if r.IntN(2) == 0 {
			b.WriteString(pick(r, quantifiers))
		}
	}
	return b.String()
}

// Syntax gives verdicts on ES2025 syntax and on limits, where Node 20 cannot be the oracle.
var Syntax = map[string]bool{
	`(?i:a)`: true, `(?-i:a)`: true, `(?im-s:a)`: true, `(?i-:a)`: true, `[(?x:]`: true, `\(?ii:`: true,
	`(?-:a)`: false, `(?ii:a)`: false, `(?i-i:a)`: false, `(?i-m-s:a)`: false, `(?x:a)`: false, `(?i)a`: false,
	`(?<n>a)|(?<n>b)`: true, `(?:(?<n>a)|(?<n>b))\k<n>`: true, `(?<n>a)|((?<n>b)|(?<n>c))`: true,
	`(?<n>a)(?<n>b)`: false, `(?<n>a|(?<n>b))`: false, `((?<n>a)|b)(c|(?<n>d))`: false, `(?<n>a)|(?<n>b)(?<n>c)`: false,
	`(?<a>x)(?<\u0061>y)`: false, `(?<a>x)|(?<\u{61}>y)`: true, `(?P<n>a)`: false, `\a`: false,
	`\p{Script_Extensions=Latn}`: true, `\p{Latin}`: false, `\p{letter}`: false, `\p{gc=Alpha}`: false, `\p{}`: false,
	strings.Repeat("(", 1000) + strings.Repeat(")", 1000): true,
	strings.Repeat("(", 1001) + strings.Repeat(")", 1001): false,
}
