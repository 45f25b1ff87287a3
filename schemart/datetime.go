package schemart

import (
	"fmt"
	"strings"
	"time"

	"github.com/schemagen-go/schemagen/schemart/impl/format"
)

// DateTime is an RFC 3339 date-time, kept as written. A time.Time could not give back a leap
// second, trailing zeros or digits beyond the nanosecond.
type DateTime string

// NewDateTime writes t with its offset and as many fraction digits as it needs, or in UTC if RFC
// 3339 cannot express the offset. A year outside 0 to 9999 gives a value that fails validation.
func NewDateTime(t time.Time) DateTime {
	const day = 24 * 60 * 60
	if _, east := t.Zone(); east%60 != 0 || east <= -day || east >= day {
		t = t.UTC()
	}
	return DateTime(t.Format(time.RFC3339Nano))
}

// Time returns the instant that d names, at its offset. A leap second reads as the second that
// follows it, digits beyond the nanosecond are dropped, and the unknown offset -00:00 reads as UTC.
func (d DateTime) Time() (time.Time, error) {
	if !format.DateTime(string(d)) {
		return time.Time{}, fmt.Errorf(`%q is not an RFC 3339 date-time; write one like "2024-05-17T09:30:00Z"`, string(d))
	}
	text := strings.ToUpper(string(d))
	var leap time.Duration
	if seconds := len("2006-01-02T15:04:"); text[seconds] == '6' {
		text, leap = text[:seconds]+"59"+text[seconds+2:], time.Second
	}
	// time.Parse would pick the machine's zone wherever its offset happens to match.
	t, err := time.ParseInLocation(time.RFC3339, text, time.UTC)
	if err != nil {
		return time.Time{}, err
	}
	return t.Add(leap), nil
}
