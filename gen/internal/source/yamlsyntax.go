package source

import (
	"errors"
	"slices"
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
	if i := strings.IndexFunc(text, isMask); i >= 0 {
		return nil, Errorf(endOf(r.name, []byte(text[:i])), "this is a Unicode noncharacter; write it as an escape in double quotes")
	}
	text = maskPlain(text)
	tokens := lexer.Tokenize(text)
	if err := r.checkSurrogates(text, tokens); err != nil {
		return nil, err
	}
	unmask(tokens)
	if invalid := tokens.InvalidToken(); invalid != nil {
		return nil, r.syntaxError(&yaml.SyntaxError{Message: invalid.Error, Token: invalid})
	}
	tokens = slices.DeleteFunc(r.joinFlowLines(tokens), func(t *token.Token) bool { return t.Type == token.CommentType })
	if err := r.checkNesting(tokens); err != nil {
		return nil, err
	}
	if err := r.checkProperties(tokens); err != nil {
		return nil, err
	}
	for _, document := range splitDocuments(fillEmpty(r.takeScalarTags(tokens))) {
		body, err := r.parsePieces(document)
		if err != nil {
			return nil, err
		}
		if body != nil {
			bodies = append(bodies, body)
		}
	}
	return bodies, nil
}

// splitDocuments returns the tokens between the markers of documents, without directives. Left to
// itself, the parser drops all that follows an empty document.
func splitDocuments(tokens token.Tokens) []token.Tokens {
	var documents []token.Tokens
	for len(tokens) > 0 {
		end := slices.IndexFunc(tokens, func(t *token.Token) bool {
			return t.Type == token.DocumentHeaderType || t.Type == token.DocumentEndType
		})
		if end < 0 {
			return append(documents, tokens)
		}
		if end > 0 && !areDirectives(tokens[:end]) {
			documents = append(documents, tokens[:end])
		}
		tokens = tokens[end+1:]
	}
	return documents
}

func areDirectives(tokens token.Tokens) bool {
	line := 0
	for _, t := range tokens {
		if t.Position.Line != line && t.Type != token.DirectiveType {
			return false
		}
		line = t.Position.Line
	}
	return true
}

// parseWhole hands tokens to the parser. The result is nil if they hold no value.
func (r *yamlReader) parseWhole(tokens token.Tokens) (ast.Node, error) {
	tokens = slices.Clone(tokens)
	// The parser refuses an anchor on an empty value if nothing at all follows it.
	if n := len(tokens); n > 1 && tokens[n-2].Type == token.AnchorType {
		tokens = append(tokens, emptyAfter(tokens[n-1]))
	}
	file, err := parser.Parse(tokens, 0, parser.AllowDuplicateMapKey())
	if err != nil {
		return nil, r.syntaxError(err)
	}
	if len(file.Docs) == 0 {
		return nil, nil
	}
	return file.Docs[0].Body, nil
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

// checkNesting refuses what the parser would recurse too deeply on.
func (r *yamlReader) checkNesting(tokens token.Tokens) error {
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
		}
		if t.Type == token.TagType || t.Type == token.AnchorType {
			prefixes++
		} else if i == 0 || tokens[i-1].Type != token.AnchorType {
			prefixes = 0
		}
		if flow > MaxDepth || len(columns) > MaxDepth || prefixes > MaxDepth {
			return tooDeep(r.pos(t))
		}
	}
	return nil
}

// checkSurrogates refuses an escape that is half of a pair, which the lexer turns into U+FFFD. Only
// the lexer knows which backslashes are escapes, so a suspect text is read again with the suspects
// changed: if a double-quoted scalar changes too, it had one.
func (r *yamlReader) checkSurrogates(text string, tokens token.Tokens) error {
	var changed []byte
	for i := 0; i < len(text); i++ {
		if text[i] != '\\' {
			continue
		}
		if _, ok := codeUnit(text[i:]); !ok {
			i++
		} else if _, size, problem := unicodeEscape(text[i:]); problem == "" {
			i += size - 1
		} else {
			if changed == nil {
				changed = []byte(text)
			}
			copy(changed[i:], `\u0020`)
		}
	}
	if changed == nil {
		return nil
	}
	for i, t := range lexer.Tokenize(string(changed)) {
		if t.Type == token.DoubleQuoteType && (i >= len(tokens) || tokens[i].Value != t.Value) {
			return Errorf(r.pos(t), "this string has half of a surrogate pair; add the other half, or write the character itself")
		}
	}
	return nil
}
