package main

import (
	"os"
	"syscall"
)

// peakMemory returns the most that a finished process held at once, in bytes.
func peakMemory(state *os.ProcessState) int64 { return state.SysUsage().(*syscall.Rusage).Maxrss << 10 }
