package format

import (
	"net/mail"
	"net/netip"
	"net/url"
	"regexp"
	"strings"
	"testing"
	"time"
)

func FuzzIP(f *testing.F) {
	for _, s := range []string{"192.0.2.1", "1.02.3.4", "::", "1:2:3:4:5:6:7::", "::ffff:192.0.2.1", "::1%lo"} {
		f.Add(s)
	}
	f.Fuzz(func(t *testing.T, s string) {
		addr, err := netip.ParseAddr(s)
		if want := err == nil && addr.Is4(); IPv4(s) != want {
			t.Errorf("IPv4(%q) is not %t", s, want)
		}
		if want := err == nil && addr.Is6() && addr.Zone() == ""; IPv6(s) != want {
			t.Errorf("IPv6(%q) is not %t", s, want)
		}
	})
}

func FuzzDateTime(f *testing.F) {
	for _, s := range []string{"2000-02-29", "1900-02-29", "2024-05-17T09:30:00.5+02:00", "2024-04-31T00:00:00Z"} {
		f.Add(s)
	}
	// time.Parse is lax about the layout, and knows no leap second.
	layout := regexp.MustCompile(`^.{10}[Tt]\d\d:\d\d:\d\d(\.\d+)?([Zz]|[+-]([01]\d|2[0-3]):[0-5]\d)$`)
	f.Fuzz(func(t *testing.T, s string) {
		if _, err := time.Parse(time.DateOnly, s); Date(s) != (err == nil) {
			t.Errorf("Date(%q) is %t, but time.Parse says %v", s, Date(s), err)
		}
		_, err := time.Parse(time.RFC3339, strings.ToUpper(s))
		if want := err == nil && layout.MatchString(s); DateTime(s) != want && !strings.Contains(s, ":60") {
			t.Errorf("DateTime(%q) is not %t", s, want)
		}
	})
}

// RFC 5322, which net/mail reads, allows more than RFC 5321, so it can only confirm acceptance.
func FuzzEmail(f *testing.F) {
	for _, s := range []string{"a.b+c@example.com", `"a\" b"@x`} {
		f.Add(s)
	}
	f.Fuzz(func(t *testing.T, s string) {
		if !Email(s) || strings.HasSuffix(s, "]") || strings.HasPrefix(s, `""`) {
			return
		}
		if _, err := mail.ParseAddress(s); err != nil {
			t.Errorf("Email accepts %q: %v", s, err)
		}
	})
}

// FuzzURI holds the scanner to the grammar of RFC 3986 appendix A, IP literals aside.
func FuzzURI(f *testing.F) {
	for _, s := range []string{"https://u:p@example.com:80/a%20b?c#d", "../a:b", "a_b:c", "//h:x", "urn:a:b"} {
		f.Add(s)
	}
	char := func(more string) string { return `(?:[\w.~!$&'()*+,;=` + more + `-]|%[[:xdigit:]]{2})` }
	segments := `(?:/` + char(":@") + `*)*`
	rooted := `//(?:` + char(":") + `*@)?` + char("") + `*(?::\d*)?` + segments + `|/(?:` + char(":@") + `+` + segments + `)?`
	tail := `(?:\?` + char(":@/?") + `*)?(?:#` + char(":@/?") + `*)?$`
	absolute := regexp.MustCompile(`^[A-Za-z][A-Za-z\d+.-]*:(?:` + rooted + `|` + char(":@") + `+` + segments + `)?` + tail)
	relative := regexp.MustCompile(`^(?:` + rooted + `|` + char("@") + `+` + segments + `)?` + tail)
	f.Fuzz(func(t *testing.T, s string) {
		isURI, isReference := URI(s), URIReference(s)
		if strings.Contains(s, "[") {
			return
		}
		if want := absolute.MatchString(s); isURI != want || isReference != (want || relative.MatchString(s)) {
			t.Errorf("%q: URI is %t and URIReference %t, against the grammar", s, isURI, isReference)
		}
	})
}

func BenchmarkEmail(b *testing.B) {
	const s = "ada.lovelace@mail.example.com"
	race(b, func() bool { return Email(s) }, func() bool { _, err := mail.ParseAddress(s); return err == nil })
}

func BenchmarkURI(b *testing.B) {
	const s = "https://example.com/projects/engine/pull/1843?tab=files#top"
	race(b, func() bool { return URI(s) }, func() bool { _, err := url.Parse(s); return err == nil })
}

func race(b *testing.B, ours, standard func() bool) {
	run := func(name string, accepts func() bool) {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				if !accepts() {
					b.Fatal("refused")
				}
			}
		})
	}
	run("format", ours)
	run("stdlib", standard)
}
