package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"strconv"

	"github.com/schemagen-go/schemagen/bench/internal/race"
)

// nodeResults is what ts/race.js prints.
type nodeResults struct {
	Node     string
	Payloads []struct {
		Name      string
		Ours, Ajv race.Times
	}
	Bytes struct{ Ours, Ajv, Guards, OneGuard int }
}

func typescript(s *settings) error {
	if err := installPeers(); err != nil {
		return err
	}
	out, err := inTS("node", "race.js", strconv.Itoa(s.Rounds), fmt.Sprint(s.Turn.Seconds()*1000))
	if err != nil {
		return err
	}
	var results nodeResults
	if err := json.Unmarshal(out, &results); err != nil {
		return err
	}

	table("TypeScript isT on Node "+results.Node+": speed relative to compiled Ajv", "payload", "ratio")
	var ratios []float64
	for _, p := range results.Payloads {
		r := p.Ours.SpeedOver(p.Ajv)
		ratios = append(ratios, r)
		row(p.Name, ratio(r))
	}
	mean := race.GeometricMean(ratios)
	row("geometric mean", ratio(mean))

	table("TypeScript bundles, minified: size relative to Ajv standalone", "bundle", "bytes", "ratio")
	size := results.Bytes
	share := func(n int) float64 { return float64(n) / float64(size.Ajv) }
	row("Ajv standalone, three envelopes", strconv.Itoa(size.Ajv), "")
	row("validateT with its messages, three envelopes", strconv.Itoa(size.Ours), ratio(share(size.Ours)))
	row("isT, three envelopes", strconv.Itoa(size.Guards), ratio(share(size.Guards)))
	row("isAgentDeliverable alone", strconv.Itoa(size.OneGuard), ratio(share(size.OneGuard)))
	return nil
}

// installPeers runs npm ci, unless the packages of this very lock file are in place.
func installPeers() error {
	const stamp = "ts/node_modules/.installed-lock.json"
	wanted, err := os.ReadFile("ts/package-lock.json")
	if err != nil {
		return fmt.Errorf("%w; run the benchmark in its own folder", err)
	}
	if installed, err := os.ReadFile(stamp); err == nil && bytes.Equal(installed, wanted) {
		return nil
	}
	if _, err := inTS("npm", "ci", "--no-audit", "--no-fund", "--loglevel=error"); err != nil {
		return err
	}
	return os.WriteFile(stamp, wanted, 0o666)
}

func inTS(program string, arguments ...string) ([]byte, error) {
	cmd := exec.Command(program, arguments...)
	cmd.Dir, cmd.Stderr = "ts", os.Stderr
	out, err := cmd.Output()
	if err != nil {
		return nil, fmt.Errorf("%s: %w", program, err)
	}
	return out, nil
}
