package main

import (
	"encoding/json"
	"errors"
	"io"
	"log"
	"net/http"
	"slices"
	"strconv"
	"sync"

	"github.com/schemagen-go/schemagen/examples/openapi/api"
	"github.com/schemagen-go/schemagen/schemart"
)

const maxBodyBytes = 1 << 20

// library keeps its books in memory.
type library struct {
	mu      sync.Mutex
	shelves map[string][]api.Book
	lastID  int64
}

func newHandler() http.Handler {
	l := &library{shelves: map[string][]api.Book{}}
	mux := http.NewServeMux()
	mux.HandleFunc("GET /shelves/{shelf}/books", l.listBooks)
	mux.HandleFunc("POST /shelves/{shelf}/books", l.addBook)
	return mux
}

func (l *library) listBooks(w http.ResponseWriter, r *http.Request) {
	params, err := readListBooksParams(r)
	if err != nil {
		refuse(w, "bad parameters", err)
		return
	}
	l.mu.Lock()
	books := slices.Clone(l.shelves[params.Shelf])
	l.mu.Unlock()

	count := min(len(books), int(params.GetLimit())) // the getter knows the default
	reply(w, http.StatusOK, "application/json", api.ListBooksResponse(books[:count]))
}

func readListBooksParams(r *http.Request) (api.ListBooksParams, error) {
	params := api.ListBooksParams{Shelf: r.PathValue("shelf")}
	if query := r.URL.Query(); query.Has("limit") {
		limit, err := strconv.ParseInt(query.Get("limit"), 10, 64)
		if err != nil {
			return params, errors.New("limit must be an integer")
		}
		params.Limit = &limit
	}
	return params, params.Validate()
}

func (l *library) addBook(w http.ResponseWriter, r *http.Request) {
	params := api.AddBookParams{Shelf: r.PathValue("shelf")}
	if err := params.Validate(); err != nil {
		refuse(w, "bad parameters", err)
		return
	}
	body, err := io.ReadAll(http.MaxBytesReader(w, r.Body, maxBodyBytes))
	if err != nil {
		refuse(w, "bad body", err)
		return
	}
	book, err := api.ParseAddBookRequest(body)
	if err != nil {
		refuse(w, "bad body", err)
		return
	}
	l.mu.Lock()
	l.lastID++
	book.ID = new(l.lastID)
	l.shelves[params.Shelf] = append(l.shelves[params.Shelf], book)
	l.mu.Unlock()

	reply(w, http.StatusCreated, "application/json", book)
}

// refuse answers with 400, and with every violation that the error holds.
func refuse(w http.ResponseWriter, title string, err error) {
	problem := api.Problem{Title: title}
	if invalid, ok := errors.AsType[*schemart.ValidationError](err); ok {
		for _, v := range invalid.Violations {
			problem.Faults = append(problem.Faults, api.ProblemFault{Pointer: v.Pointer, Message: v.Message})
		}
	} else {
		problem.Faults = []api.ProblemFault{{Message: err.Error()}}
	}
	reply(w, http.StatusBadRequest, "application/problem+json", problem)
}

func reply(w http.ResponseWriter, status int, mediaType string, body json.Marshaler) {
	data, err := body.MarshalJSON()
	if err != nil {
		log.Print(err)
		w.WriteHeader(http.StatusInternalServerError)
		return
	}
	w.Header().Set("Content-Type", mediaType)
	w.WriteHeader(status)
	if _, err := w.Write(data); err != nil {
		log.Print(err)
	}
}
