package impl

import (
	"reflect"
	"sync"
)

// smallMap is how many members a Go map holds before it first grows.
const smallMap = 8

type member[V any] struct {
	key   string
	value V
}

// memberPools has a *sync.Pool of *[]member[V] for each V, by its reflect.Type.
var memberPools sync.Map

// Map reads an object whose members all have one declared type. The members of a large one are
// gathered first, since growing a map costs more than filling it.
func Map[V any](d *Decoder, decode func(*Decoder) V) map[string]V {
	first := map[string]V{}
	more := d.Object()
	for size := 1; more && size <= smallMap; size++ {
		key := d.Key()
		first[key] = decode(d)
		d.Assert(len(first) == size)
		more = d.NextMember()
	}
	if !more {
		return first
	}

	pool := memberPool(reflect.TypeFor[V]())
	rest, _ := pool.Get().(*[]member[V])
	if rest == nil {
		rest = new([]member[V])
	}
	for ; more; more = d.NextMember() {
		*rest = append(*rest, member[V]{d.Key(), decode(d)})
	}
	all := make(map[string]V, smallMap+len(*rest))
	for key, value := range first {
		all[key] = value
	}
	for i := range *rest {
		all[(*rest)[i].key] = (*rest)[i].value
	}
	d.Assert(len(all) == smallMap+len(*rest))
	clear(*rest)
	*rest = (*rest)[:0]
	pool.Put(rest)
	return all
}

func memberPool(t reflect.Type) *sync.Pool {
	pool, ok := memberPools.Load(t)
	if !ok {
		pool, _ = memberPools.LoadOrStore(t, new(sync.Pool))
	}
	return pool.(*sync.Pool)
}
