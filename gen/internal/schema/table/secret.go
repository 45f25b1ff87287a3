package table

import "github.com/schemagen-go/schemagen/schemart/impl"

// noteChild sets HasSecret on a schema if its child reaches a secret. Within a cycle that may turn out only
// later, so the edge is kept.
func (t *Table) noteChild(parent, child *impl.Schema) {
	if child.Secret || child.HasSecret {
		t.foundSecretIn(parent)
	} else {
		t.parents[child] = append(t.parents[child], parent)
	}
}

func (t *Table) foundSecretIn(s *impl.Schema) {
	if s.HasSecret {
		return
	}
	s.HasSecret = true
	for _, parent := range t.parents[s] {
		t.foundSecretIn(parent)
	}
}
