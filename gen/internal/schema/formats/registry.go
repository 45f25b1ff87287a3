package formats

import (
	"slices"

	"github.com/schemagen-go/schemagen/schemart/impl/format"
	"github.com/schemagen-go/schemagen/schemart/impl/idn"
	"github.com/schemagen-go/schemagen/schemart/impl/regex"
)

// meaning is what a format's name stands for from one draft on. Zero stands for the first draft.
type meaning struct {
	since  int
	format *Format
}

// meanings has the older meaning of a name before the newer.
var meanings = []meaning{
	{0, light("date-time", "a date and time with an offset", "2024-05-17T09:30:00Z", format.DateTime, "DateTime", "isDateTime")},
	{0, light("date", "a date", "2024-05-17", format.Date, "Date", "isDate")},
	{0, light("time", "a time with an offset", "09:30:00Z", format.Time, "Time", "isTime")},
	{0, light("duration", "a duration", "P1DT12H", format.Duration, "Duration", "isDuration")},
	{0, light("email", "an email address", "ada@example.com", format.Email, "Email", "isEmail")},
	{0, heavy("idn-email", "an email address", "zoë@example.com", idn.Email, "Email", "isIdnEmail")},
	{0, light("hostname", "a host name", "example.com", format.Hostname, "Hostname", "isHostname")},
	{7, heavy("hostname", "a host name", "example.com", idn.ASCIIHostname, "ASCIIHostname", "isAsciiHostname")},
	{0, heavy("idn-hostname", "a host name", "bücher.example", idn.Hostname, "Hostname", "isIdnHostname")},
	{0, light("ipv4", "an IPv4 address", "192.0.2.1", format.IPv4, "IPv4", "isIpv4")},
	{0, light("ipv6", "an IPv6 address", "2001:db8::1", format.IPv6, "IPv6", "isIpv6")},
	{0, light("uri", "a URI with a scheme", "https://example.com/a", format.URI, "URI", "isUri")},
	{0, light("uri-reference", "a URI or a relative reference", "../a#b", format.URIReference, "URIReference", "isUriReference")},
	{0, light("iri", "an IRI with a scheme", "https://example.com/café", format.IRI, "IRI", "isIri")},
	{0, light("iri-reference", "an IRI or a relative reference", "../café", format.IRIReference, "IRIReference", "isIriReference")},
	{0, light("uri-template", "a URI template", "/users/{id}", format.URITemplate, "URITemplate", "isUriTemplate")},
	{0, light("uuid", "a UUID", "3f2b8c1e-5d4a-4e6f-9a7b-0c1d2e3f4a5b", format.UUID, "UUID", "isUuid")},
	{0, light("json-pointer", "a JSON Pointer", "/items/0", format.JSONPointer, "JSONPointer", "isJsonPointer")},
	{0, light("relative-json-pointer", "a relative JSON Pointer", "1/name", format.RelativeJSONPointer, "RelativeJSONPointer", "isRelativeJsonPointer")},
	{2020, light("relative-json-pointer", "a relative JSON Pointer", "1/name", format.RelativeJSONPointer2020, "RelativeJSONPointer2020", "isRelativeJsonPointer2020")},
	{0, onlyInAPIs(light("byte", "base64 with padding", "aGVsbG8=", format.Base64, "Base64", "isBase64"))},
	{0, &Format{
		Name: "regex", Hint: hint("an ECMA-262 regular expression", "^[a-z]+$"), Example: "^[a-z]+$",
		Check: regex.Valid, GoPackage: "impl/regex", GoFunc: "Valid", TSModule: "regex", TSFunc: "isRegex",
	}},
}

func hint(noun, example string) string { return noun + `, like "` + example + `"` }

// light describes a format that needs no Unicode tables.
func light(name, noun, example string, check func(string) bool, goFunc, tsFunc string) *Format {
	return &Format{
		Name: name, Hint: hint(noun, example), Example: example,
		Check: check, GoPackage: "impl/format", GoFunc: goFunc, TSModule: "format", TSFunc: tsFunc,
	}
}

// heavy describes a format that needs the IDNA2008 tables.
func heavy(name, noun, example string, check func(string) bool, goFunc, tsFunc string) *Format {
	return &Format{
		Name: name, Hint: hint(noun, example), Example: example,
		Check: check, GoPackage: "impl/idn", GoFunc: goFunc, TSModule: "idn", TSFunc: tsFunc,
	}
}

func onlyInAPIs(f *Format) *Format {
	f.OnlyInAPIs = true
	return f
}

// Lookup returns the format that name stands for in a draft (4, 6, 7, 2019 or 2020), or nil if it
// is unknown. A format from a later draft is known in earlier ones too, as authors expect.
func Lookup(name string, draft int) *Format {
	for _, m := range slices.Backward(meanings) {
		if m.format.Name == name && m.since <= draft {
			return m.format
		}
	}
	return nil
}

// Names returns the name of every format of JSON Schema, sorted.
func Names() []string {
	var names []string
	for _, m := range meanings {
		if !m.format.OnlyInAPIs {
			names = append(names, m.format.Name)
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}
