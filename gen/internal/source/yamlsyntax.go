package source

import (
	"errors"
	"strconv"
	"strings"

	"github.com/goccy/go-yaml"
	"github.com/goccy/go-yaml/ast"
	"github.com/goccy/go-yaml/lexer"
	"github.com/goccy/go-yaml/parser"
	"github.com/goccy/go-yaml/token"
)

// syntax returns the syntax tree of each document that has content.
func (r *yamlReader) syntax(text string) (bodies []ast.Node, err error) {
	// The parser indexes past its input on some malformed files.
	defer func() {
		if recover() != nil {
			bodies, err = nil, Errorf(Pos{File: r.name}, "invalid YAML; check its quotes, brackets and indentation")
		}
	}()
	tokens := lexer.Tokenize(text)
	if err := r.checkTokens(tokens); err != nil {
		return nil, err
	}
	file, err := parser.Parse(tokens, 0, parser.AllowDuplicateMapKey())
	if err != nil {
		return nil, r.syntaxError(err)
	}
	for _, document := range file.Docs {
		if _, directive := document.Body.(*ast.DirectiveNode); document.Body != nil && !directive {
			bodies = append(bodies, document.Body)
		}
	}
	return bodies, nil
}

func (r *yamlReader) syntaxError(err error) error {
	pos, message := Pos{File: r.name}, err.Error()
	var syntax yaml.Error
	if errors.As(err, &syntax) {
		pos, message = r.pos(syntax.GetToken()), syntax.GetMessage()
	}
	// The message may quote the file.
	message = strings.Map(func(c rune) rune {
		if !strconv.IsPrint(c) {
			return ' '
		}
		return c
	}, message)
	return Errorf(pos, "invalid YAML: %.200s; check the quotes, brackets and indentation here", message)
}

// checkTokens refuses what the parser would recurse too deeply on, or change silently.
func (r *yamlReader) checkTokens(tokens token.Tokens) error {
	var columns []int // of the open block collections
	flow, prefixes := 0, 0
	for i, t := range tokens {
		switch t.Type {
		case token.SequenceStartType, token.MappingStartType:
			flow++
		case token.SequenceEndType, token.MappingEndType:
			flow = max(flow-1, 0)
		case token.SequenceEntryType, token.MappingKeyType, token.MappingValueType:
			column := t.Position.Column
			if t.Type == token.MappingValueType && i > 0 {
				column = tokens[i-1].Position.Column
			}
			for len(columns) > 0 && columns[len(columns)-1] >= column {
				columns = columns[:len(columns)-1]
			}
			if flow == 0 || t.Type != token.MappingValueType {
				columns = append(columns, column)
			}
		case token.DoubleQuoteType:
			if problem := loneSurrogate(t.Origin); problem != "" {
				return Errorf(r.pos(t), "%s", problem)
			}
		}
		if t.Type == token.TagType || t.Type == token.AnchorType {
			prefixes++
		} else if i == 0 || tokens[i-1].Type != token.AnchorType && t.Type != token.CommentType {
			prefixes = 0
		}
		if flow > MaxDepth || len(columns) > MaxDepth || prefixes > MaxDepth {
			return tooDeep(r.pos(t))
		}
	}
	return nil
}

// loneSurrogate describes the first escape in a double-quoted scalar that is half of a pair.
func loneSurrogate(quoted string) string {
	for i := 0; i < len(quoted); i++ {
		if quoted[i] != '\\' {
			continue
		}
		if _, ok := codeUnit(quoted[i:]); !ok {
			i++
			continue
		}
		_, size, problem := unicodeEscape(quoted[i:])
		if problem != "" {
			return problem
		}
		i += size - 1
	}
	return ""
}
