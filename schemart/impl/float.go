package impl

import (
	"math"
	"strconv"
)

// appendFloat appends the shortest literal that reads back as f, which is finite. A whole number
// within int64 keeps every digit, since to a reader of integers the shortest one may be another.
func appendFloat(dst []byte, f float64) []byte {
	abs := math.Abs(f)
	switch {
	case f >= -(1<<63) && f < 1<<63 && f == math.Trunc(f):
		return strconv.AppendInt(dst, int64(f), 10)
	case abs < 1e-6 || abs >= 1e21:
		return strconv.AppendFloat(dst, f, 'e', -1, 64)
	default:
		return strconv.AppendFloat(dst, f, 'f', -1, 64)
	}
}
