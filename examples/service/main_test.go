package main

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"go.yaml.in/yaml/v3"
)

func TestLayersAndDefaults(t *testing.T) {
	c, err := load([]string{"settings/base.yaml", "settings/production.yaml"})
	if err != nil {
		t.Fatal(err)
	}
	const want = `server:
    host: localhost
    port: 9090
routes:
    /hello:
        text: Hello from production
        status: 200
    /old:
        text: This page is gone
        status: 410
`
	if text, err := yaml.Marshal(c); err != nil || string(text) != want {
		t.Errorf("got %s, %v; want %s", text, err, want)
	}
	for path, status := range map[string]int{"/hello": 200, "/old": 410, "/debug": 404} {
		response := httptest.NewRecorder()
		handler(c).ServeHTTP(response, httptest.NewRequest(http.MethodGet, path, nil))
		if response.Code != status {
			t.Errorf("%s gives %d; want %d", path, response.Code, status)
		}
	}
}

func TestAnAbsentSectionGetsItsDefaults(t *testing.T) {
	c, err := load([]string{"settings/base.yaml"})
	if err != nil || c.Server.Host != "localhost" || c.Server.Port != 8080 {
		t.Errorf("got %+v, %v; want localhost and 8080", c.Server, err)
	}
}

func TestAMistakeNamesItsFileAndLine(t *testing.T) {
	local := filepath.Join(t.TempDir(), "local.yaml")
	if err := os.WriteFile(local, []byte("server:\n  port: 80800\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	_, err := load([]string{"settings/base.yaml", local})
	if want := local + ":2:3: /server/port: must be at most 65535"; !strings.HasPrefix(fmt.Sprint(err), want) {
		t.Errorf("got %v; want %s", err, want)
	}
}
