package pipeline

import (
	"cmp"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/schemagen-go/schemagen/gen/internal/types/model"
	"github.com/schemagen-go/schemagen/gen/internal/types/naming"
)

// Stems returns the start of each unit's file names, none of which is among taken. Order.schema.json
// gives "order". Two files of one name are told apart by their folders, as "v1_order" and "v2_order",
// and failing that by a number.
func Stems(units []*model.Unit, taken ...string) []string {
	all := make([]string, len(units))
	counts := map[string]int{}
	for i, u := range units {
		name := naming.Stem(u.Input.Document.Name)
		all[i] = cmp.Or(snakeCase(name, isASCIIWord), snakeCase(name, unicode.IsLetter), "schema")
		counts[all[i]]++
	}
	for i, u := range units {
		stem := all[i]
		if counts[stem] > 1 {
			folder := filepath.Base(filepath.Dir(u.Input.Document.Path))
			stem = snakeCase(folder+" "+stem, isASCIIWord)
		}
		all[i] = stem
		for n := 2; slices.Contains(taken, all[i]); n++ {
			all[i] = stem + strconv.Itoa(n)
		}
		taken = append(taken, all[i])
	}
	return all
}

// snakeCase joins the runs of characters that keep accepts, in lower case.
func snakeCase(text string, keep func(rune) bool) string {
	words := strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return !keep(r) })
	return strings.Join(words, "_")
}

func isASCIIWord(r rune) bool {
	return r <= unicode.MaxASCII && unicode.In(r, unicode.Letter, unicode.Digit)
}
