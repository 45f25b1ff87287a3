package impl

import (
	"sync"
	"unsafe"
)

var decoders = sync.Pool{New: func() any { return new(Decoder) }}

// longestLent is the size of the longest input that goes into a decoder's own buffer. Most of a short
// document is keys and punctuation, so it takes less memory to copy just the strings that its value keeps.
const longestLent = 1 << 20

// openDecoder returns a decoder from a pool, to which close gives it back.
func openDecoder(data []byte) *Decoder {
	d := decoders.Get().(*Decoder)
	if len(data) > longestLent {
		d.blocks.hasLongText = true
		d.startOnCopy(data)
		return d
	}
	size := len(data) + len(padding)
	if size > len(d.buffer) {
		d.buffer = make([]byte, 2*size)
	}
	copy(d.buffer, data)
	copy(d.buffer[len(data):], padding)
	d.src = unsafe.String(&d.buffer[0], size)
	d.lent = true
	d.perBlock = scalarsPerBlock
	d.pos = skipSpace(d.src, 0)
	return d
}

func (d *Decoder) close() {
	if d.engine != nil {
		d.engine.release()
		d.engine = nil
	}
	if d.changed != nil || d.overflow != nil || !d.lent {
		d.changed, d.overflow, d.src = nil, nil, ""
	}
	d.cursor = cursor{}
	d.blocks.endDocument()
	d.scratch.endDocument()
	decoders.Put(d)
}

// Parse decodes and validates a document whose schema is s.
//
//go:noinline
func Parse[T any](data []byte, decode func(*Decoder, *T), s *Schema) (v T, err error) {
	d := openDecoder(data)
	decode(d, onStack(&v))
	if err = d.finishAndClose(s); err != nil {
		var zero T
		v = zero
	}
	return v, err
}

// Unmarshal is Parse into *v, which it leaves alone on failure.
//
//go:noinline
func Unmarshal[T any](v *T, data []byte, decode func(*Decoder, *T), s *Schema) error {
	var parsed T
	d := openDecoder(data)
	decode(d, onStack(&parsed))
	err := d.finishAndClose(s)
	if err == nil {
		*v = parsed
		return nil
	}
	return withDecoder(err, decode)
}

//go:noinline
func (d *Decoder) finishAndClose(s *Schema) error {
	err := d.Finish(s)
	d.close()
	return err
}

// ParseWithin is Parse for a schema that limits the bytes of a document.
func ParseWithin[T any](limit int, data []byte, decode func(*Decoder, *T), s *Schema) (v T, err error) {
	if len(data) > limit {
		return v, TooLarge(len(data), limit, s)
	}
	return Parse(data, decode, s)
}

// UnmarshalWithin is Unmarshal for such a schema. The data may be a part of a larger text, with spaces that
// were never sent, so the limit applies to the compact encoding of the value.
func UnmarshalWithin[T Appender](limit int, v *T, data []byte, decode func(*Decoder, *T), s *Schema) error {
	d := openDecoder(data)
	var parsed T
	decode(d, onStack(&parsed))
	err := d.Finish(s)
	if d.MayExceed(limit) {
		err = CheckSize(parsed, err, data, limit, s)
	}
	if err == nil {
		*v = parsed
	}
	d.close()
	return withDecoder(err, decode)
}

// Decoded returns a new value from a text that the generator has checked, such as a default. If a number
// in it overflows its Go type there is no value, rather than part of one.
func Decoded[T any](text string, decode func(*Decoder, *T)) T {
	return Default(text, func(d *Decoder) (v T) {
		decode(d, &v)
		return v
	})
}
