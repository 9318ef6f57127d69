package compute

import (
	"fmt"
	"strings"
	"time"
	_ "time/tzdata" // so that a time zone is known whatever the machine has installed
	"unicode/utf8"

	"github.com/gcpsim/gcpsim/internal/api/apierror"
	"github.com/gcpsim/gcpsim/internal/api/naming"
	"github.com/gcpsim/gcpsim/internal/engine/resource"
	"github.com/gcpsim/gcpsim/internal/gcp/cidr"
)

// rejectTexts refuses the first string that is bad. It passes over empty ones.
func rejectTexts(pattern string, isBad func(string) bool, reason string) resource.Check {
	return func(v *resource.View) error {
		for path, text := range textsAt(v.Doc, pattern) {
			if isBad(text) {
				return errFieldValue(v.Doc, path, reason)
			}
		}
		return nil
	}
}

// limitLength refuses a string, of those that a pattern matches, that has too many characters.
func limitLength(pattern string, most int) resource.Check {
	isLong := func(text string) bool { return utf8.RuneCountInString(text) > most }
	return rejectTexts(pattern, isLong, fmt.Sprintf("Must be at most %d characters long.", most))
}

// distinct refuses a resource that has the same value twice among those that a pattern matches.
func distinct(pattern string) resource.Check {
	return func(v *resource.View) error {
		seen := map[string]bool{}
		for _, path := range v.Doc.Expand(pattern) {
			value := v.Doc.Text(path)
			if seen[value] {
				return apierror.InvalidField("resource."+path, value, "Must be unique.")
			}
			seen[value] = true
		}
		return nil
	}
}

// rejectRepeats is [distinct] with a reason of its own, which the repeated value follows. It passes over empty strings.
func rejectRepeats(pattern, reason string) resource.Check {
	return func(v *resource.View) error {
		seen := map[string]bool{}
		for path, text := range textsAt(v.Doc, pattern) {
			if seen[text] {
				return errFieldValue(v.Doc, path, reason+": "+text)
			}
			seen[text] = true
		}
		return nil
	}
}

// namesFollowRFC1035 refuses a name that a resource could not have. It passes over empty ones.
func namesFollowRFC1035(patterns ...string) resource.Check {
	return func(v *resource.View) error {
		for path, name := range textsAt(v.Doc, patterns...) {
			if !naming.IsDNSLabel(name) {
				return errBadName("resource."+path, name)
			}
		}
		return nil
	}
}

// validRanges refuses a value that is neither a CIDR range nor an address.
func validRanges(patterns ...string) resource.Check {
	isBad := func(text string) bool { return cidr.Parse(text) == nil }
	return atEachPlace(patterns, func(pattern string) resource.Check {
		return rejectTexts(pattern, isBad, "Must be a CIDR address range.")
	})
}

// cronFields refuses a schedule that has fewer than the five fields of cron, or more than most. It does not read them.
func cronFields(pattern string, most int) resource.Check {
	const least = 5
	isBad := func(schedule string) bool {
		count := len(strings.Fields(schedule))
		return count > 0 && (count < least || count > most)
	}
	return rejectTexts(pattern, isBad, "Must be in the cron format.")
}

// knownTimeZones refuses a name such as "Europe/Munich", which the tz database lacks.
// It lets abbreviations and offsets pass, since no source says which of those Google takes.
func knownTimeZones(pattern string) resource.Check {
	isUnknown := func(name string) bool {
		if !strings.ContainsAny(name, "/ ") {
			return false
		}
		_, err := time.LoadLocation(name)
		return err != nil
	}
	return rejectTexts(pattern, isUnknown, "Must be a time zone name from the tz database.")
}
