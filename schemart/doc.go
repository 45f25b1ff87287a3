// Package schemart is the runtime of code that schemagen generates: its errors, and the few types
// that appear in generated structs. It needs only the standard library.
//
// A program may hold several copies of this package, whose types differ. Each error therefore has
// a method whose signature uses standard types only, so that code which serves any generated type
// can match on an interface.
package schemart
