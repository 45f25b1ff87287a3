package main

import (
	"fmt"
	"testing"

	"github.com/schemagen-go/schemagen/bench/internal/race"
)

func parse(s *settings) error {
	table("ParseT, validating: speed relative to other ways to decode",
		"payload", "encoding/json", "go-jsonschema", "santhosh-tekuri + encoding/json", "goccy", "sonic", "the faster of those two", "allocations")
	var overBest []float64
	for _, p := range payloads() {
		t := race.Run(s.Options, p.parse, p.standard, p.validator, p.goccy, p.sonic, p.baseline)
		standard, goccy, sonic := t[0].SpeedOver(t[1]), t[0].SpeedOver(t[3]), t[0].SpeedOver(t[4])
		best := min(goccy, sonic)
		overBest = append(overBest, best)
		row(p.name, ratio(standard), ratio(t[0].SpeedOver(t[5])), ratio(t[0].SpeedOver(t[2])), ratio(goccy), ratio(sonic),
			ratio(best), fmt.Sprint(testing.AllocsPerRun(20, p.parse)))
	}
	mean := race.GeometricMean(overBest)
	row("geometric mean", "", "", "", "", "", ratio(mean), "")
	return nil
}

func encode(s *settings) error {
	table("AppendJSON into a reused buffer: speed relative to goccy's Marshal", "payload", "ratio")
	for _, p := range payloads() {
		t := race.Run(s.Options, p.appendJSON, p.goccyMarshal)
		r := t[0].SpeedOver(t[1])
		row(p.name, ratio(r))
	}
	return nil
}

func unmarshal(s *settings) error {
	table("json.Unmarshal into our types: speed relative to plain structs", "payload", "ratio")
	for _, p := range payloads() {
		t := race.Run(s.Options, p.unmarshal, p.standard)
		r := t[0].SpeedOver(t[1])
		row(p.name, ratio(r))
	}
	return nil
}

func validate(s *settings) error {
	table("Validate on a value: speed relative to ParseT", "payload", "ratio", "allocations")
	for _, p := range payloads() {
		t := race.Run(s.Options, p.validate, p.parse)
		row(p.name, ratio(t[0].SpeedOver(t[1])), fmt.Sprint(testing.AllocsPerRun(20, p.validate)))
	}
	return nil
}

func refuse(s *settings) error {
	table("Refusing a document whose last member is unknown: cost relative to accepting it without", "payload", "ratio")
	for _, p := range payloads() {
		t := race.Run(s.Options, p.parse, p.refuse)
		r := t[0].SpeedOver(t[1])
		row(p.name, ratio(r))
	}
	return nil
}
