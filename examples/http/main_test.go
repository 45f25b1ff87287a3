package main

import (
	"os/exec"
	"strings"
	"testing"

	"github.com/schemagen-go/schemagen/internal/nodetool"
)

func TestTypeScriptCallsGo(t *testing.T) {
	var out strings.Builder
	if err := demonstrate(&out, nodetool.Node(t), nodetool.Bin(t, "esbuild")); err != nil {
		t.Fatal(err)
	}
	const want = `AOS-1 needs_approval
  step: edit
  step: test
422 the document breaks its schema
  /contactEmail format
  /requestedOutcome minLength
413 the body must take at most 16000 bytes
`
	if out.String() != want {
		t.Errorf("got\n%s\nwant\n%s", &out, want)
	}
}

func TestClientTypeChecks(t *testing.T) {
	if out, err := exec.Command(nodetool.Bin(t, "tsc"), "-p", ".").CombinedOutput(); err != nil {
		t.Errorf("tsc: %v\n%s", err, out)
	}
}
