package main

import (
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/schemagen-go/schemagen/bench/internal/race"
	"github.com/schemagen-go/schemagen/sdk/deliverable"
	"github.com/schemagen-go/schemagen/sdk/envelope"
)

// pieceSize is about what one token of a model takes.
const pieceSize = 4

// argument returns a deliverable of about a size. Half of it is one long string, and half a list of small objects.
func argument(size int) []byte {
	const line = `Totals for Zürich now match the \"ledger\" to within €0.01.\n`
	const risk = `{"description":"The refund path has no test.","severity":"medium"}`
	risks := slices.Repeat([]string{risk}, size/2/(len(risk)+1))
	return fmt.Appendf(nil, `{"task_id":"AOS-1","agent":"reviewer","status":"done","deliverables":[{"kind":"inline","ref":"%s"}],"risks":[%s]}`,
		strings.Repeat(line, size/2/len(line)), strings.Join(risks, ","))
}

func streamed(text []byte) func() {
	return func() {
		s := envelope.NewStream[deliverable.AgentDeliverable]()
		for piece := range slices.Chunk(text, pieceSize) {
			if _, err := s.Write(piece); err != nil {
				panic(err)
			}
			s.Partial()
		}
		if _, err := s.Close(); err != nil {
			panic(err)
		}
	}
}

func streams(s *settings) error {
	small, large := argument(10_000), argument(100_000)
	inGo := race.Run(s.Options, streamed(small), streamed(large))

	if err := installPeers(); err != nil {
		return err
	}
	out, err := inTS("node", "stream.js", strconv.Itoa(s.Rounds), strconv.Itoa(pieceSize), string(small), string(large))
	if err != nil {
		return err
	}
	var inNode struct{ Small, Large, Peer race.Times }
	if err := json.Unmarshal(out, &inNode); err != nil {
		return err
	}
	table("A streamed argument, in pieces of 4 with a partial value after each", "measure", "ratio")
	row("Go: the cost of 100 KB over that of 10 KB", ratio(inGo[0].SpeedOver(inGo[1])))
	row("TypeScript: the same", ratio(inNode.Small.SpeedOver(inNode.Large)))
	// The peer takes so long that it runs once.
	row("TypeScript, 100 KB: speed relative to the AI SDK's parsePartialJson", ratio(inNode.Large.SpeedOver(slices.Repeat(inNode.Peer, len(inNode.Large)))))
	return nil
}
