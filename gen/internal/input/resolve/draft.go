package resolve

import "fmt"

// Draft is a version of JSON Schema. Later drafts are greater.
type Draft int

// The drafts that can be read.
const (
	Draft4    Draft = 4
	Draft6    Draft = 6
	Draft7    Draft = 7
	Draft2019 Draft = 2019
	Draft2020 Draft = 2020
)

var drafts = []Draft{Draft4, Draft6, Draft7, Draft2019, Draft2020}

// ParseDraft reads a draft's name as String writes it.
func ParseDraft(name string) (Draft, error) {
	for _, d := range drafts {
		if name == d.String() {
			return d, nil
		}
	}
	return 0, fmt.Errorf("unknown draft %q; use 4, 6, 7, 2019-09 or 2020-12", name)
}

// String returns the draft's name as the --draft flag takes it.
func (d Draft) String() string {
	switch d {
	case Draft2019:
		return "2019-09"
	case Draft2020:
		return "2020-12"
	}
	return fmt.Sprint(int(d))
}

// uri returns the address of the draft's metaschema.
func (d Draft) uri() string {
	if d < Draft2019 {
		return "http://json-schema.org/draft-0" + d.String() + "/schema"
	}
	return "https://json-schema.org/draft/" + d.String() + "/schema"
}

func (d Draft) idKeyword() string {
	if d == Draft4 {
		return "id"
	}
	return "$id"
}
