package naming

import (
	"strings"

	"github.com/schemagen-go/schemagen/gen/internal/input/source"
	"github.com/schemagen-go/schemagen/gen/internal/types/model"
)

// Policy holds the rules by which a schema's words become names, in every language. A change to a released
// policy would rename users' types, so better rules need a new value.
type Policy struct {
	// plurals names an item after its list.
	plurals plurals
	// fillerLabels are the labels of variants that are left out of the middle of a type's name. With
	// "array" among them, an item of the array variant of Steps is a Step and not a StepsArrayItem.
	fillerLabels []string
	// declText returns what a root or a definition is named after.
	declText func(*model.Decl) string
	// valueText returns what the constant of an enum's value is named after.
	valueText func(*model.EnumValue) string
}

// Edition1 is the policy that applies unless another is asked for.
var Edition1 = &Policy{
	plurals:      englishPlurals,
	fillerLabels: []string{"array", "object", "value"},
	declText:     keyOrTitle,
	valueText:    textOrNumberTitle,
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
