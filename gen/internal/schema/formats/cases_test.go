package formats

import "strings"

// sample is strings with known verdicts for one meaning of a format.
type sample struct {
	name           string
	draft          int
	valid, invalid []string
}

func letters(n int) string { return strings.Repeat("a", n) }

// hostOf returns a host name of n characters, for n from 193 to 255.
func hostOf(n int) string { return strings.Repeat(letters(63)+".", 3) + letters(n-192) }

var samples = []sample{
	{"date-time", 2020,
		[]string{"2024-05-17T09:30:00Z", "2024-02-29t09:30:00.1234567890123z", "2016-12-31T23:59:60Z", "2017-01-01T05:29:60.5+05:30", "0000-01-01T00:00:00-00:00"},
		[]string{"2024-05-17 09:30:00Z", "2024-05-17T09:30:00", "2023-02-29T09:30:00Z", "2024-05-17T09:30:60Z", "2024-05-17T09:30:00.Z", "2024-05-17T09:30Z", "2024-05-17T"}},
	{"date", 2020,
		[]string{"2000-02-29", "0000-02-29", "1996-02-29", "9999-12-31", "2024-11-30"},
		[]string{"1900-02-29", "2024-11-31", "2024-13-10", "2024-10-00", "2024-1-101", "2024-05-17\n"}},
	{"time", 2020,
		[]string{"00:00:00z", "23:59:59.000+23:59", "18:59:60-05:00", "00:59:60+01:00"},
		[]string{"18:59:60+05:00", "24:00:00Z", "09:30:00+0100", "09:30:00+24:00", "09:30:00,5Z", "09:30:00.5"}},
	{"duration", 2020,
		[]string{"P3W", "P7Y8M", "P8M9DT1H", "PT5M6S", "P1Y1M1DT1H1M1S"},
		[]string{"P", "P7Y9D", "P3WT5M", "P9DT", "PT1.5H", "p3w", "PD", "P1D1D", "PT1HT1M"}},
	{"email", 2020,
		[]string{"ada@example.com", "a.b+c@x", `"a\"@ b"@x-y.example`, `""@x`, "a@[192.0.2.001]", "a@[ipv6:2001:db8::1]", letters(64) + "@x", "a@" + hostOf(252)},
		[]string{"ada", "a@b@c", "a.@x", "a@x.", "a@x-.y", "a@x..y", `"a"b@x`, `"a\"@x`, "\"\t\"@x", "zoë@x", "a@[::1]", "a@[1.2.3]", "a@[1.2.3.4.]", "a@[1.2.3.4",
			letters(65) + "@x", "a@" + letters(64), "a@" + hostOf(253)}},
	{"idn-email", 2020,
		[]string{"zoë@Bücher.example", `"ë \\ë"@x`, "a@bu\u0308cher.example", "a@[192.0.2.1]", "a@xn--0", strings.Repeat("é", 32) + "@x", "😀@例え.jp"},
		[]string{"ë..a@x", `"\ë"@x`, "a@☃.example", "a@x。y", "a@-ü", strings.Repeat("é", 32) + "a@x", "é@" + hostOf(252)}},
	{"hostname", 4,
		[]string{"x", "3com.Example", "xn--0", "r3---sn.example", hostOf(253)},
		[]string{"", "x.", "a_b", "a-.b", "a.-b", "ü", letters(64), hostOf(254)}},
	{"hostname", 7,
		[]string{"r3---sn.example", "xn--bcher-kva.example", "XN--BCHER-KVA", "a1.xn--4dbrk0ce"},
		[]string{"xn--0", "xn--n3h", "xn--bucher-xyd", "1a.xn--4dbrk0ce", "xn--99999999999999a", "bücher"}},
	{"idn-hostname", 2020,
		[]string{"bücher.Example", "例え。テスト", "straße", "col·legi", "\u0375α", "ש\u05F3", "ア・イ", "ب\u064E\u200Cا", "क्\u200Dष", "ا١", "\u1EAD\u0301", "한국", "ü" + letters(55), "xn--bcher-kva.ü"},
		[]string{"Bücher", "bu\u0308cher", "\u00E2\u0323", "x\u0301\u0323", "\u1112\u1161", "☃", "ab--ü", "ü-", "\u0301a", "co·legi", "a・b", "ا\u200Cب", "a\u200Db", "ا١۱", "aا", "1.ا", "a\u02B9.ا",
			"ü" + letters(56), "ü." + hostOf(246), "ü..a"}},
	{"ipv4", 2020,
		[]string{"0.0.0.0", "192.0.2.255", "249.199.99.9"},
		[]string{"192.0.2", "192.0.2.01", "192.0.2.256", "1.2.3.4.5", "1.2.3.1000"}},
	{"ipv6", 2020,
		[]string{"::", "2001:DB8::1", "1:2:3:4:5:6:7::", "::2:3:4:5:6:7:8", "1:2:3:4:5:6:192.0.2.1", "::192.0.2.1", "a:b:c:d:e:f:0:1"},
		[]string{"", ":", ":::", "1::2::3", "1:2:3:4::5:6:7:8", "::1%lo", "::1:", "192.0.2.1::", "1:2:3:4:5:6::192.0.2.1"}},
	{"uri", 2020,
		[]string{"https://example.com/a?b=c#d", "a:", "A+.-:?#", "file:///x", "x://u:p%20@h:/", "x://[::1]:80", "x://u@[v1F.a:b]/", "x:/a//b@:"},
		[]string{"", ":", "/a", "x://h:p", "x://a@b@c", "x://[::1", "x://[::1]x", "x://h[::1]", "x://[v.a]", "x://[v1.%20]", "x:#a#b", "x:%2", "x:é", "x:a b"}},
	{"uri-reference", 2020,
		[]string{"", "../a:b", "//h:1?q", "?a:b", "#:", "a@b/c", "x:y", "///"},
		[]string{":", "a_b:c", "a%20:c", "//h:x", "[", "a\n"}},
	{"iri", 2020,
		[]string{"https://é@例え.jp/😀?\uE000\U0010FFFD#ü", "x:\U000E1000"},
		[]string{"é:x", "x:\uE000", "x:?#\uE000", "x:#?\uE000", "x:\u0085", "x:\uFFFD", "x:\uFDD0", "x:\U0001FFFE", "x:\U000E0001", "x://[v1.é]", "x://h:é", "x:%4é"}},
	{"iri-reference", 2020,
		[]string{"../café", "//ü", "?\uF8FF"},
		[]string{"é:x", "\U000F0000", "é é"}},
	{"uri-template", 2020,
		[]string{"/users/{id}{?q,page:9999,tags*}", "{.a.b_%2F}", "é\uE000[']", "{=a}"},
		[]string{"{", "{+}", "{..a}", "{a.}", "{a:}", "{a*:1}", "{a:1*}", "{a-b}", "{{a}}", "{é}", "%{a}", "a|b"}},
	{"uuid", 2020,
		[]string{"3f2b8c1e-5d4a-4e6f-9A7B-0c1d2e3f4a5b"},
		[]string{"3f2b8c1e05d4a-4e6f-9a7b-0c1d2e3f4a5b", "3f2b8c1e-5d4a-4e6f-9a7b-0c1d2e3f4a5g", "{3f2b8c1e-5d4a-4e6f-9a7b-0c1d2e3f4a5b}"}},
	{"json-pointer", 2020,
		[]string{"", "//", "/a~0~1/é\n"},
		[]string{"a/b", "/~", "/~a", "#/a"}},
	{"relative-json-pointer", 2019,
		[]string{"0", "10#", "2/a~1"},
		[]string{"", "00", "#", "1a", "1#/", "1/~", "0+1"}},
	{"relative-json-pointer", 2020,
		[]string{"0", "0+1", "3-10/a", "0-1#"},
		[]string{"0+", "0+01", "00+1", "+1", "0+1+1"}},
	{"byte", 2020,
		[]string{"", "aGVsbG8=", "QQ==", "a+/9", "AAAA/w=="},
		[]string{"QQ", "QQ=", "QR==", "aGVsbG9=", "QQ==\n", "AA\r\nAA\r\n", "a-_9", "====", "Q===", "QQ==QQ==", "QQ=A", "éé"}},
	{"regex", 2020,
		[]string{"", "^[a-z]+$", `(?<n>a|b){1,2}?\k<n>\1`, `(?<!\d)\p{L}\u{1F600}`},
		[]string{"(", "a**", "[z-a]", "(?P<n>a)", `\a`}},
}
