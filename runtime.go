package schemagen

import "embed"

// Runtime holds the folder schemart, for the generator to copy. It is no part of the stable API.
//
//go:embed schemart/*.go schemart/impl/*.go schemart/impl/*/*.go
var Runtime embed.FS
