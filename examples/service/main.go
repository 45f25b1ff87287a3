// Command service answers HTTP requests as its configuration says. Each argument is a YAML file, which
// overrides those before it.
package main

import (
	"flag"
	"fmt"
	"log"
	"net"
	"net/http"
	"os"
	"time"

	"go.yaml.in/yaml/v3"

	"github.com/schemagen-go/schemagen/examples/service/config"
	"github.com/schemagen-go/schemagen/schemart"
)

func main() {
	log.SetFlags(0)
	prints := flag.Bool("print", false, "print the configuration in effect, and exit")
	flag.Parse()

	c, err := load(flag.Args())
	if err != nil {
		log.Fatal(err)
	}
	if *prints {
		err = yaml.NewEncoder(os.Stdout).Encode(c)
	} else {
		err = serve(c)
	}
	if err != nil {
		log.Fatal(err)
	}
}

// load merges files, fills in the schema's defaults, and validates the result.
func load(paths []string) (config.Config, error) {
	var layers []schemart.Layer
	for _, path := range paths {
		data, err := os.ReadFile(path)
		if err != nil {
			return config.Config{}, err
		}
		layers = append(layers, schemart.Layer{Name: path, Data: data, YAML: yaml.Unmarshal})
	}
	return schemart.Load[config.Config](layers...)
}

func serve(c config.Config) error {
	address := net.JoinHostPort(c.Server.Host, fmt.Sprint(c.Server.Port))
	log.Print("listening on ", address)
	server := http.Server{Addr: address, Handler: handler(c), ReadHeaderTimeout: 10 * time.Second}
	return server.ListenAndServe()
}

func handler(c config.Config) http.Handler {
	mux := http.NewServeMux()
	for path, route := range c.Routes {
		mux.HandleFunc("GET "+path, func(w http.ResponseWriter, _ *http.Request) {
			w.WriteHeader(int(route.Status))
			_, _ = fmt.Fprintln(w, route.Text)
		})
	}
	return mux
}
