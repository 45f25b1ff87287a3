// Package gen is schemagen as a library: all that the command can do, with results in memory.
//
//	result, err := gen.Generate(gen.Config{Outputs: []gen.Output{{
//		Schemas: []string{"order.schema.json"},
//		Go:      gen.GoOutput{Dir: "order"},
//	}}})
//	if err == nil {
//		err = result.Write()
//	}
package gen
