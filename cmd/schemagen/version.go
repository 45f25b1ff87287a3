package main

import "runtime/debug"

// packedVersion is set by the linker for a package or an archive, whose name has the same version.
var packedVersion string

// version is otherwise the one that the go command gave the build: a tag, or a commit's time and hash.
func version() string {
	if packedVersion != "" {
		return packedVersion
	}
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}
