package api

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/schemagen-go/schemagen/gen/internal/schema/graph"
)

// Loose is a schema in another file than the description's, which has only the name of that file or its key there.
type Loose struct {
	Name     string
	Document *graph.Document
}

// Qualify returns the words to put before each name. They are empty unless another schema has that name too, so
//
//	images/models/action.yml, volumes/models/action.yml, shared/error.yml
//
// get "images", "volumes" and "".
func (c *Contents) Qualify(all []Loose) []string {
	byName := map[string][]int{}
	for i, loose := range all {
		byName[fold(loose.Name)] = append(byName[fold(loose.Name)], i)
	}
	words := make([]string, len(all))
	for name, group := range byName {
		if len(group) == 1 && c.byName[name] == nil {
			continue
		}
		var ways [][]string
		inFolder := map[string]int{}
		for _, i := range group {
			inFolder[filepath.Dir(all[i].Document.Path)]++
		}
		for _, i := range group {
			file := all[i].Document
			way := c.foldersOf(file)
			if stem := Stem(file.Name); fold(stem) != name && (way == nil || inFolder[filepath.Dir(file.Path)] > 1) {
				way = append(way, stem)
			}
			ways = append(ways, way)
		}
		for j, ending := range distinctEndings(ways) {
			words[group[j]] = ending
		}
	}
	return words
}

// sortingFolders are named after the sort of thing that they hold, and so say nothing of its subject.
var sortingFolders = []string{"", "components", "definitions", "models", "paths", "requestbodies", "requests", "resources", "responses", "schemas"}

// foldersOf returns the folders that lead from the description to a file, apart from those that say nothing.
func (c *Contents) foldersOf(file *graph.Document) []string {
	way, err := filepath.Rel(filepath.Dir(c.top.Document.Path), filepath.Dir(file.Path))
	if err != nil { // only one of them is absolute, as a mapped folder may be
		way = filepath.Dir(file.Path)
	}
	var folders []string
	for folder := range strings.SplitSeq(filepath.ToSlash(way), "/") {
		if !slices.Contains(sortingFolders, fold(folder)) {
			folders = append(folders, folder)
		}
	}
	return folders
}

// distinctEndings returns the fewest last words of each way that no other ends in, or else all its words.
func distinctEndings(ways [][]string) []string {
	uses := map[string]int{}
	for _, way := range ways {
		for start := range way {
			uses[strings.Join(way[start:], " ")]++
		}
	}
	endings := make([]string, len(ways))
	for i, way := range ways {
		for start := range slices.Backward(way) {
			endings[i] = strings.Join(way[start:], " ")
			if uses[endings[i]] == 1 {
				break
			}
		}
	}
	return endings
}

// addLoose adds an entry whose name is open until nameLoose has seen all its namesakes.
func (c *Contents) addLoose(e *Entry) *Entry {
	c.entries, c.loose = append(c.entries, e), append(c.loose, e)
	e.Derived = true
	return e
}

func (c *Contents) nameLoose() {
	all := make([]Loose, len(c.loose))
	for i, e := range c.loose {
		all[i] = Loose{e.Name, e.Document}
	}
	for i, words := range c.Qualify(all) {
		e := c.loose[i]
		e.Name = c.freeName(joined(words, e.Name), "body")
		c.byName[fold(e.Name)] = append(c.byName[fold(e.Name)], e)
	}
}
