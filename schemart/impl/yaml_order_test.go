package impl

import (
	"strings"
	"testing"
)

func TestLayoutsAreBounded(t *testing.T) {
	var l layouts
	long := strings.Repeat("a", maxLayoutBytes/2)
	first := l.of([]string{"y", long})
	if first == nil || l.of([]string{"z", long}) != nil {
		t.Error("want a struct for the first names, and none for those past the limit")
	}
	if l.of([]string{"y", long}) != first {
		t.Error("the limit takes away a layout that was made before")
	}
}
