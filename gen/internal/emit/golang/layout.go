package golang

import (
	"bytes"
	"regexp"
	"unicode/utf8"
)

// oneLineMethod matches such a method, with its receiver's type and all that comes before its body.
var oneLineMethod = regexp.MustCompile(`^(func \(\w+ \*?([^)]+)\) [^{]*) \{ .* \}$`)

// groupOneLiners takes the empty lines from between a type's one-line methods that have no comments, and aligns their
// bodies as gofmt would. To have gofmt do that would take a second pass, and so double the generator's time.
func groupOneLiners(code []byte) []byte {
	declarations := bytes.Split(bytes.TrimSuffix(code, []byte("\n")), []byte("\n\n"))
	var out []byte
	for len(declarations) > 0 {
		heads := oneLineHeads(declarations)
		widest := 0
		for _, head := range heads {
			widest = max(widest, utf8.RuneCount(head))
		}
		for i, head := range heads {
			out = append(out, head...)
			out = append(out, bytes.Repeat([]byte(" "), widest-utf8.RuneCount(head))...)
			out = append(out, declarations[i][len(head):]...)
			out = append(out, '\n')
		}
		if len(heads) == 0 {
			out = append(out, declarations[0]...)
			out = append(out, '\n')
		}
		out = append(out, '\n')
		declarations = declarations[max(1, len(heads)):]
	}
	return out[:len(out)-1]
}

// oneLineHeads returns the heads of the one-line methods of one type that some declarations start with.
func oneLineHeads(declarations [][]byte) (heads [][]byte) {
	var receiver []byte
	for _, declaration := range declarations {
		if bytes.IndexByte(declaration, '\n') >= 0 {
			break
		}
		match := oneLineMethod.FindSubmatch(declaration)
		if match == nil || (receiver != nil && !bytes.Equal(match[2], receiver)) {
			break
		}
		heads = append(heads, match[1])
		receiver = match[2]
	}
	return heads
}
