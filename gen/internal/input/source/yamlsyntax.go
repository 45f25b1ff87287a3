package source

import (
	"bytes"
	"errors"
	"io"
	"strings"

	"go.yaml.in/yaml/v4"
	"go.yaml.in/yaml/v4/plugin/loaderlimits"
)

// syntax returns the library's tree for the text of one document, or nil if it has no content.
func (r *yamlReader) syntax(text []byte) (*yaml.Node, error) {
	// The library refuses these too, but without saying where.
	if i := bytes.IndexFunc(text, isUnprintable); i >= 0 {
		c := bytes.Runes(text[i:min(i+3, len(text))])[0]
		return nil, Errorf(After(r.start, text[:i]), `invalid YAML: the character %U is not allowed; remove it, or write \u%04x in double quotes`, c, c)
	}
	masked, err := r.masks.hideCharacters(r.start, text)
	if err != nil {
		return nil, err
	}
	masked = r.masks.hideFinalColons(masked)
	root, err := compose(masked)
	if isAboutAnchorName(err) {
		root, err = compose(r.masks.hideAnchorNames(masked))
	}
	if err != nil {
		return nil, r.syntaxError(text, err)
	}
	return root, nil
}

func isUnprintable(c rune) bool {
	isControl := c < ' ' && c != '\n' && c != '\t'
	return isControl || c == 0xFFFE || c == 0xFFFF
}

func isAboutAnchorName(err error) bool {
	e, ok := errors.AsType[*yaml.LoadError](err)
	return ok && (e.ContextMsg == "while scanning an anchor" || e.ContextMsg == "while scanning an alias")
}

var depthLimit = yaml.WithPlugin(loaderlimits.New(loaderlimits.DepthValue(MaxDepth)))

func compose(text []byte) (*yaml.Node, error) {
	in, done := meter(text)
	defer done()
	loader, err := yaml.NewLoader(in, depthLimit)
	if err != nil {
		return nil, err
	}
	var document, rest yaml.Node
	if err := loader.Load(&document); errors.Is(err, io.EOF) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	// What follows a complete value, as in "[1] 2", is only looked at when more is asked for.
	if err := loader.Load(&rest); err == nil {
		return nil, yaml.NewLoadError(yaml.ParserStage, `a second value needs "---" before it`, yaml.Mark{Line: rest.Line, Column: rest.Column}, nil)
	} else if !errors.Is(err, io.EOF) {
		return nil, err
	}
	root := document.Content[0]
	if root.Tag == "!!null" && root.Value == "" && root.Style == 0 && root.Anchor == "" {
		return nil, nil
	}
	return root, nil
}

// syntaxError words an error of the library about text.
func (r *yamlReader) syntaxError(text []byte, err error) error {
	e, ok := errors.AsType[*yaml.LoadError](err)
	if !ok {
		return Errorf(r.start, "invalid YAML: %v; check the quotes, brackets and indentation", err)
	}
	if strings.Contains(e.Message, errMemory.Error()) {
		return noVerdict(r.start, "reading this YAML document takes more than the limit of %d MiB of memory; split it with ---, or write it as JSON", maxYAMLMemory>>20)
	}
	message := r.masks.restore(e.Message, false)
	// An unclosed bracket or quote is noticed at the end, and a key without a colon on a later line.
	mark := e.Mark
	noticedLate := len(lineOf(text, mark.Line)) == 0 || e.ContextMsg == "while scanning a simple key"
	if noticedLate && e.ContextMark.Line > 0 {
		mark = e.ContextMark
	}
	pos := r.at(mark.Line, mark.Column)
	if len(lineOf(text, mark.Line)) == 0 { // that line belongs to the next document, if to any
		pos = After(r.start, bytes.TrimRight(text, " \n"))
	}
	if name, ok := strings.CutPrefix(message, "unknown anchor '"); ok {
		return Errorf(pos, "no anchor %q comes before this alias; define it first, or quote the value", strings.TrimSuffix(name, "' referenced"))
	}
	switch {
	case strings.HasPrefix(message, "exceeded max depth"):
		return tooDeep(pos)
	case strings.Contains(message, "invalid Unicode character escape"):
		return Errorf(pos, "this escape is half of a surrogate pair, or no character; add the other half, or write the character itself")
	}
	if err := r.spaceError(text, mark.Line); err != nil {
		return err
	}
	advice := "check the quotes, brackets and indentation here"
	if strings.Contains(message, "cannot start any token") {
		advice = "quote the value"
	} else if strings.Contains(message, "comment without preceding whitespace") {
		advice = "put a space before the #"
	}
	return Errorf(pos, "invalid YAML: %.200s; %s", message, advice)
}

// spaceError names a character that looks like a space and is none, as the likely cause of an error
// on a line. It returns nil if there is no such character.
func (r *yamlReader) spaceError(text []byte, number int) error {
	line := lineOf(text, number)
	if rest := bytes.TrimLeft(line, " -"); bytes.HasPrefix(rest, []byte("\t")) {
		return Errorf(r.at(number, 1+len(line)-len(rest)), "invalid YAML: this line is indented with a tab; use spaces")
	}
	// The library takes a no-break space for a letter, and so may stumble only on the next line.
	for _, n := range []int{number, number - 1} {
		before, _, found := bytes.Cut(lineOf(text, n), []byte("\u00a0"))
		isSeparator := len(bytes.Trim(before, " -")) == 0 || bytes.HasSuffix(before, []byte(":"))
		if found && isSeparator {
			return Errorf(After(r.at(n, 1), before), "invalid YAML: this is a no-break space (U+00A0); use a plain space")
		}
	}
	return nil
}

// lineOf returns a line of text, counted from 1, or nil if there is none.
func lineOf(text []byte, number int) []byte {
	for line := range bytes.Lines(text) {
		number--
		if number == 0 {
			return line
		}
	}
	return nil
}
