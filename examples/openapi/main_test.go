package main

import (
	"bytes"
	"net/http/httptest"
	"os"
	"os/exec"
	"testing"

	"github.com/schemagen-go/schemagen/internal/nodetool"
)

func outputOf(t *testing.T, command *exec.Cmd) []byte {
	t.Helper()
	command.Stderr = t.Output()
	out, err := command.Output()
	if err != nil {
		t.Fatalf("%s: %v\n%s", command, err, out)
	}
	return out
}

func TestTypeScriptCallsGo(t *testing.T) {
	server := httptest.NewServer(newHandler())
	defer server.Close()

	script := outputOf(t, exec.Command(nodetool.Bin(t, "esbuild"), "web/caller.ts", "--bundle", "--format=esm", "--log-level=warning"))
	caller := exec.Command(nodetool.Node(t), "--input-type=module")
	caller.Stdin = bytes.NewReader(script)
	caller.Env = append(os.Environ(), "LIBRARY_URL="+server.URL)

	const want = `[]
{"id":1,"title":"Tides","binding":"paperback","due":null}
{"id":2,"title":"Knots","binding":"hardcover","due":"2027-01-15"}
[{"id":1,"title":"Tides","binding":"paperback","due":null}]
bad body
  /title: must not be empty
  /due: must be a date, like "2024-05-17"; got "2027-02-30"
bad parameters
  /shelf: must match the pattern ^[A-Z][0-9]$; got "attic"
  /limit: must be at most 100; got 500
`
	if got := string(outputOf(t, caller)); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestCallerTypeChecks(t *testing.T) {
	outputOf(t, exec.Command(nodetool.Bin(t, "tsc"), "-p", "."))
}
