package main

import (
	"fmt"
	"strings"
	"testing"

	"github.com/schemagen-go/schemagen/bench/internal/race"
)

func parse(s *settings) error {
	table("ParseT, validating: speed relative to other ways to decode",
		"payload", "encoding/json", "target", "go-jsonschema", "santhosh-tekuri + encoding/json", "goccy", "sonic", "the faster of those two", "target", "allocations")
	var overBest []float64
	for _, p := range payloads() {
		t := race.Run(s.Options, p.parse, p.standard, p.validator, p.goccy, p.sonic, p.baseline)
		standard, goccy, sonic := t[0].SpeedOver(t[1]), t[0].SpeedOver(t[3]), t[0].SpeedOver(t[4])
		best := min(goccy, sonic)
		overBest = append(overBest, best)
		row(p.name, ratio(standard), atLeast(standard, 3), ratio(t[0].SpeedOver(t[5])), ratio(t[0].SpeedOver(t[2])), ratio(goccy), ratio(sonic),
			ratio(best), atLeast(best, 1), fmt.Sprint(testing.AllocsPerRun(20, p.parse)))
	}
	mean := race.GeometricMean(overBest)
	row("geometric mean", "", "", "", "", "", "", ratio(mean), atLeast(mean, 1.5), "")
	return nil
}

func encode(s *settings) error {
	table("AppendJSON into a reused buffer: speed relative to goccy's Marshal", "payload", "ratio", "target")
	for _, p := range payloads() {
		t := race.Run(s.Options, p.appendJSON, p.goccyMarshal)
		r := t[0].SpeedOver(t[1])
		row(p.name, ratio(r), atLeast(r, 1))
	}
	return nil
}

func unmarshal(s *settings) error {
	table("json.Unmarshal into our types: speed relative to plain structs", "payload", "ratio", "target")
	for _, p := range payloads() {
		t := race.Run(s.Options, p.unmarshal, p.standard)
		r := t[0].SpeedOver(t[1])
		row(p.name, ratio(r), atLeast(r, 1))
	}
	return nil
}

func validate(s *settings) error {
	table("Validate on a value: speed relative to ParseT", "payload", "ratio", "target", "allocations", "target")
	for _, p := range payloads() {
		t := race.Run(s.Options, p.validate, p.parse)
		r, allocations, target := t[0].SpeedOver(t[1]), testing.AllocsPerRun(20, p.validate), ""
		if strings.HasPrefix(p.name, "deliverable") {
			target = atMost(allocations, 0)
		}
		row(p.name, ratio(r), atLeast(r, 1), fmt.Sprint(allocations), target)
	}
	return nil
}

func refuse(s *settings) error {
	table("Refusing a document whose last member is unknown: cost relative to accepting it without", "payload", "ratio", "target")
	for _, p := range payloads() {
		t := race.Run(s.Options, p.parse, p.refuse)
		r := t[0].SpeedOver(t[1])
		row(p.name, ratio(r), atMost(r, 5))
	}
	return nil
}
