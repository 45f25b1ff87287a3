package ts

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// condition is a boolean expression together with its negation, so that neither needs a "!(...)".
type condition struct {
	holds, fails string
	operator     string // what joins the terms of holds, if it has several
}

var (
	always = condition{holds: "true", fails: "false"}
	never  = always.not()
)

var opposites = map[string]string{
	"===": "!==", "!==": "===", "<": ">=", ">=": "<", ">": "<=", "<=": ">", "&&": "||", "||": "&&",
}

func (c condition) not() condition { return condition{c.fails, c.holds, opposites[c.operator]} }

func call(function string, arguments ...string) condition {
	code := function + "(" + strings.Join(arguments, ", ") + ")"
	return condition{holds: code, fails: "!" + code}
}

// compare must not be given NaN, for which "<" is not the opposite of ">=".
func compare(left, operator string, right any) condition {
	return condition{holds: fmt.Sprint(left, " ", operator, " ", right), fails: fmt.Sprint(left, " ", opposites[operator], " ", right)}
}

func and(terms ...condition) condition { return join("&&", always, terms) }

func or(terms ...condition) condition { return join("||", never, terms) }

func join(operator string, neutral condition, terms []condition) condition {
	var kept []condition
	seen := map[condition]bool{neutral: true}
	for _, t := range terms {
		if t == neutral.not() {
			return t
		}
		if !seen[t] {
			seen[t] = true
			kept = append(kept, t)
		}
	}
	switch len(kept) {
	case 0:
		return neutral
	case 1:
		return kept[0]
	}
	holds, fails := make([]string, len(kept)), make([]string, len(kept))
	for i, t := range kept {
		holds[i], fails[i] = t.holds, t.fails
		if t.operator == opposites[operator] {
			holds[i], fails[i] = "("+t.holds+")", "("+t.fails+")"
		}
	}
	return condition{strings.Join(holds, " "+operator+" "), strings.Join(fails, " "+opposites[operator]+" "), operator}
}

// choose evaluates test once, and then one of two conditions.
func choose(test, then, otherwise condition) condition {
	switch {
	case test == always:
		return then
	case test == never:
		return otherwise
	case then == always:
		return or(test, otherwise)
	case otherwise == always:
		return or(test.not(), then)
	case otherwise == never:
		return and(test, then)
	case then == never:
		return and(test.not(), otherwise)
	}
	return condition{
		holds: "(" + test.holds + " ? " + then.holds + " : " + otherwise.holds + ")",
		fails: "(" + test.holds + " ? " + then.fails + " : " + otherwise.fails + ")",
	}
}

// returned spells a condition after "return".
func returned(c condition) string {
	if code := broken(c.holds, c.operator); code != c.holds {
		return "(" + code + ")"
	}
	return c.holds
}

// block is the statements of a check.
type block []string

// line adds a statement, unless it could not be reached.
func (b *block) line(parts ...string) {
	if len(*b) == 0 || !strings.HasPrefix((*b)[len(*b)-1], "return ") {
		*b = append(*b, strings.Join(parts, ""))
	}
}

func (b *block) add(more block) {
	for _, line := range more {
		b.line(line)
	}
}

// require makes the check fail unless a condition holds.
func (b *block) require(c condition) {
	if c == never {
		b.line("return false;")
	} else if c != always {
		b.line("if (", broken(c.fails, opposites[c.operator]), ") return false;")
	}
}

// broken puts the terms of a long expression on lines of their own.
func broken(code, operator string) string {
	if len(code) <= lineWidth || operator == "" {
		return code
	}
	var b strings.Builder
	depth, start := 0, 0
	for _, at := range token.FindAllStringIndex(code, -1) {
		switch code[at[0]:at[1]] {
		case "(":
			depth++
		case ")":
			depth--
		case operator:
			if depth == 0 {
				b.WriteString("\n  " + code[start:at[1]])
				start = at[1] + 1
			}
		}
	}
	return b.String() + "\n  " + code[start:] + "\n"
}

// token matches the parts of a check's code that matter here. Strings are matched to be skipped.
var token = regexp.MustCompile(`"(?:[^"\\]|\\.)*"|[\pL\pN\pM_$]+:?|[()]|&&|\|\|`)

// mentions reports whether the statements use a variable.
func (b block) mentions(name string) bool {
	return slices.ContainsFunc(b, func(line string) bool {
		return strings.Contains(line, name) && slices.Contains(token.FindAllString(line, -1), name)
	})
}

// declaring starts the statements with a constant, if they use it.
func (b block) declaring(name, value string) block {
	if !b.mentions(name) {
		return b
	}
	return append(block{"const " + name + " = " + value + ";"}, b...)
}

// nest adds statements under a heading such as "for (...)", unless there are none.
func (b *block) nest(heading string, body block) {
	if len(body) > 0 {
		b.line(heading, " {")
		b.indent(body)
		b.line("}")
	}
}

func (b *block) indent(body block) {
	for _, line := range body {
		b.line("  ", indent(line))
	}
}

// when adds a statement that runs only if a condition holds.
func (b *block) when(c condition, statement string) {
	if c == always {
		b.line(statement)
	} else if c != never {
		b.line("if (", c.holds, ") ", statement)
	}
}

// clause adds statements to a switch, under some values.
func (b *block) clause(values []string, body block) {
	for _, value := range values {
		b.line("case ", value, ":")
	}
	b.indent(body)
}
