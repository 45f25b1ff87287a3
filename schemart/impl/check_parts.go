package impl

// Each Check function reports whether a value is surely valid, as a generated checkT does. So any of them
// can be handed to CheckList and its like.

// CheckString reports whether a string can be encoded.
func CheckString[T ~string](c *Checker, v *T) bool { return c.String(string(*v)) }

// CheckEnum reports whether a string is one of its enum's values.
func CheckEnum[T TextEnum](c *Checker, v *T) bool { return (*v).IsValid() && c.String(string(*v)) }

// CheckList checks each item of a list. check is nil where any item will do.
//
//go:noinline
func CheckList[L ~[]T, T any](c *Checker, list L, check func(*Checker, *T) bool) bool {
	c.size += len(list) * LongestScalar
	for i := 0; check != nil && i < len(list); i++ {
		if !check(c, &list[i]) {
			return false
		}
	}
	return true
}

// CheckMap checks each member of a map. check is nil where any value will do.
func CheckMap[M ~map[string]V, V any](c *Checker, members M, check func(*Checker, *V) bool) bool {
	return CheckKeyedMap(c, members, nil, check)
}

// CheckKeyedMap is CheckMap with a test for the keys, which may be nil.
//
//go:noinline
func CheckKeyedMap[M ~map[K]V, K ~string, V any](c *Checker, members M, isKey func(K) bool, check func(*Checker, *V) bool) bool {
	if len(members) == 0 {
		return true
	}
	c.size += len(members) * LongestScalar
	held := borrow[V](c.scratch)
	copied := extend[V](held)
	valid := true
	for key, value := range members {
		*copied = value
		valid = c.String(string(key)) && (isKey == nil || isKey(key)) && (check == nil || check(c, copied))
		if !valid {
			break
		}
	}
	giveBack[V](held)
	return valid
}

// Extra checks the members that the schema s of a struct does not list, where they may be anything.
//
//go:noinline
func (c *Checker) Extra(members map[string]any, s *Schema) bool {
	if len(members) == 0 {
		return true
	}
	listed := s.listedNames()
	for key, value := range members {
		if listed[key] || !c.String(key) || !c.Any(value) {
			return false
		}
	}
	return true
}
