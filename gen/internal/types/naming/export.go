package naming

import "github.com/schemagen-go/schemagen/gen/internal/types/model"

// Export is the names of a root as it is exported for one API.
type Export struct {
	Name  string // TForOpenAI
	Parse string // ParseTForOpenAI; Go only
}

// nameExports comes last, so that asking for an export renames nothing else.
func (n *namer) nameExports() {
	var claims []*claim
	for _, d := range n.pkg.decls() {
		if d.Role != model.Root {
			continue
		}
		t := n.names.Types[d]
		t.Exports = map[string]*Export{}
		for _, api := range n.pkg.Exports {
			e, name := &Export{}, t.Name+"For"+api
			t.Exports[api] = e
			claims = append(claims, &claim{rank: rankHelper, text: name, spell: fixed(name), suffix: "Reply", place: t.Name, result: &e.Name})
			if n.language == Go {
				claims = append(claims, &claim{rank: rankHelper, text: "Parse" + name, spell: fixed("Parse" + name), suffix: "Reply", place: t.Name, result: &e.Parse})
			}
		}
	}
	n.scope.grant(claims)
}
