package container

import (
	"time"

	"github.com/gcpsim/gcpsim/internal/api/apierror"
	"github.com/gcpsim/gcpsim/internal/api/discovery"
	"github.com/gcpsim/gcpsim/internal/engine/resource"
)

// badRequest returns a check that always fails with a 400.
func badRequest(message string) resource.Check {
	return resource.Reject(apierror.BadRequest("%s", message))
}

// badRequestForVersion is badRequest for a message that names the control plane's version.
func badRequestForVersion(format string) resource.Check {
	return func(v *resource.View) error {
		return apierror.BadRequest(format, runningVersion(v.Doc))
	}
}

// eachEntry checks the entries of the map at a path, in the order of their keys.
func eachEntry(path string, check func(key, value string) error) resource.Check {
	return func(v *resource.View) error {
		entries := v.Doc.Object(path)
		for _, key := range entries.Keys() {
			value, _ := entries[key].(string)
			if err := check(key, value); err != nil {
				return err
			}
		}
		return nil
	}
}

// durationWithin checks the duration at a path, if there is one.
func durationWithin(path string, least, most time.Duration) resource.Check {
	return func(v *resource.View) error {
		text := v.Doc.Text(path)
		duration, err := time.ParseDuration(text)
		if text != "" && (err != nil || duration < least || duration > most) {
			return apierror.BadRequest("%s must be a duration between %s and %s.", discovery.SnakeCase(path), least, most)
		}
		return nil
	}
}
