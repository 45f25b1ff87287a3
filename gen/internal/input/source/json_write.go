package source

import (
	"strconv"

	"github.com/schemagen-go/schemagen/schemart/impl"
)

// JSON returns v as compact JSON, with members in their order and numbers as they were written.
func (v *Value) JSON() []byte { return v.appendJSON(nil) }

func (v *Value) appendJSON(dst []byte) []byte {
	switch v.Kind {
	case Bool:
		return strconv.AppendBool(dst, v.Bool)
	case Number:
		return append(dst, v.Text...)
	case String:
		return impl.AppendQuoted(dst, v.Text)
	case Array:
		dst = append(dst, '[')
		for i, item := range v.Items {
			if i > 0 {
				dst = append(dst, ',')
			}
			dst = item.appendJSON(dst)
		}
		return append(dst, ']')
	case Object:
		dst = append(dst, '{')
		for i, m := range v.Members {
			if i > 0 {
				dst = append(dst, ',')
			}
			dst = m.Value.appendJSON(append(impl.AppendQuoted(dst, m.Name), ':'))
		}
		return append(dst, '}')
	default:
		return append(dst, "null"...)
	}
}
