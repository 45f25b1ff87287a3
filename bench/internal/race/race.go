// Package race compares the speed of functions on a machine whose own speed drifts. Contenders take
// turns in short rounds, and a ratio is the median of the ratios within each round.
package race

import (
	"math"
	"runtime"
	"slices"
	"time"
)

// Options sets the length of a race.
type Options struct {
	Rounds int
	Turn   time.Duration // about how long one contender runs in one round
}

// Times holds what one call of a contender took in each round, in nanoseconds.
type Times []float64

// Run races the contenders, and returns their times in the same order.
func Run(o Options, contenders ...func()) []Times {
	calls := make([]int, len(contenders))
	for i, f := range contenders {
		// The first call may compile or fill pools, so it only counts if it is very slow anyway.
		n, took := 1, timed(f, 1)
		if took < time.Second {
			for took = timed(f, n); took < o.Turn/4; took = timed(f, n) {
				n *= 2
			}
		}
		calls[i] = max(1, int(float64(n)*float64(o.Turn)/float64(took)))
	}
	times := make([]Times, len(contenders))
	for round := range o.Rounds {
		for turn := range contenders {
			// The order rotates, and no one pays for the garbage of another.
			i := (round + turn) % len(contenders)
			runtime.GC()
			times[i] = append(times[i], float64(timed(contenders[i], calls[i]))/float64(calls[i]))
		}
	}
	return times
}

func timed(f func(), n int) time.Duration {
	start := time.Now()
	for range n {
		f()
	}
	return time.Since(start)
}

// SpeedOver returns how many times faster t is than other.
func (t Times) SpeedOver(other Times) float64 {
	ratios := make([]float64, len(t))
	for i := range t {
		ratios[i] = other[i] / t[i]
	}
	slices.Sort(ratios)
	return (ratios[len(ratios)/2] + ratios[(len(ratios)-1)/2]) / 2
}

// GeometricMean returns that of some ratios.
func GeometricMean(ratios []float64) float64 {
	sum := 0.0
	for _, r := range ratios {
		sum += math.Log(r)
	}
	return math.Exp(sum / float64(len(ratios)))
}
