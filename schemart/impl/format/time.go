package format

import "strings"

// DateTime reports whether s is a date-time of RFC 3339 section 5.6.
func DateTime(s string) bool {
	return len(s) > 10 && s[10]|0x20 == 't' && Date(s[:10]) && Time(s[11:])
}

// Date reports whether s is a full-date of RFC 3339 that the Gregorian calendar has.
func Date(s string) bool {
	if len(s) != 10 || s[4] != '-' || s[7] != '-' {
		return false
	}
	century, year, month, day := twoDigits(s, 0), twoDigits(s, 2), twoDigits(s, 5), twoDigits(s, 8)
	if century > 99 || year > 99 || month < 1 || month > 12 || day < 1 {
		return false
	}
	switch month {
	case 2:
		leap := year%4 == 0 && (year != 0 || century%4 == 0)
		if leap {
			return day <= 29
		}
		return day <= 28
	case 4, 6, 9, 11:
		return day <= 30
	}
	return day <= 31
}

// Time reports whether s is a full-time of RFC 3339. Second 60 is allowed at 23:59 UTC.
func Time(s string) bool {
	if len(s) < 9 || s[2] != ':' || s[5] != ':' {
		return false
	}
	hour, minute, second := twoDigits(s, 0), twoDigits(s, 3), twoDigits(s, 6)
	if hour > 23 || minute > 59 || second > 60 {
		return false
	}
	i := 8
	if s[i] == '.' {
		i = digit.skip(s, 9)
		if i == 9 {
			return false
		}
	}
	east, ok := offset(s[i:])
	const day = 24 * 60
	return ok && (second < 60 || (hour*60+minute-east+day)%day == day-1)
}

// offset reads a time-offset as minutes east of UTC.
func offset(s string) (east int, ok bool) {
	if len(s) != 6 {
		return 0, s == "Z" || s == "z"
	}
	hours, minutes := twoDigits(s, 1), twoDigits(s, 4)
	east, ok = hours*60+minutes, hours <= 23 && s[3] == ':' && minutes <= 59
	if s[0] == '-' {
		return -east, ok
	}
	return east, ok && s[0] == '+'
}

// twoDigits returns the number at s[i:i+2], or 100, which is past the range of every field.
func twoDigits(s string, i int) int {
	tens, ones := s[i]-'0', s[i+1]-'0'
	if tens > 9 || ones > 9 {
		return 100
	}
	return int(tens)*10 + int(ones)
}

// Duration reports whether s is a duration of RFC 3339 appendix A, in upper case as ISO 8601 has it.
func Duration(s string) bool {
	s, ok := strings.CutPrefix(s, "P")
	if !ok {
		return false
	}
	date, clock, timed := strings.Cut(s, "T")
	if timed {
		return (date == "" || amounts(date, "YMD")) && amounts(clock, "HMS")
	}
	return amounts(date, "YMD") || amounts(date, "W")
}

// amounts reports whether s is one or more numbers whose units are neighbours in units.
func amounts(s, units string) bool {
	first := strings.IndexByte(units, at(s, digit.skip(s, 0)))
	if first < 0 {
		return false
	}
	for i := first; i < len(units) && s != ""; i++ {
		n := digit.skip(s, 0)
		if n == 0 || at(s, n) != units[i] {
			return false
		}
		s = s[n+1:]
	}
	return s == ""
}
