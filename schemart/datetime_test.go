package schemart

import (
	"testing"
	"time"
)

func TestDateTimeTime(t *testing.T) {
	for text, want := range map[DateTime]string{
		"2024-05-17t09:30:00z":                   "2024-05-17T09:30:00Z",
		"2024-05-17T09:30:00-00:00":              "2024-05-17T09:30:00Z",
		"2024-05-17T09:30:59.999999999999+23:59": "2024-05-17T09:30:59.999999999+23:59",
		"2016-12-31T23:59:60Z":                   "2017-01-01T00:00:00Z",
		"2016-12-31T18:59:60.25-05:00":           "2016-12-31T19:00:00.25-05:00",
	} {
		if got, err := text.Time(); err != nil || got.Format(time.RFC3339Nano) != want {
			t.Errorf("%s reads as %v, %v; want %s", text, got, err, want)
		}
	}
	for _, text := range []DateTime{"", "2024-05-17", "2024-05-17T09:30:60Z", "2024-05-17T9:30:00Z", "2024-05-17T09:30:00,5Z"} {
		if got, err := text.Time(); err == nil {
			t.Errorf("%q reads as %v", text, got)
		}
	}
}

func TestNewDateTime(t *testing.T) {
	instant := time.Date(2024, 5, 17, 9, 30, 0, 500_000_000, time.UTC)
	for east, want := range map[int]DateTime{
		0:          "2024-05-17T09:30:00.5Z",
		-90 * 60:   "2024-05-17T08:00:00.5-01:30",
		19*60 + 32: "2024-05-17T09:30:00.5Z",
		24 * 3600:  "2024-05-17T09:30:00.5Z",
	} {
		if got := NewDateTime(instant.In(time.FixedZone("", east))); got != want {
			t.Errorf("at offset %d: got %s, want %s", east, got, want)
		}
	}
}
