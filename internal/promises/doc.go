// Package promises tests that what has been released keeps working: the recorded API may only grow,
// and the program in ./frozen runs against both old and new generated code.
package promises
