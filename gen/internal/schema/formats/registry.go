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

const (
	hostnameHint        = `a host name, like "example.com"`
	relativePointerHint = `a relative JSON Pointer, like "1/name"`
)

// meanings has the older meaning of a name before the newer.
var meanings = []meaning{
	{0, light("date-time", `a date and time with an offset, like "2024-05-17T09:30:00Z"`, format.DateTime, "DateTime", "isDateTime")},
	{0, light("date", `a date, like "2024-05-17"`, format.Date, "Date", "isDate")},
	{0, light("time", `a time with an offset, like "09:30:00Z"`, format.Time, "Time", "isTime")},
	{0, light("duration", `a duration, like "P1DT12H"`, format.Duration, "Duration", "isDuration")},
	{0, light("email", `an email address, like "ada@example.com"`, format.Email, "Email", "isEmail")},
	{0, heavy("idn-email", `an email address, like "zoë@example.com"`, idn.Email, "Email", "isIdnEmail")},
	{0, light("hostname", hostnameHint, format.Hostname, "Hostname", "isHostname")},
	{7, heavy("hostname", hostnameHint, idn.ASCIIHostname, "ASCIIHostname", "isAsciiHostname")},
	{0, heavy("idn-hostname", `a host name, like "bücher.example"`, idn.Hostname, "Hostname", "isIdnHostname")},
	{0, light("ipv4", `an IPv4 address, like "192.0.2.1"`, format.IPv4, "IPv4", "isIpv4")},
	{0, light("ipv6", `an IPv6 address, like "2001:db8::1"`, format.IPv6, "IPv6", "isIpv6")},
	{0, light("uri", `a URI with a scheme, like "https://example.com/a"`, format.URI, "URI", "isUri")},
	{0, light("uri-reference", `a URI or a relative reference, like "../a#b"`, format.URIReference, "URIReference", "isUriReference")},
	{0, light("iri", `an IRI with a scheme, like "https://example.com/café"`, format.IRI, "IRI", "isIri")},
	{0, light("iri-reference", `an IRI or a relative reference, like "../café"`, format.IRIReference, "IRIReference", "isIriReference")},
	{0, light("uri-template", `a URI template, like "/users/{id}"`, format.URITemplate, "URITemplate", "isUriTemplate")},
	{0, light("uuid", `a UUID, like "3f2b8c1e-5d4a-4e6f-9a7b-0c1d2e3f4a5b"`, format.UUID, "UUID", "isUuid")},
	{0, light("json-pointer", `a JSON Pointer, like "/items/0"`, format.JSONPointer, "JSONPointer", "isJsonPointer")},
	{0, light("relative-json-pointer", relativePointerHint, format.RelativeJSONPointer, "RelativeJSONPointer", "isRelativeJsonPointer")},
	{2020, light("relative-json-pointer", relativePointerHint, format.RelativeJSONPointer2020, "RelativeJSONPointer2020", "isRelativeJsonPointer2020")},
	{0, &Format{
		Name: "regex", Hint: `an ECMA-262 regular expression, like "^[a-z]+$"`,
		Check: regex.Valid, GoPackage: "impl/regex", GoFunc: "Valid", TSModule: "regex", TSFunc: "isRegex",
	}},
}

// light describes a format that needs no Unicode tables.
func light(name, hint string, check func(string) bool, goFunc, tsFunc string) *Format {
	return &Format{Name: name, Hint: hint, Check: check, GoPackage: "impl/format", GoFunc: goFunc, TSModule: "format", TSFunc: tsFunc}
}

// heavy describes a format that needs the IDNA2008 tables.
func heavy(name, hint string, check func(string) bool, goFunc, tsFunc string) *Format {
	return &Format{Name: name, Hint: hint, Check: check, GoPackage: "impl/idn", GoFunc: goFunc, TSModule: "idn", TSFunc: tsFunc}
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

// Names returns the name of every known format, sorted.
func Names() []string {
	var names []string
	for _, m := range meanings {
		names = append(names, m.format.Name)
	}
	slices.Sort(names)
	return slices.Compact(names)
}
