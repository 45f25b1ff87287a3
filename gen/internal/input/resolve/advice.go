package resolve

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/schemagen-go/schemagen/gen/internal/input/source"
)

// tolerate returns advice if the schema's meaning is clear in spite of a violation, and whether the
// keyword is still to be read.
func tolerate(v violation, name string, draft Draft) (advice string, readable bool) {
	k := keywords[name]
	isBound := name == "exclusiveMinimum" || name == "exclusiveMaximum"
	switch {
	case v.rule == "uniqueItems":
		return "remove the repeat", true
	case v.value.Kind == source.Array && len(v.value.Items) == 0 && emptyIsClear(v.path, draft):
		if name == "enum" {
			return "no value is valid until you add one", true
		}
		return "remove it", true
	case draft == Draft4 && isBound && v.value.Kind == source.Number:
		return "it is read as the bound itself, as from draft 6", true
	case draft == Draft4 && strings.HasPrefix(v.rule, "dependen"): // exclusiveMinimum without minimum
		return "add the bound, or remove its exclusive keyword", true
	case draft == Draft4 && v.rule == "type" && isWholeCount(name, v.value):
		return "write it in digits alone", true
	case v.rule == "pattern" && k.vocabulary == core: // an identifier's spelling
		return "it is read as written, but other tools may refuse it", true
	case k.vocabulary == annotation || k.holds == definitions || name == "id" || name == "$id":
		return "it is ignored until you correct it", false
	}
	return "", false
}

// emptyIsClear reports whether an empty array at a path has only one possible meaning, as "required": [] has.
func emptyIsClear(path []string, draft Draft) bool {
	if len(path) == 2 {
		return path[0] == "dependencies"
	}
	if len(path) != 1 {
		return false
	}
	isOldTuple := path[0] == "items" && draft < Draft2020
	return isOldTuple || slices.Contains([]string{"required", "enum", "allOf", "prefixItems"}, path[0])
}

// isWholeCount reports whether a count is written like 2.0, which is no integer in draft 4.
func isWholeCount(name string, v *source.Value) bool {
	whole, fraction, _ := strings.Cut(v.Text, ".")
	_, err := strconv.ParseUint(whole, 10, 64)
	return v.Kind == source.Number && err == nil && strings.Trim(fraction, "0") == "" &&
		(strings.HasPrefix(name, "min") || strings.HasPrefix(name, "max"))
}

// advise says what to do about a violation. The common ones come of writing for another draft.
func advise(v violation, name string, p *place) string {
	draft := p.dialect.draft
	switch whole := len(v.path) == 1; {
	case whole && name == "items" && v.value.Kind == source.Array && draft == Draft2020:
		return `write a tuple with "prefixItems"` + orChangeDraft(p, Draft2019)
	case whole && strings.HasPrefix(name, "exclusiveM") && v.value.Kind == source.Bool && v.value.Bool:
		return fmt.Sprintf("give the bound itself, in place of %q", "m"+strings.TrimPrefix(name, "exclusiveM")) + orChangeDraft(p, Draft4)
	case whole && strings.HasPrefix(name, "exclusiveM") && v.value.Kind == source.Bool:
		return "remove it" + orChangeDraft(p, Draft4)
	case whole && name == "required" && v.value.Kind == source.Bool:
		return `list the member's name in "required" of the enclosing object`
	}
	if p.dialect.lenient {
		return "correct it"
	}
	return fmt.Sprintf("correct it to fit draft %s", draft)
}

// orChangeDraft offers the one way, if there is one, to have a schema read in another draft. The flag
// only counts where the file is silent, and an API description's version fixes its draft.
func orChangeDraft(p *place, to Draft) string {
	switch {
	case p.dialect.named:
		return fmt.Sprintf(", or change $schema to %q", to.uri())
	case p.doc.description != nil || p.dialect.lenient:
		return ""
	}
	return fmt.Sprintf(", or pass --draft %s", to)
}
