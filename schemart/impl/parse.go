package impl

import "sync"

var decoders = sync.Pool{New: func() any { return new(Decoder) }}

func openDecoder(data []byte) *Decoder {
	d := decoders.Get().(*Decoder)
	d.start(data)
	return d
}

// close gives the decoder back to its pool, with nothing that refers to the document.
func (d *Decoder) close() {
	if d.engine != nil {
		d.engine.release()
	}
	d.document = document{}
	decoders.Put(d)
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
	d := openDecoder(data)
	held := borrow[T](&d.scratch)
	parsed := extend(held)
	decode(d, parsed)
	err := d.Finish(s)
	if err == nil {
		*v = *parsed
	}
	giveBack(&d.scratch, held)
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
	held := borrow[T](&d.scratch)
	parsed := extend(held)
	decode(d, parsed)
	err := d.Finish(s)
	if d.MayExceed(limit) {
		err = CheckSize(*parsed, err, data, limit, s)
	}
	if err == nil {
		*v = *parsed
	}
	giveBack(&d.scratch, held)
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
