package compute

import (
	"github.com/gcpsim/gcpsim/internal/api/apierror"
	"github.com/gcpsim/gcpsim/internal/engine/resource"
)

// between refuses a whole number that is outside its limits.
func between(pattern string, least, most int) resource.Check {
	return func(v *resource.View) error {
		for _, path := range v.Doc.Expand(pattern) {
			switch value := v.Doc.Int(path); {
			case !v.Doc.Has(path):
			case value < least:
				return apierror.InvalidField("resource."+path, value, "Must be greater than or equal to %d", least)
			case value > most:
				return apierror.InvalidField("resource."+path, value, "Must be less than or equal to %d", most)
			}
		}
		return nil
	}
}

// zeroOrBetween is [between] for a field in which 0 means unset.
func zeroOrBetween(pattern string, least, most int) resource.Check {
	return atEachPath([]string{pattern}, func(v *resource.View, path string) error {
		value := v.Doc.Int(path)
		if value != 0 && (value < least || value > most) {
			return apierror.InvalidField("resource."+path, value, "Must be between %d and %d.", least, most)
		}
		return nil
	})
}

// fractions refuses a number that is not from 0 to 1.
func fractions(pattern string) resource.Check {
	return atEachPath([]string{pattern}, func(v *resource.View, path string) error {
		value, _ := v.Doc.Get(path).(float64)
		switch {
		case value < 0:
			return errFieldValue(v.Doc, path, "Must be greater than or equal to 0.0")
		case value > 1:
			return errFieldValue(v.Doc, path, "Must be less than or equal to 1.0")
		}
		return nil
	})
}

// percentages refuses a number that is not from 0 to 100.
func percentages(pattern string) resource.Check {
	return rejectOutside(pattern, 0, 100, "Must be from 0.0 to 100.0.")
}

// rejectOutside refuses a number, whole or not, that is outside its limits. One that is unset counts as 0.
func rejectOutside(pattern string, least, most float64, reason string) resource.Check {
	return atEachPath([]string{pattern}, func(v *resource.View, path string) error {
		number, _ := v.Doc.Get(path).(float64)
		if number < least || number > most {
			return errFieldValue(v.Doc, path, reason)
		}
		return nil
	})
}
