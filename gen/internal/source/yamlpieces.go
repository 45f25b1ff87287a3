package source

import (
	"slices"

	"github.com/goccy/go-yaml/ast"
	"github.com/goccy/go-yaml/token"
)

// maxUnsplitEntries bounds the entries of a stretch that cannot be parsed in pieces.
const maxUnsplitEntries = 20_000

// parsePieces parses a value. The parser's time grows with the square of a block's entries, so a
// large block goes to it a few entries at a time.
func (r *yamlReader) parsePieces(tokens token.Tokens) (ast.Node, error) {
	if len(tokens) <= r.pieceSize {
		return r.parseWhole(tokens)
	}
	if node, err := r.joinPieces(tokens); node != nil || err != nil {
		return node, err
	}
	entries := 0
	outsideFlow(tokens, func(i int) {
		if t := tokens[i].Type; t == token.MappingValueType || t == token.MappingKeyType {
			entries++
		}
	})
	if entries > maxUnsplitEntries {
		return nil, Errorf(r.pos(tokens[0]), "this block is past the limit of %d entries for one with keys of this form; write plain or quoted keys", maxUnsplitEntries)
	}
	return r.parseWhole(tokens)
}

// joinPieces returns no node where the tokens are not a plain block.
func (r *yamlReader) joinPieces(tokens token.Tokens) (ast.Node, error) {
	starts := entryStarts(tokens)
	if len(starts) == 0 {
		return nil, nil
	}
	if len(starts) == 1 {
		return r.parseEntry(tokens)
	}
	var block ast.Node
	from := 0
	ends := append(starts[1:], len(tokens))
	for i, end := range ends {
		if i+1 < len(ends) && ends[i+1]-from <= r.pieceSize {
			continue
		}
		piece, err := r.parsePieces(tokens[from:end])
		if from = end; err != nil {
			return nil, err
		}
		if block == nil {
			block = piece
		} else if !extend(block, piece) {
			return nil, nil
		}
	}
	return block, nil
}

func extend(block, piece ast.Node) bool {
	switch block := block.(type) {
	case *ast.MappingNode:
		if piece, ok := piece.(*ast.MappingNode); ok {
			block.Values = append(block.Values, piece.Values...)
			return true
		}
	case *ast.SequenceNode:
		if piece, ok := piece.(*ast.SequenceNode); ok {
			block.Values = append(block.Values, piece.Values...)
			return true
		}
	}
	return false
}

// parseEntry parses one entry whose value is a large block. The entry is parsed as far as the
// block's first key or dash, and the block is then put in its place.
func (r *yamlReader) parseEntry(tokens token.Tokens) (ast.Node, error) {
	inner := openerLength(tokens)
	for inner < len(tokens) && isProperty(tokens, inner) {
		inner++
	}
	if inner == len(tokens) || len(entryStarts(tokens[inner:])) == 0 {
		return nil, nil
	}
	entry, err := r.parseWhole(tokens[:inner+openerLength(tokens[inner:])])
	slot := blockSlot(entry)
	if slot == nil {
		return nil, err
	}
	*slot, err = r.parsePieces(tokens[inner:])
	return entry, err
}

// blockSlot returns where a block of one entry holds another block, or nil.
func blockSlot(entry ast.Node) *ast.Node {
	var slot *ast.Node
	if n, ok := entry.(*ast.MappingNode); ok && len(n.Values) == 1 {
		slot = &n.Values[0].Value
	} else if n, ok := entry.(*ast.SequenceNode); ok && len(n.Values) == 1 {
		slot = &n.Values[0]
	}
	for slot != nil {
		switch n := (*slot).(type) {
		case *ast.AnchorNode:
			slot = &n.Value
		case *ast.TagNode:
			slot = &n.Value
		case *ast.MappingNode, *ast.SequenceNode:
			return slot
		default:
			return nil
		}
	}
	return nil
}

// entryStarts returns the index of each entry of the block that the tokens are, or nil.
func entryStarts(tokens token.Tokens) []int {
	opener, column := openerLength(tokens), tokens[0].Position.Column
	if opener == 0 {
		return nil
	}
	var starts []int
	escapes := false
	outsideFlow(tokens, func(i int) {
		length := openerLength(tokens[i:])
		if slices.Contains(keyPrefixes, tokens[i].Type) {
			length = 2
		}
		if i > 0 && slices.Contains(ownersOfNext, tokens[i-1].Type) || length == 0 {
			return
		}
		at := tokens[i].Position.Column
		// A sequence may stand in the column of the key that holds it, but not the reverse.
		escapes = escapes || at < column || at == column && length > opener
		if at == column && length == opener {
			starts = append(starts, i)
		}
	})
	if escapes {
		return nil
	}
	return starts
}

// keyPrefixes start a key, if they stand in the column of a mapping's keys.
var keyPrefixes = []token.Type{token.MappingKeyType, token.AnchorType, token.AliasType, token.TagType}

// ownersOfNext are the tokens that the one after them belongs to.
var ownersOfNext = []token.Type{token.LiteralType, token.FoldedType, token.AnchorType, token.AliasType, token.MappingKeyType}

// openerLength returns 1 if the tokens start with a dash, 2 if with a simple key, and otherwise 0.
func openerLength(tokens token.Tokens) int {
	first := tokens[0]
	switch {
	case first.Type == token.SequenceEntryType:
		return 1
	case len(tokens) > 1 && tokens[1].Type == token.MappingValueType && tokens[1].Position.Line == first.Position.Line &&
		(first.Indicator == token.NotIndicator || first.Indicator == token.QuotedScalarIndicator):
		return 2
	}
	return 0
}

func outsideFlow(tokens token.Tokens, visit func(i int)) {
	depth := 0
	for i, t := range tokens {
		switch {
		case t.Type == token.SequenceStartType || t.Type == token.MappingStartType:
			depth++
		case t.Type == token.SequenceEndType || t.Type == token.MappingEndType:
			depth = max(depth-1, 0)
		case depth == 0:
			visit(i)
		}
	}
}
