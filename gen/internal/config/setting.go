package config

import (
	"errors"
	"path/filepath"
	"strconv"

	"github.com/schemagen-go/schemagen/gen/internal/input/source"
)

// Setting is a value in a file, with its position. It is zero for what was given by flags or in Go.
type Setting struct {
	// Pos is that of the value, or of the nearest one around it if the file does not have it.
	Pos   source.Pos
	value *source.Value // nil where the file does not have it
}

// SettingOf returns a parsed value as a Setting.
func SettingOf(value *source.Value) Setting { return Setting{Pos: value.Pos, value: value} }

// IsSet reports whether the file has the setting.
func (s Setting) IsSet() bool { return s.value != nil }

// Get returns the setting that some keys lead to, whether or not the file has it.
func (s Setting) Get(keys ...string) Setting {
	for _, key := range keys {
		s.value = s.value.Child(key)
		if s.value != nil && s.value.Pos.Line > 0 {
			s.Pos = s.value.Pos
		}
	}
	return s
}

// Item is Get for a list.
func (s Setting) Item(i int) Setting { return s.Get(strconv.Itoa(i)) }

// Key is Get, but with the position of the member's name.
func (s Setting) Key(name string) Setting {
	member := s.Get(name)
	if !member.IsSet() {
		return member
	}
	for _, m := range s.value.Members {
		if m.Name == name {
			member.Pos = m.Pos
		}
	}
	return member
}

// Text returns a string or a number as it was written, or "" if the file does not have it.
func (s Setting) Text() string {
	if s.value == nil {
		return ""
	}
	return s.value.Text
}

// Texts returns the Text of each item of a list.
func (s Setting) Texts() []string { return listOf(s, Setting.Text) }

// IsTrue reports whether the file has the setting, and it is true.
func (s Setting) IsTrue() bool { return s.value != nil && s.value.Bool }

func (s Setting) textsByName() map[string]string { return mapOf(s, Setting.Text) }

func (s Setting) path() string { return s.resolve(s.Text()) }

// resolve makes a path in the config file relative to the working directory.
func (s Setting) resolve(path string) string {
	if path == "" || s.Pos.File == "" || filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(filepath.Dir(s.Pos.File), filepath.FromSlash(path))
}

func listOf[T any](s Setting, read func(Setting) T) []T {
	if s.value == nil {
		return nil
	}
	var list []T
	for i := range s.value.Items {
		list = append(list, read(s.Item(i)))
	}
	return list
}

func mapOf[T any](s Setting, read func(Setting) T) map[string]T {
	if s.value == nil {
		return nil
	}
	members := map[string]T{}
	for _, m := range s.value.Members {
		members[m.Name] = read(s.Get(m.Name))
	}
	return members
}

// Blame moves an error about this setting to its line in the config file, if it is from one. The
// place that the error had goes into its message.
func (s Setting) Blame(err error) error {
	if err == nil || s.value == nil {
		return err
	}
	if d, ok := errors.AsType[*source.Diagnostic](err); ok && d.Pos.Line > 0 {
		return source.Errorf(s.Pos, "%s (see %s)", d.Message, d.Pos)
	}
	return source.Errorf(s.Pos, "%v", err)
}

// Errorf returns an error about this setting, at its line if it is from a file.
func (s Setting) Errorf(format string, args ...any) error {
	return s.Blame(source.Problem("", format, args...))
}

// Either picks the wording of some advice: config if the setting belongs to a config file, and else flags.
func (s Setting) Either(flags, config string) string {
	if s.Pos.File == "" {
		return flags
	}
	return config
}
