package main

import "testing"

// BenchmarkOurs runs our side of each race alone, for profiles: go test -bench . -cpuprofile FILE.
func BenchmarkOurs(b *testing.B) {
	for _, p := range payloads() {
		for _, step := range []struct {
			name string
			run  func()
		}{{"parse", p.parse}, {"encode", p.appendJSON}, {"unmarshal", p.unmarshal}, {"validate", p.validate}, {"refuse", p.refuse}} {
			b.Run(step.name+"/"+p.name, func(b *testing.B) {
				b.ReportAllocs()
				for b.Loop() {
					step.run()
				}
			})
		}
	}
}
