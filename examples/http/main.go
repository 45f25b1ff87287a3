// Command http starts a Go service on a free loopback port, and calls it from client.ts. It needs
// Node.js, and is run from its own folder. With -listen it only serves.
package main

import (
	"flag"
	"fmt"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"strings"
	"time"
)

func main() {
	listen := flag.String("listen", "", "serve on this `address`, such as localhost:8080, and start no client")
	flag.Parse()
	if *listen != "" {
		server := http.Server{Addr: *listen, Handler: newService(), ReadTimeout: 30 * time.Second}
		log.Fatal(server.ListenAndServe())
	}
	esbuild, err := pinnedEsbuild()
	if err == nil {
		err = demonstrate(os.Stdout, "node", esbuild)
	}
	if err != nil {
		log.Fatal(err)
	}
}

// pinnedEsbuild installs the tools of the repository's package.json, if that has not been done.
func pinnedEsbuild() (string, error) {
	const path = "../../node_modules/.bin/esbuild"
	if _, err := exec.LookPath(path); err == nil {
		return path, nil
	}
	install := exec.Command("npm", "ci", "--no-audit", "--no-fund")
	install.Dir = "../.."
	return path, run(install, os.Stderr)
}

func demonstrate(out io.Writer, node, esbuild string) error {
	var script strings.Builder
	if err := run(exec.Command(esbuild, "client.ts", "--bundle", "--format=esm", "--log-level=warning"), &script); err != nil {
		return err
	}
	server := httptest.NewServer(newService())
	defer server.Close()

	client := exec.Command(node, "--input-type=module")
	client.Stdin = strings.NewReader(script.String())
	client.Env = append(os.Environ(), "SERVICE_URL="+server.URL)
	return run(client, out)
}

func run(command *exec.Cmd, out io.Writer) error {
	command.Stdout, command.Stderr = out, os.Stderr
	if err := command.Run(); err != nil {
		return fmt.Errorf("%s: %w", command, err)
	}
	return nil
}
