package envelope

import (
	"mime"
	"regexp"
	"strings"
)

const (
	jsonType    = "application/json"
	problemType = "application/problem+json"
)

// isJSON accepts application/json and the types with the suffix +json (RFC 6839), in UTF-8.
func isJSON(contentType string) bool {
	name, parameters, err := mime.ParseMediaType(contentType)
	charset := strings.ToLower(parameters["charset"])
	isUTF8 := charset == "" || charset == "utf-8" || charset == "utf8"
	hasSuffix := strings.HasPrefix(name, "application/") && strings.HasSuffix(name, "+json")
	return err == nil && isUTF8 && (name == jsonType || hasSuffix)
}

// patchType matches merge-patch+json (RFC 7396), json-patch+json (RFC 6902) and their kin, such as
// strategic-merge-patch+json and json-patch-query+json, but not vnd.dispatch+json.
var patchType = regexp.MustCompile(`[/.-](json|merge)-?patch[.+-]|[/.-]patch\+json$`)

// isPatch reports whether a body lists changes to a document. Those may well be valid as a document,
// with another meaning: in a merge patch, a member that is left out stays, and null removes one.
func isPatch(contentType string) bool {
	name, _, _ := mime.ParseMediaType(contentType) // a bad parameter still gives the name
	return patchType.MatchString(name)
}
