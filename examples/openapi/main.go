// Command openapi serves the API that openapi.yaml describes. web/caller.ts calls it.
package main

import (
	"flag"
	"log"
	"net/http"
	"time"
)

func main() {
	listen := flag.String("listen", "localhost:8080", "the `address` to serve on")
	flag.Parse()
	server := http.Server{Addr: *listen, Handler: newHandler(), ReadTimeout: 30 * time.Second}
	log.Fatal(server.ListenAndServe())
}
