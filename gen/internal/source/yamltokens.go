package source

import (
	"cmp"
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

// fillEmptyItems gives a value to each dash that has none. The parser would take a key on the next
// line, in the dash's own column, for the item.
func fillEmptyItems(tokens token.Tokens) token.Tokens {
	filled := make(token.Tokens, 0, len(tokens))
	for i, t := range tokens {
		filled = append(filled, t)
		if t.Type == token.SequenceEntryType && i+1 < len(tokens) && tokens[i+1].Position.Line > t.Position.Line &&
			tokens[i+1].Position.Column <= t.Position.Column {
			filled = append(filled, emptyAfter(t))
		}
	}
	return filled
}

func emptyAfter(t *token.Token) *token.Token {
	after := *t.Position
	after.Column++
	return &token.Token{Type: token.NullType, Position: &after}
}
