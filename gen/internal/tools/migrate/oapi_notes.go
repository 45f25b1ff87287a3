package migrate

import (
	"slices"
	"strings"

	"github.com/schemagen-go/schemagen/gen/internal/input/source"
)

// oapiCarried lists the settings that the config carries over, or of which the code that reads them speaks.
var oapiCarried = slices.Concat(oapiFilters, []string{"package", "output", "skip-prune", "exclude-schemas", "yaml-tags", "additional-initialisms"})

// oapiFates says what becomes of the other settings.
var oapiFates = []struct{ settings, fate string }{
	{
		"name-normalizer naming initialism-overrides always-prefix-enum-values old-enum-conflicts " +
			"disable-enum-value-conflict-resolution resolve-type-name-collisions content-types",
		"the config keeps today's names one by one; what you add to the description is named by schemagen's rules",
	},
	{
		"client-type-name response-type-suffix client-response-bytes-function skip-response-body-getters " +
			"skip-client-response-content-type streaming-content-types apply-chi-middleware-first-to-last " +
			"apply-gorilla-middleware-first-to-last preserve-original-operation-id-casing-in-embedded-spec " +
			"headers-implicitly-required enable-auth-scopes-on-context sort-handler-registrations",
		"this concerns only clients and servers, which stay with oapi-codegen",
	},
	{
		"import-mapping",
		"the schemas of the other files are generated into this package; to import them instead, " +
			"migrate their descriptions too, and put all the outputs into one config",
	},
	{"overlay overlays-use-yaml-jsonpath", "overlays are not applied, so these models lack its changes; apply it with another tool, and list the result under schemas"},
	{"nullable-type", "a member that may be null or absent is always a schemart.Nullable"},
	{
		"prefer-skip-optional-pointer prefer-skip-optional-pointer-with-omitzero prefer-skip-optional-pointer-on-container-types " +
			"disable-required-readonly-as-pointer",
		"an optional list or map is never a pointer, and any other optional member always is; side makes readOnly or writeOnly members required",
	},
	{"type-mapping", "this is not carried over; the top-level go.formatTypes gives a format your own type, and the output's go.types a single schema"},
	{"struct-tags", "this is not carried over; the output's go.tags adds a tag to every field, and its go.fields to one"},
	{"additional-imports", "this is not carried over; give each x-go-type its x-go-type-import"},
	{"allow-remote-refs-from", "nothing is fetched; map names the folder that holds such files"},
	{"templates user-templates", "schemagen has no templates; put your own methods into another file of the package"},
	{"skip-fmt", "generated code is always formatted"},
}

// oapiFate returns what becomes of a setting, which may be one that a later oapi-codegen has added.
func oapiFate(setting string) string {
	for _, row := range oapiFates {
		if slices.Contains(strings.Fields(row.settings), setting) {
			return row.fate
		}
	}
	return "schemagen has no equal of this, so it is not carried over"
}

func (r *oapiRun) note(at source.Pos, format string, args ...any) {
	r.notes = append(r.notes, source.Errorf(at, format, args...))
}

// noteSettings speaks of each setting that the config does not carry over.
func (r *oapiRun) noteSettings() {
	for _, m := range r.settings {
		if !slices.Contains(oapiCarried, m.Name) {
			r.note(m.Value.Pos, "%s: %s", m.Name, oapiFate(m.Name))
		}
	}
}
