package impl

import (
	"math"

	"github.com/schemagen-go/schemagen/schemart"
)

// The limits on documents. Past any but the last two there is no verdict, only a LimitError.
const (
	maxDepth          = 1024
	maxDocumentBytes  = math.MaxInt32 - len(padding) // offsets are int32
	maxNumberLength   = 10_000
	maxExponentDigits = 15
	// maxFilledValues bounds defaults that hold each other, and the copies on which nested unions try their branches.
	maxFilledValues = 1_000_000

	maxViolations = 1000
	// maxPointerBytes keeps a long key from being repeated in every violation below it.
	maxPointerBytes = 4 << 20
)

func tooDeep() error { return &schemart.LimitError{Limit: "nesting depth", Max: maxDepth} }

func tooLong() error { return &schemart.LimitError{Limit: "document size", Max: maxDocumentBytes} }
