package compat

import "slices"

// rule is a kind of change, with its id where the new version refuses more, and where it accepts more.
type rule struct{ narrowed, widened string }

func (r *rule) id(d Direction) string {
	if d == Forward {
		return r.widened
	}
	return r.narrowed
}

var rules []*rule

func newRule(narrowed, widened string) *rule {
	rules = append(rules, &rule{narrowed, widened})
	return rules[len(rules)-1]
}

var (
	ruleType          = newRule("type-narrowed", "type-widened")
	ruleValue         = newRule("enum-value-removed", "enum-value-added")
	ruleEnum          = newRule("enum-added", "enum-removed")
	ruleMinimum       = newRule("minimum-raised", "minimum-lowered")
	ruleMaximum       = newRule("maximum-lowered", "maximum-raised")
	ruleMultiple      = newRule("multiple-of-narrowed", "multiple-of-widened")
	ruleSpelling      = newRule("integer-spelling-narrowed", "integer-spelling-widened")
	ruleMinLength     = newRule("min-length-raised", "min-length-lowered")
	ruleMaxLength     = newRule("max-length-lowered", "max-length-raised")
	rulePattern       = newRule("pattern-narrowed", "pattern-widened")
	ruleFormat        = newRule("format-narrowed", "format-widened")
	ruleMinItems      = newRule("min-items-raised", "min-items-lowered")
	ruleMaxItems      = newRule("max-items-lowered", "max-items-raised")
	ruleUnique        = newRule("unique-items-added", "unique-items-removed")
	ruleContains      = newRule("contains-narrowed", "contains-widened")
	ruleTuple         = newRule("tuple-closed", "tuple-opened")
	ruleRequired      = newRule("required-added", "required-removed")
	ruleProperty      = newRule("property-removed", "property-added")
	ruleOptional      = newRule("optional-property-added", "optional-property-removed")
	ruleClosed        = newRule("object-closed", "object-opened")
	ruleNames         = newRule("property-names-narrowed", "property-names-widened")
	ruleMinProperties = newRule("min-properties-raised", "min-properties-lowered")
	ruleMaxProperties = newRule("max-properties-lowered", "max-properties-raised")
	ruleDependency    = newRule("dependency-added", "dependency-removed")
	ruleVariant       = newRule("variant-removed", "variant-added")
	ruleOverlap       = newRule("one-of-overlap-added", "one-of-overlap-removed")
	ruleNot           = newRule("exclusion-added", "exclusion-removed")
	ruleBodyLimit     = newRule("body-limit-lowered", "body-limit-raised")
	ruleOther         = newRule("schema-narrowed", "schema-widened")

	ruleOperation    = newRule("operation-removed", "operation-added")
	ruleParameter    = newRule("parameter-removed", "parameter-added")
	ruleBody         = newRule("body-removed", "body-added")
	ruleBodyRequired = newRule("body-required", "body-optional")
	ruleResponse     = newRule("response-removed", "response-added")
	ruleVersion      = newRule("version-removed", "version-added")
)

// The ids that have no opposite.
const (
	definitionRemoved = "definition-removed"
	DefinitionAdded   = "definition-added"
	definitionRenamed = "definition-renamed"
	defaultChanged    = "default-changed"
	deprecatedAdded   = "deprecated-added"
	schemaRemoved     = "schema-removed"
	ReviewNeeded      = "review-needed"
	APIPackageRemoved = "api-package-removed"
	APINameRemoved    = "api-name-removed"
	APITypeChanged    = "api-type-changed"
	apiValueChanged   = "api-value-changed"
)

// Rules returns every rule id.
func Rules() []string {
	var ids []string
	for _, r := range rules {
		ids = append(ids, r.narrowed, r.widened)
	}
	return append(ids, definitionRemoved, DefinitionAdded, definitionRenamed, defaultChanged, deprecatedAdded, schemaRemoved,
		ReviewNeeded, APIPackageRemoved, APINameRemoved, APITypeChanged, apiValueChanged)
}

// IsAddition reports whether a change brings something that the old version did not have.
func (c Change) IsAddition() bool {
	additions := []string{
		DefinitionAdded, ruleOptional.narrowed, ruleProperty.widened, ruleValue.widened, ruleVariant.widened,
		ruleOperation.widened, ruleParameter.widened, ruleBody.widened, ruleResponse.widened, ruleVersion.widened,
	}
	return slices.Contains(additions, c.Rule)
}
