package impl

import (
	"encoding/base64"
	"errors"
)

var strictBase64 = base64.StdEncoding.Strict()

// Base64 reads a string as bytes. A text that they would not be written as again does not fit.
func (d *Decoder) Base64(into *[]byte) {
	start := d.pos
	text := d.String()
	if d.refused {
		return
	}
	decoded, err := strictBase64.DecodeString(text)
	if err == nil && strictBase64.EncodedLen(len(decoded)) != len(text) {
		err = errors.New("line breaks in base64 would be lost")
	}
	if err != nil {
		d.overflow = &misfit{start: start, end: d.pos, goType: "[]byte", cause: err}
		d.Refuse()
	}
	*into = decoded
}
