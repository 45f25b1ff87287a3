package gen

import (
	"errors"
	"strconv"

	"github.com/schemagen-go/schemagen/gen/internal/input/source"
)

// setting is a value in a config file. It is zero for what was given by flags or in Go.
type setting struct {
	value *source.Value // nil where the file does not have it
	pos   source.Pos    // of the value, or of the nearest one around it
}

func (s setting) get(path ...string) setting {
	for _, name := range path {
		if s.value = s.value.Child(name); s.value != nil && s.value.Pos.Line > 0 {
			s.pos = s.value.Pos
		}
	}
	return s
}

func (s setting) item(i int) setting { return s.get(strconv.Itoa(i)) }

// key is get, but placed at the member's name.
func (s setting) key(name string) setting {
	member := s.get(name)
	for i := 0; member.value != nil && i < len(s.value.Members); i++ {
		if m := s.value.Members[i]; m.Name == name {
			member.pos = m.Pos
		}
	}
	return member
}

func (s setting) text() string {
	if s.value == nil {
		return ""
	}
	return s.value.Text
}

func (s setting) path() string { return s.resolve(s.text()) }

func (s setting) isTrue() bool { return s.value != nil && s.value.Bool }

func listOf[T any](s setting, read func(setting) T) (list []T) {
	for i := 0; s.value != nil && i < len(s.value.Items); i++ {
		list = append(list, read(s.item(i)))
	}
	return list
}

func mapOf[T any](s setting, read func(setting) T) map[string]T {
	if s.value == nil {
		return nil
	}
	members := map[string]T{}
	for _, m := range s.value.Members {
		members[m.Name] = read(s.get(m.Name))
	}
	return members
}

// blame moves an error about this setting to its line in the config file, if it is from one. The
// place that the error had goes into its message.
func (s setting) blame(err error) error {
	if err == nil || s.value == nil {
		return err
	}
	if d, ok := errors.AsType[*source.Diagnostic](err); ok && d.Pos.Line > 0 {
		return source.Errorf(s.pos, "%s (see %s)", d.Message, d.Pos)
	}
	return source.Errorf(s.pos, "%v", err)
}

// either words advice for the command line or for the config file, whichever was used.
func (s setting) either(flags, config string) string {
	if s.pos.File == "" {
		return flags
	}
	return config
}
