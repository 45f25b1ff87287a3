// Package promises tests that what has been released keeps working. All that testdata records must
// still exist, and the programs in ./frozen run on both old and new generated code.
//
// The tests use only what users can: package gen, the command, the runtimes and generated files. So
// they need no change when the generator's own code moves.
package promises
