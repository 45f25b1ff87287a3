package source

import (
	"cmp"
	"slices"
	"strings"

	"github.com/goccy/go-yaml/token"
)

// joinFlowLines mends the plain scalars that run over several lines within brackets or braces, as
// emitters write them. The lexer cuts one at each line that is not indented past its key.
func (r *yamlReader) joinFlowLines(tokens token.Tokens) token.Tokens {
	var joined token.Tokens
	flow := 0
	for i := 0; i < len(tokens); i++ {
		t := tokens[i]
		joined = append(joined, t)
		switch t.Type {
		case token.SequenceStartType, token.MappingStartType:
			flow++
		case token.SequenceEndType, token.MappingEndType:
			flow = max(flow-1, 0)
		}
		if flow == 0 || !isPlain(t) || tokens[i-1].Type == token.AnchorType || tokens[i-1].Type == token.AliasType {
			continue
		}
		parts := []string{t.Value}
		for ; i+1 < len(tokens) && isPlain(tokens[i+1]); i++ {
			parts = append(parts, r.foldBefore(tokens[i+1].Position.Line), tokens[i+1].Value)
		}
		if len(parts) > 1 {
			t.Type, t.Value = token.StringType, strings.Join(parts, "")
		}
	}
	return joined
}

func isPlain(t *token.Token) bool {
	return t.Indicator == token.NotIndicator && t.Type != token.DocumentHeaderType && t.Type != token.DocumentEndType
}

// foldBefore returns what the line breaks before a line stand for in a scalar (YAML 1.2, 6.5).
func (r *yamlReader) foldBefore(line int) string {
	empty := 0
	for i := min(line-2, len(r.lines)-1); i >= 0 && strings.Trim(r.lines[i], " \t") == ""; i-- {
		empty++
	}
	return cmp.Or(strings.Repeat("\n", empty), " ")
}

// fillEmpty gives a value to each entry of a block that has none, or only a tag or an anchor. The
// parser would take the next entry for that value.
func fillEmpty(tokens token.Tokens) token.Tokens {
	emptyAt := map[int]bool{}
	outsideFlow(tokens, func(i int) {
		opener := openerLength(tokens[i:])
		first := i // an anchor on a key is where its entry starts
		if opener == 2 && i > 1 && tokens[i-2].Type == token.AnchorType && tokens[i-2].Position.Line == tokens[i].Position.Line {
			first = i - 2
		}
		at := tokens[first].Position
		if opener == 0 || first > 0 && tokens[first-1].Position.Line == at.Line && !slices.Contains(compactOwners, tokens[first-1].Type) {
			return
		}
		next := afterOwnProperties(tokens, i+opener, at)
		if next == len(tokens) || tokens[next].Position.Line == tokens[next-1].Position.Line {
			return
		}
		column := tokens[next].Position.Column
		holdsSequence := opener == 2 && tokens[next].Type == token.SequenceEntryType
		if column < at.Column || column == at.Column && !holdsSequence {
			emptyAt[next-1] = true
		}
	})
	filled := make(token.Tokens, 0, len(tokens)+len(emptyAt))
	for i, t := range tokens {
		if filled = append(filled, t); emptyAt[i] {
			filled = append(filled, emptyAfter(t))
		}
	}
	return filled
}

// compactOwners may have a block start on their own line.
var compactOwners = []token.Type{token.SequenceEntryType, token.MappingKeyType, token.MappingValueType}

// afterOwnProperties skips the tags and anchors, from i on, that are indented past an entry.
func afterOwnProperties(tokens token.Tokens, i int, entry *token.Position) int {
	for i < len(tokens) && isProperty(tokens, i) && (tokens[i].Position.Line == entry.Line || tokens[i].Position.Column > entry.Column) {
		i++
	}
	return i
}

// isProperty reports whether a token other than the first is a tag, or a part of an anchor.
func isProperty(tokens token.Tokens, i int) bool {
	return tokens[i].Type == token.TagType || tokens[i].Type == token.AnchorType || tokens[i-1].Type == token.AnchorType
}

func emptyAfter(t *token.Token) *token.Token {
	after := *t.Position
	after.Column++
	return &token.Token{Type: token.NullType, Position: &after}
}
