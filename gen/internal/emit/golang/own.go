package golang

import (
	"github.com/dave/jennifer/jen"

	"github.com/schemagen-go/schemagen/gen/internal/types/model"
)

// timeLayout returns the runtime's layout for a time.Time that stands for a date or a time of day,
// and nil for any other use of a type of the user's.
func (e *emitter) timeLayout(u model.Use) *jen.Statement {
	switch {
	case !u.AdaptsTime():
		return nil
	case u.Format == "date":
		return e.impl("DateLayout")
	default:
		return e.impl("TimeLayout")
	}
}

func (e *emitter) decodeOwn(target operand, s slot) jen.Code {
	into := target.address()
	if layout := e.timeLayout(s.Use); layout != nil {
		return call("d", "Time", into, layout)
	}
	if s.Custom.IsBase64 {
		return call("d", "Base64", into)
	}
	return call("d", "Custom", into)
}

func (e *emitter) encodeOwn(encoder expr, x operand, s slot) jen.Code {
	value := x.address()
	if layout := e.timeLayout(s.Use); layout != nil {
		value = e.impl("FormatTime").Call(value, layout)
	}
	method := "Own"
	if s.Nullable {
		method = "OwnOrNull"
	}
	return encoder().Dot(method).Call(value, e.schemaRef(s.Schema))
}
