package naming

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/schemagen-go/schemagen/gen/internal/input/source"
	"github.com/schemagen-go/schemagen/gen/internal/types/model"
)

// Policy holds the rules by which a schema's words become names, in every language. A change to a released
// policy would rename users' types, so better rules need a new value.
type Policy struct {
	// initialisms are the words that Go writes as they stand here.
	initialisms []string
	// plurals names an item after its list.
	plurals plurals
	// fillerLabels are the labels of variants that are left out of the middle of a type's name. With
	// "array" among them, an item of the array variant of Steps is a Step and not a StepsArrayItem.
	fillerLabels []string
	// declText returns what a root or a definition is named after.
	declText func(*model.Decl) string
	// valueText returns what the constant of an enum's value is named after.
	valueText func(*model.EnumValue) string
	// isTerse leaves a filler out of the names below a variant too, and says a word once where two parts of a name meet.
	// It also tells types apart by the root's name or a field's, where a suffix would say less.
	isTerse bool
	// usesTitles names an inline type after its title, if that is short and no other type has it.
	usesTitles bool
}

func policyOf(d *model.Decl) *Policy {
	if d.Edition.TidyNames {
		return tidyPolicy
	}
	return firstPolicy
}

var firstPolicy = &Policy{
	initialisms:  goInitialisms,
	plurals:      englishPlurals,
	fillerLabels: []string{"array", "object", "value"},
	declText:     keyOrTitle,
	valueText:    textOrNumberTitle,
}

var tidyPolicy = &Policy{
	initialisms:  slices.Concat(goInitialisms, moreInitialisms),
	plurals:      carefulPlurals,
	fillerLabels: []string{"array", "list", "map", "object", "tuple", "value"},
	declText:     tellingKeyOrTitle,
	valueText:    func(v *model.EnumValue) string { return cmp.Or(v.Name, textOrNumberTitle(v)) },
	isTerse:      true,
	usesTitles:   true,
}

// numberedKey matches keys such as t1 and schema_12, which tools make up.
var numberedKey = regexp.MustCompile(`(?i)^_*([a-z]?|def|definition|schema|type|ref)[-_]?[0-9]+$`)

// tellingKeyOrTitle is keyOrTitle, but prefers a title to a key that says nothing.
func tellingKeyOrTitle(d *model.Decl) string {
	if numberedKey.MatchString(d.Node.Definition) && isFitTitle(d.Node.Title) {
		return d.Node.Title
	}
	if d.Key == "" && d.Node.Qualifier != "" {
		return d.Node.Qualifier + " " + keyOrTitle(d)
	}
	return cmp.Or(d.Key, keyOrTitle(d))
}

// isFitTitle reports whether a title reads as a name, unlike "The Items Schema" or "Is it on?".
func isFitTitle(title string) bool {
	if !model.IsShortTitle(title) || strings.ContainsAny(title, ".?!:,()") {
		return false
	}
	return !slices.Contains([]string{"a", "an", "the"}, strings.ToLower(strings.Fields(title)[0]))
}

// keyOrTitle prefers a definition's key, then a short title, then the end of the pointer, then the file.
func keyOrTitle(d *model.Decl) string {
	node := d.Node
	switch {
	case node.IsDefinition:
		return node.Definition
	case model.IsShortTitle(node.Title):
		return node.Title
	case node.Pointer != "":
		return node.Pointer[strings.LastIndexByte(node.Pointer, '/')+1:]
	default:
		return Stem(node.Document.Name)
	}
}

// numberWords lets a number's sign and point survive as words.
var numberWords = strings.NewReplacer("-", " minus ", ".", " point ", "+", "")

// textOrNumberTitle names a value after itself. Only a number, which says little, prefers its title.
func textOrNumberTitle(v *model.EnumValue) string {
	switch {
	case v.Value.Kind != source.Number:
		return v.Value.Text
	case model.IsShortTitle(v.Doc.Title):
		return v.Doc.Title
	default:
		return numberWords.Replace(v.Value.Text)
	}
}
