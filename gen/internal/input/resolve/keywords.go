package resolve

// keyword is what the loader must know of a keyword before it reads its value.
type keyword struct {
	first, last Draft // the drafts that have it
	vocabulary  vocabularies
	holds       holding
}

// holding says where a keyword's value has schemas.
type holding uint8

const (
	noSchemas   holding = iota
	oneSchema           // or, for items before 2020-12, a list
	schemaList          // an array of them
	schemaMap           // the members of an object
	definitions         // the same, but they apply only through references
)

// vocabularies is a set of the vocabularies of 2019-09 and 2020-12.
type vocabularies uint8

const (
	core vocabularies = 1 << iota
	applicator
	unevaluated
	validation
	annotation // meta-data and content
	formatAnnotation
	formatAssertion

	standardVocabularies = core | applicator | unevaluated | validation | annotation | formatAnnotation
)

// keywords lists annotations and definitions under every draft, since they are harmless where they
// are unknown, and "dependencies" too, since schemas that still use it mean it.
var keywords = map[string]keyword{
	"$schema":          {Draft4, Draft2020, core, noSchemas},
	"id":               {Draft4, Draft4, core, noSchemas},
	"$id":              {Draft6, Draft2020, core, noSchemas},
	"$ref":             {Draft4, Draft2020, core, noSchemas},
	"$anchor":          {Draft2019, Draft2020, core, noSchemas},
	"$vocabulary":      {Draft2019, Draft2020, core, noSchemas},
	"$recursiveRef":    {Draft2019, Draft2019, core, noSchemas},
	"$recursiveAnchor": {Draft2019, Draft2019, core, noSchemas},
	"$dynamicRef":      {Draft2020, Draft2020, core, noSchemas},
	"$dynamicAnchor":   {Draft2020, Draft2020, core, noSchemas},
	"$defs":            {Draft4, Draft2020, core, definitions},
	"definitions":      {Draft4, Draft2020, core, definitions},

	"allOf":                 {Draft4, Draft2020, applicator, schemaList},
	"anyOf":                 {Draft4, Draft2020, applicator, schemaList},
	"oneOf":                 {Draft4, Draft2020, applicator, schemaList},
	"not":                   {Draft4, Draft2020, applicator, oneSchema},
	"if":                    {Draft7, Draft2020, applicator, oneSchema},
	"then":                  {Draft7, Draft2020, applicator, oneSchema},
	"else":                  {Draft7, Draft2020, applicator, oneSchema},
	"dependencies":          {Draft4, Draft2020, applicator, schemaMap},
	"dependentSchemas":      {Draft2019, Draft2020, applicator, schemaMap},
	"prefixItems":           {Draft2020, Draft2020, applicator, schemaList},
	"items":                 {Draft4, Draft2020, applicator, oneSchema},
	"additionalItems":       {Draft4, Draft2019, applicator, oneSchema},
	"contains":              {Draft6, Draft2020, applicator, oneSchema},
	"properties":            {Draft4, Draft2020, applicator, schemaMap},
	"patternProperties":     {Draft4, Draft2020, applicator, schemaMap},
	"additionalProperties":  {Draft4, Draft2020, applicator, oneSchema},
	"propertyNames":         {Draft6, Draft2020, applicator, oneSchema},
	"unevaluatedItems":      {Draft2019, Draft2020, unevaluated, oneSchema},
	"unevaluatedProperties": {Draft2019, Draft2020, unevaluated, oneSchema},

	"type":              {Draft4, Draft2020, validation, noSchemas},
	"enum":              {Draft4, Draft2020, validation, noSchemas},
	"const":             {Draft6, Draft2020, validation, noSchemas},
	"multipleOf":        {Draft4, Draft2020, validation, noSchemas},
	"minimum":           {Draft4, Draft2020, validation, noSchemas},
	"maximum":           {Draft4, Draft2020, validation, noSchemas},
	"exclusiveMinimum":  {Draft4, Draft2020, validation, noSchemas},
	"exclusiveMaximum":  {Draft4, Draft2020, validation, noSchemas},
	"minLength":         {Draft4, Draft2020, validation, noSchemas},
	"maxLength":         {Draft4, Draft2020, validation, noSchemas},
	"pattern":           {Draft4, Draft2020, validation, noSchemas},
	"minItems":          {Draft4, Draft2020, validation, noSchemas},
	"maxItems":          {Draft4, Draft2020, validation, noSchemas},
	"uniqueItems":       {Draft4, Draft2020, validation, noSchemas},
	"minContains":       {Draft2019, Draft2020, validation, noSchemas},
	"maxContains":       {Draft2019, Draft2020, validation, noSchemas},
	"minProperties":     {Draft4, Draft2020, validation, noSchemas},
	"maxProperties":     {Draft4, Draft2020, validation, noSchemas},
	"required":          {Draft4, Draft2020, validation, noSchemas},
	"dependentRequired": {Draft2019, Draft2020, validation, noSchemas},
	"format":            {Draft4, Draft2020, formatAnnotation | formatAssertion, noSchemas},

	"$comment":         {Draft4, Draft2020, annotation, noSchemas},
	"title":            {Draft4, Draft2020, annotation, noSchemas},
	"description":      {Draft4, Draft2020, annotation, noSchemas},
	"default":          {Draft4, Draft2020, annotation, noSchemas},
	"examples":         {Draft4, Draft2020, annotation, noSchemas},
	"deprecated":       {Draft4, Draft2020, annotation, noSchemas},
	"readOnly":         {Draft4, Draft2020, annotation, noSchemas},
	"writeOnly":        {Draft4, Draft2020, annotation, noSchemas},
	"contentEncoding":  {Draft4, Draft2020, annotation, noSchemas},
	"contentMediaType": {Draft4, Draft2020, annotation, noSchemas},
	"contentSchema":    {Draft2019, Draft2020, annotation, oneSchema},

	maxBodyKeyword: {Draft4, Draft2020, core, noSchemas},
}

const maxBodyKeyword = "x-maxRequestBodyBytes"

func (k keyword) in(d Draft) bool { return k.first <= d && d <= k.last }

// constrains reports whether the keyword can refuse a value, other than by a reference.
func (k keyword) constrains() bool { return k.vocabulary&(core|annotation) == 0 }
