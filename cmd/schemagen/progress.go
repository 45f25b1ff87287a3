package main

import (
	"fmt"
	"os"
	"time"

	"golang.org/x/term"
)

// progress keeps a count on the last line of a terminal, once a job has taken long enough to need one.
type progress struct {
	total   int
	enabled bool
	due     time.Time
	shown   int // the width of what is on the line
}

func newProgress(total int) *progress {
	return &progress{total: total, enabled: total > 1 && term.IsTerminal(int(os.Stderr.Fd())), due: time.Now().Add(300 * time.Millisecond)}
}

func (p *progress) update(done int) {
	if p.enabled && time.Now().After(p.due) {
		line := fmt.Sprintf("%d of %d files", done, p.total)
		fmt.Fprint(os.Stderr, "\r"+line)
		p.shown, p.due = len(line), time.Now().Add(100*time.Millisecond)
	}
}

// clear makes way for other output.
func (p *progress) clear() {
	if p.shown > 0 {
		fmt.Fprintf(os.Stderr, "\r%*s\r", p.shown, "")
		p.shown = 0
	}
}
