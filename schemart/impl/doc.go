// Package impl is the part of the runtime that only generated code calls: the decoder and encoder
// that generated codecs drive, and the engine that defines validity.
//
// Programs should not use it directly. What generated code calls only ever grows, so a newer
// runtime serves older generated code.
//
// A generated package may call a function here thousands of times. So the generic ones are short, and those
// that gain little from inlining forbid it: both would be paid for in each user's compile time.
package impl

// Level1 is named by generated code, so that a runtime that is too old fails to compile with a
// clear message. A generator that needs more of the runtime adds the next level.
const Level1 = true

// Level2 adds the Read, Write and Check functions, trials, rules, the checks on types of the user's, defaults in tables,
// lists with keys, base64, the tags of unions, and in package reply Encode, Box and stand-ins for keys and strings.
const Level2 = true
