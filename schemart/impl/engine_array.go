package impl

import "cmp"

func (e *engine) array(s *Schema, v ref, evaluated marks) bool {
	r, size, valid := s.Array, int(e.tokens[v].size), true
	if size < r.MinItems {
		valid = e.broke(s, "minItems", v)
	}
	if r.MaxItems.Set && size > r.MaxItems.N {
		valid = e.broke(s, "maxItems", v)
	}
	if r.Unique && size > 1 && (valid || e.reporting) {
		if earlier, later, found := e.firstRepeat(v); found {
			valid = e.fail(fault{schema: s, keyword: "uniqueItems", value: v, count: later, other: earlier})
		}
	}
	if r.UniqueBy != nil && size > 1 && (valid || e.reporting) {
		valid = e.uniqueKeys(s, v) && valid
	}
	for n, item := range e.items(v) {
		if !valid && !e.reporting {
			return false
		}
		if n < len(r.Prefix) {
			valid = e.apply(s, "prefixItems", r.Prefix[n], item) && valid
		} else if r.Items != nil {
			valid = e.apply(s, cmp.Or(r.ItemsKeyword, "items"), r.Items, item) && valid
		} else {
			break
		}
		evaluated.set(n)
	}
	if r.Contains != nil && (valid || e.reporting) {
		valid = e.contains(s, v, evaluated) && valid
	}
	return valid
}

// listMapKeys is how a CRD spells UniqueBy.
const listMapKeys = "x-kubernetes-list-map-keys"

func (e *engine) uniqueKeys(s *Schema, v ref) bool {
	earlier, later, found := e.firstRepeatedKey(v, s.Array.UniqueBy)
	return !found || e.fail(fault{schema: s, keyword: listMapKeys, value: v, count: later, other: earlier})
}

func (e *engine) contains(s *Schema, v ref, evaluated marks) bool {
	r, count := s.Array, 0
	least, keyword := 1, "contains"
	if r.MinContains.Set {
		least, keyword = r.MinContains.N, "minContains"
	}
	if !r.ContainsEvaluates {
		evaluated = nil
	}
	for n, item := range e.items(v) {
		if count >= least && !r.MaxContains.Set && evaluated == nil {
			break
		}
		if e.test(r.Contains, item, nil) {
			count++
			evaluated.set(n)
		}
	}
	switch {
	case count < least:
		return e.fail(fault{schema: s, keyword: keyword, value: v, count: count, other: least})
	case r.MaxContains.Set && count > r.MaxContains.N:
		return e.fail(fault{schema: s, keyword: "maxContains", value: v, count: count})
	default:
		return true
	}
}
