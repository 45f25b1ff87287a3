package impl

import "testing"

func TestOptionalFieldsByPosition(t *testing.T) {
	type record struct {
		Flag  bool
		Name  *string
		Count *int64
	}
	fields := &Fields[record]{List: []Field{{Name: "flag"}, {Name: "name"}, {Name: "count"}}}
	var v record
	SetOptional(fields, &v, 2, int64(7))
	if v.Flag || v.Name != nil || v.Count == nil || *v.Count != 7 {
		t.Fatalf("setting the count gave %+v", v)
	}
	if got := GetOptional[int64](fields, &v, 2); got != 7 {
		t.Errorf("the count is %d; want 7", got)
	}
	if got := GetOptional[string](fields, &v, 1) + GetOptional[string](fields, nil, 1); got != "" {
		t.Errorf("an absent name is %q", got)
	}
}

func TestSetKeepsItsValues(t *testing.T) {
	set := &Set[string]{Values: []string{"b", "a"}}
	set.All()[0] = "c"
	if !set.Has("b") || set.Has("c") || set.All()[0] != "b" {
		t.Errorf("changing the copy changed the set to %v", set.Values)
	}
}
