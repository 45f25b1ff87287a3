package migrate

import (
	"flag"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/schemagen-go/schemagen/gen/internal/input/paths"
	"github.com/schemagen-go/schemagen/gen/internal/input/source"
)

// oapiCommand is a command line of oapi-codegen, with the config that it names.
type oapiCommand struct {
	description string
	// settings has the keys of all sections, which share none, in the order written. Of two, the later counts.
	settings []source.Member
	// parts has what it generates, such as models and client.
	parts []source.Member
}

const oapiExample = "schemagen migrate oapi-codegen -config cfg.yaml api.yaml"

var (
	oapiListFlags = []string{"generate", "include-tags", "exclude-tags", "include-operation-ids", "exclude-operation-ids", "exclude-schemas"}
	oapiTextFlags = []string{"config", "o", "package", "templates", "import-mapping", "response-type-suffix"}
	oapiBoolFlags = []string{"old-config-style", "output-config", "alias-types", "initialism-overrides"}
)

func parseOapiCommand(args []string) (*oapiCommand, error) {
	flags := flag.NewFlagSet(oapiCodegen, flag.ContinueOnError)
	flags.SetOutput(io.Discard)
	for _, name := range slices.Concat(oapiListFlags, oapiTextFlags) {
		flags.String(name, "", "")
	}
	for _, name := range oapiBoolFlags {
		flags.Bool(name, false, "")
	}
	if err := flags.Parse(args); err != nil {
		return nil, source.Problem("", "%v; give the flags that oapi-codegen takes", err)
	}
	if flags.NArg() != 1 {
		return nil, source.Problem("", "oapi-codegen takes one API description, after its flags; give its command line whole, as in: %s", oapiExample)
	}
	c := &oapiCommand{description: flags.Arg(0)}
	defaultParts := "types,client,server,spec"
	if path := flags.Lookup("config").Value.String(); path != "" {
		defaultParts = "types,server,spec"
		if err := c.readConfig(path); err != nil {
			return nil, err
		}
	}
	flags.Visit(c.readFlag)
	if len(c.parts) == 0 {
		c.set(source.Member{Name: "generate", Value: commaList(defaultParts)})
	}
	return c, nil
}

func (c *oapiCommand) readConfig(path string) error {
	data, err := os.ReadFile(path)
	if err != nil {
		return source.Problem(path, "cannot read oapi-codegen's config (%v); run this in the folder where that program runs", paths.Reason(err))
	}
	file, err := source.Parse(path, data)
	if err != nil {
		return err
	}
	if file.Kind != source.Object || file.Get("outputs") != nil {
		return source.Errorf(file.Pos, "this is no config of oapi-codegen; to name the file that is to be written, put --config before the word oapi-codegen")
	}
	for _, m := range file.Members {
		section := []source.Member{m}
		if m.Name == "output-options" || m.Name == "compatibility" {
			section = m.Value.Members
		}
		for _, setting := range section {
			if err := checkOapiKind(setting); err != nil {
				return err
			}
			c.set(setting)
		}
	}
	return nil
}

// checkOapiKind refuses a value that would be misread, among those that are read.
func checkOapiKind(m source.Member) error {
	isList := m.Name == "additional-initialisms" || (m.Name != "generate" && slices.Contains(oapiListFlags, m.Name))
	isText := m.Name == "package" || m.Name == "output"
	switch kind := m.Value.Kind; {
	case kind == source.Null:
	case isList && kind != source.Array:
		return source.Errorf(m.Value.Pos, "%s must be a list; write it as oapi-codegen reads it", m.Name)
	case isText && kind != source.String:
		return source.Errorf(m.Value.Pos, "%s must be a string; write it as oapi-codegen reads it", m.Name)
	case m.Name == "generate" && kind != source.Array && kind != source.Object:
		return source.Errorf(m.Value.Pos, "generate must say what to generate; write it as {models: true}")
	}
	return nil
}

func (c *oapiCommand) readFlag(f *flag.Flag) {
	var nowhere source.Pos
	text := f.Value.String()
	m := source.Member{Name: f.Name, Value: nowhere.NewString(text)}
	switch {
	case f.Name == "config", f.Name == "old-config-style":
		return // both styles are read
	case f.Name == "o" && c.text("output") != "":
		return // here the config has the last word
	case f.Name == "o":
		m.Name = "output"
	case slices.Contains(oapiListFlags, f.Name):
		m.Value = commaList(text)
	case slices.Contains(oapiBoolFlags, f.Name):
		m.Value = nowhere.NewBool(text == "true")
	}
	c.set(m)
}

func commaList(text string) *source.Value {
	list := source.Pos{}.NewArray()
	for item := range strings.SplitSeq(text, ",") {
		if item = strings.TrimSpace(item); item != "" {
			list.Items = append(list.Items, list.Pos.NewString(item))
		}
	}
	return list
}

// set adds a setting, unless it is off or empty.
func (c *oapiCommand) set(m source.Member) {
	v := m.Value
	if isOff := !v.Bool && v.Text == "" && len(v.Items)+len(v.Members) == 0; isOff {
		return
	}
	if m.Name != "generate" {
		c.settings = slices.DeleteFunc(c.settings, func(old source.Member) bool { return old.Name == m.Name })
		c.settings = append(c.settings, m)
		return
	}
	c.parts = slices.DeleteFunc(slices.Clone(v.Members), func(part source.Member) bool { return !part.Value.Bool })
	// The flag and the old style of config have a list, in which two options stand as well.
	for _, item := range v.Items {
		part := source.Member{Name: item.Text, Value: item.Pos.NewBool(true)}
		if strings.HasPrefix(part.Name, "skip-") {
			c.set(part)
		} else {
			c.parts = append(c.parts, part)
		}
	}
}

// get returns a setting, or nil.
func (c *oapiCommand) get(name string) *source.Value {
	for _, m := range c.settings {
		if m.Name == name {
			return m.Value
		}
	}
	return nil
}

func (c *oapiCommand) has(name string) bool { return c.get(name) != nil }

func (c *oapiCommand) text(name string) string {
	if v := c.get(name); v != nil {
		return v.Text
	}
	return ""
}

func (c *oapiCommand) list(name string) (texts []string) {
	if v := c.get(name); v != nil {
		for _, item := range v.Items {
			texts = append(texts, item.Text)
		}
	}
	return texts
}

func isModels(part source.Member) bool { return part.Name == "models" || part.Name == "types" }
