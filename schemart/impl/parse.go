package impl

import (
	"sync"
	"unsafe"
)

var decoders = sync.Pool{New: func() any { return new(Decoder) }}

// longestLent is the size of the longest input that goes into a decoder's own buffer. Most of a short
// document is keys and punctuation, so it takes less memory to copy just the strings that its value keeps.
const longestLent = 1 << 20

// OpenDecoder returns a decoder from a pool, to which Result gives it back.
//
//go:noinline
func OpenDecoder(data []byte) *Decoder {
	d := decoders.Get().(*Decoder)
	if len(data) > longestLent {
		d.blocks.hasLongText = true
		d.startOnCopy(data)
		return d
	}
	d.buffer = d.buffer[:0]
	d.buffer = append(d.buffer, data...)
	d.buffer = append(d.buffer, padding...)
	d.src = unsafe.String(&d.buffer[0], len(d.buffer))
	d.lent = true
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
	decoders.Put(d)
}

// Close is Finish for a decoder from OpenDecoder.
//
//go:noinline
func (d *Decoder) Close(s *Schema) error {
	err := d.Finish(s)
	d.close()
	return err
}

// Parse decodes and validates a document whose schema is s.
//
//go:noinline
func Parse[T any](data []byte, decode func(*Decoder, *T), s *Schema) (v T, err error) {
	err = Unmarshal(&v, data, decode, s)
	return v, err
}

// Unmarshal is Parse into *v, which it leaves alone on failure.
//
//go:noinline
func Unmarshal[T any](v *T, data []byte, decode func(*Decoder, *T), s *Schema) error {
	d := OpenDecoder(data)
	held := borrow[T](&d.scratch)
	parsed := held.extend()
	decode(d, parsed)
	err := d.Finish(s)
	if err == nil {
		*v = *parsed
	}
	held.giveBack()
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
	d := OpenDecoder(data)
	held := borrow[T](&d.scratch)
	parsed := held.extend()
	decode(d, parsed)
	err := d.Finish(s)
	if d.MayExceed(limit) {
		err = CheckSize(*parsed, err, data, limit, s)
	}
	if err == nil {
		*v = *parsed
	}
	held.giveBack()
	d.close()
	return err
}

// Decoded returns a new value from a text that the generator has checked, such as a default. If a number
// in it overflows its Go type there is no value, rather than part of one.
func Decoded[T any](text string, decode func(*Decoder, *T)) T {
	return Default(text, func(d *Decoder) (v T) {
		decode(d, &v)
		return v
	})
}
