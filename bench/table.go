package main

import (
	"fmt"
	"strings"
)

// table prints Markdown, so that its output can go into the docs as it is.
func table(title string, columns ...string) {
	fmt.Printf("\n### %s\n\n", title)
	row(columns...)
	fmt.Println(strings.Repeat("| --- ", len(columns)) + "|")
}

func row(cells ...string) { fmt.Println("| " + strings.Join(cells, " | ") + " |") }

func ratio(r float64) string { return fmt.Sprintf("%.2f", r) }
