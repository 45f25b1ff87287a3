package source

import (
	"bytes"
	"errors"
	"io"
	"runtime"
	"runtime/metrics"
	"sync"
)

// The YAML library builds a document's whole tree, and has no limit on its size. That takes from
// a few bytes for each byte of text (long strings) to many hundreds ("[1,1,1]"), and only a parser
// could tell which beforehand. So what it allocates is measured while it reads.
const (
	maxYAMLMemory = 1792 << 20
	// unmeteredBytes is the size up to which a document cannot reach that limit.
	unmeteredBytes = 1 << 20
	// collectEvery is how many of our values are made between two collections of the library's tree.
	// Left to itself, the runtime would wait until the heap had doubled.
	collectEvery = 1 << 20
)

var errMemory = errors.New("past the limit on memory")

// metering lets one large document be read at a time, since the runtime counts for the whole process.
var metering sync.Mutex

// meter returns a reader of text that fails with errMemory once too much has been allocated, and a
// function to call when the reading is over.
func meter(text []byte) (in io.Reader, done func()) {
	if len(text) <= unmeteredBytes {
		return bytes.NewReader(text), func() {}
	}
	metering.Lock()
	runtime.GC() // the document before this one may have left as much behind
	return &meteredReader{text: bytes.NewReader(text), limit: allocated() + maxYAMLMemory}, metering.Unlock
}

type meteredReader struct {
	text  io.Reader
	limit uint64
}

func (r *meteredReader) Read(p []byte) (int, error) {
	if allocated() > r.limit {
		return 0, errMemory
	}
	return r.text.Read(p)
}

// allocated returns the sum of all allocations so far. Unlike the heap's size, it does not depend on
// when garbage is collected.
func allocated() uint64 {
	sample := []metrics.Sample{{Name: "/gc/heap/allocs:bytes"}}
	metrics.Read(sample)
	return sample[0].Value.Uint64()
}
