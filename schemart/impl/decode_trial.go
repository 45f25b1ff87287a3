package impl

// A trial reads a value as one type, and goes back if that refuses it. Two things end all trials for the
// rest of a document, after which the engine decides beforehand:
//
//   - Too much has been read twice. Nested trials would otherwise take exponential time.
//   - A refusal may not mean "invalid": a number did not fit its Go type, or a pattern ran out of steps.
//
// Only the outermost trial then goes back, so each byte is read a bounded number of times.

type trialState struct {
	trials    int // how many are under way
	noTrials  bool
	refusedAt int
	reread    int // bytes that were looked at ahead of time, or in vain
}

// trial is what a decoder needs to go back.
type trial struct{ pos, depth, trusted, changed int }

type outcome uint8

const (
	accepted  outcome = iota
	undone            // the value is invalid for that type, and is next again
	unsure            // the value is next again, for the engine to judge
	unwinding         // an outer trial will go back
)

func (d *Decoder) hasReadTooMuch() bool { return d.reread > 4*len(d.src) }

// reached returns how far the decoder has read.
func (d *Decoder) reached() int {
	if d.refused {
		return d.refusedAt
	}
	return d.pos
}

// giveUp refuses in a way that no trial may take for a verdict on its value.
func (d *Decoder) giveUp() {
	d.noTrials = true
	d.Refuse()
}

// mayTry reports whether a trial can begin. If not, within another trial, it refuses, so that the
// outermost one goes back.
func (d *Decoder) mayTry() bool {
	d.noTrials = d.noTrials || d.hasReadTooMuch()
	if d.noTrials && d.trials > 0 {
		d.Refuse()
	}
	return !d.noTrials && !d.refused
}

func (d *Decoder) beginTrial() trial {
	d.trials++
	return trial{d.pos, d.depth, d.trusted, len(d.changed)}
}

func (d *Decoder) endTrial(t trial) outcome {
	d.trials--
	if d.overflow != nil || len(d.changed) > t.changed {
		d.giveUp()
	}
	if !d.refused {
		return accepted
	}
	// Nested trials may all begin before the first one fails, so the bound is also checked on the way out.
	d.noTrials = d.noTrials || d.hasReadTooMuch()
	if d.noTrials && d.trials > 0 {
		return unwinding
	}
	d.reread += d.refusedAt - t.pos
	d.pos, d.depth, d.trusted = t.pos, t.depth, t.trusted
	d.refused, d.overflow = false, nil
	d.changed = d.changed[:t.changed]
	if d.noTrials {
		return unsure
	}
	return undone
}

// Try reads the next value if it is null and read takes that, or if it is valid under s. Otherwise it reads
// nothing, leaves *into zero, and returns false.
//
//go:noinline
func Try[T any](d *Decoder, into *T, s *Schema, read func(*Decoder, *T)) bool {
	if isNull := d.Kind() == Null; isNull || d.mayTry() {
		t := d.beginTrial()
		read(d, into)
		result := d.endTrial(t)
		if result == accepted || result == unwinding {
			return true
		}
		var zero T
		*into = zero
		if result == undone || isNull {
			return false
		}
	}
	if !d.accepts(s) {
		return false
	}
	read(d, into)
	return true
}
