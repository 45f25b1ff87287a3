package source

import (
	"slices"

	"github.com/goccy/go-yaml/token"
)

// takeScalarTags moves each tag that has its scalar beside it into r.tags. The parser would measure
// the indentation of a tagged key from the wrong column.
func (r *yamlReader) takeScalarTags(tokens token.Tokens) token.Tokens {
	r.tags = map[*token.Token]string{}
	kept := make(token.Tokens, 0, len(tokens))
	for i, t := range tokens {
		if t.Type != token.TagType || i+1 == len(tokens) || !isScalar(tokens[i+1]) || tokens[i+1].Position.Line != t.Position.Line {
			kept = append(kept, t)
			continue
		}
		scalar := tokens[i+1]
		if r.tags[scalar], scalar.Position = t.Value, t.Position; isPlain(scalar) {
			scalar.Type = token.StringType
		}
	}
	return kept
}

func isScalar(t *token.Token) bool { return isPlain(t) || t.Indicator == token.QuotedScalarIndicator }

// afterProperties are the tokens that cannot follow a tag or an anchor on its line.
var afterProperties = []token.Type{token.SequenceEntryType, token.MappingKeyType, token.AliasType, token.DirectiveType}

// checkProperties refuses tags and anchors that stand where YAML allows none (1.2, 6.9), since the
// parser makes something of them.
func (r *yamlReader) checkProperties(tokens token.Tokens) error {
	for i, t := range tokens {
		end := i + 1
		if t.Type == token.AnchorType || t.Type == token.AliasType {
			if end == len(tokens) || !isPlain(tokens[end]) || tokens[end].Position.Line != t.Position.Line {
				return Errorf(r.pos(t), "invalid YAML: %q has no name after it; add one, or quote the value", t.Value)
			}
			end++
		}
		if t.Type != token.TagType && t.Type != token.AnchorType || end == len(tokens) || tokens[end].Position.Line != t.Position.Line {
			continue
		}
		if next := tokens[end]; next.Type == t.Type || slices.Contains(afterProperties, next.Type) {
			return Errorf(r.pos(next), "invalid YAML: this cannot follow a tag or an anchor on its line; move it to the next, or quote the value")
		}
	}
	return nil
}
