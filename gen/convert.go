package gen

import "github.com/schemagen-go/schemagen/gen/internal/config"

// The settings are declared twice: here, where they are documented and promised, and in package
// config, where the steps can reach them. A new setting needs a line in each direction.

func (c Config) internal() config.Config {
	return config.Config{
		Dialect:           config.Dialect(c.Dialect),
		Outputs:           convertAll(c.Outputs, Output.internal),
		Edition:           c.Edition,
		ExactNumbers:      c.ExactNumbers,
		Initialisms:       c.Initialisms,
		GoFormatTypes:     c.GoFormatTypes,
		GoRuntime:         c.GoRuntime,
		TSRuntime:         c.TSRuntime,
		TSImportExtension: c.TSImportExtension,
		Written:           c.written,
	}
}

func publicConfig(c config.Config) Config {
	return Config{
		Dialect:           Dialect(c.Dialect),
		Outputs:           convertAll(c.Outputs, publicOutput),
		Edition:           c.Edition,
		ExactNumbers:      c.ExactNumbers,
		Initialisms:       c.Initialisms,
		GoFormatTypes:     c.GoFormatTypes,
		GoRuntime:         c.GoRuntime,
		TSRuntime:         c.TSRuntime,
		TSImportExtension: c.TSImportExtension,
		written:           c.Written,
	}
}

func (o Output) internal() config.Output {
	return config.Output{
		Schemas: o.Schemas,
		Go: config.GoOutput{
			Dir:       o.Go.Dir,
			Package:   o.Go.Package,
			Tags:      o.Go.Tags,
			Types:     o.Go.Types,
			Fields:    convertValues(o.Go.Fields, func(f GoField) config.GoField { return config.GoField(f) }),
			Constants: o.Go.Constants,
		},
		TS:        config.TSOutput(o.TS),
		Docs:      config.DocsOutput(o.Docs),
		Edition:   o.Edition,
		TypesOnly: o.TypesOnly,
		Root:      o.Root,
		Names:     o.Names,
		Prefix:    o.Prefix,
		Only:      o.Only,
		Omit:      o.Omit,
		Export:    o.Export,

		Side:          o.Side,
		Operations:    o.Operations,
		OperationTags: o.OperationTags,

		Written: o.written,
	}
}

func publicOutput(o config.Output) Output {
	return Output{
		Schemas: o.Schemas,
		Go: GoOutput{
			Dir:       o.Go.Dir,
			Package:   o.Go.Package,
			Tags:      o.Go.Tags,
			Types:     o.Go.Types,
			Fields:    convertValues(o.Go.Fields, func(f config.GoField) GoField { return GoField(f) }),
			Constants: o.Go.Constants,
		},
		TS:        TSOutput(o.TS),
		Docs:      DocsOutput(o.Docs),
		Edition:   o.Edition,
		TypesOnly: o.TypesOnly,
		Root:      o.Root,
		Names:     o.Names,
		Prefix:    o.Prefix,
		Only:      o.Only,
		Omit:      o.Omit,
		Export:    o.Export,

		Side:          o.Side,
		Operations:    o.Operations,
		OperationTags: o.OperationTags,

		written: o.Written,
	}
}

// convertAll converts each item. An empty list gives nil.
func convertAll[From, To any](list []From, convert func(From) To) []To {
	var converted []To
	for _, item := range list {
		converted = append(converted, convert(item))
	}
	return converted
}

// convertValues converts each value. A nil map stays nil.
func convertValues[From, To any](members map[string]From, convert func(From) To) map[string]To {
	if members == nil {
		return nil
	}
	converted := make(map[string]To, len(members))
	for key, value := range members {
		converted[key] = convert(value)
	}
	return converted
}
