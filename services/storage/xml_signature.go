package storage

import (
	"cmp"
	"encoding/base64"
	"net/url"
	"strconv"
	"strings"
	"time"

	"github.com/gcpsim/gcpsim/internal/api/apierror"
	"github.com/gcpsim/gcpsim/internal/api/document"
)

// maxSignedSeconds is the longest that a V4 signature may last: a week.
const maxSignedSeconds = 7 * 24 * 60 * 60

var errSignedTimes = apierror.Invalid(
	"A signed URL needs an X-Goog-Date like 20260102T150405Z, and an X-Goog-Expires from 1 to %d.", maxSignedSeconds)

// checkSignedURL refuses a signed URL that has expired. It does not check the signature.
func checkSignedURL(e enforcer, query url.Values) error {
	parameter := func(name string) string { return cmp.Or(query.Get(name), query.Get(strings.ToLower(name))) }
	switch {
	case parameter("X-Goog-Signature") != "":
		signed, err := time.Parse("20060102T150405Z", parameter("X-Goog-Date"))
		seconds, _ := strconv.Atoi(parameter("X-Goog-Expires"))
		if err != nil || seconds < 1 {
			return errSignedTimes
		}
		if seconds > maxSignedSeconds && e.Enforces(signatureTooLong) {
			return signatureTooLong.Raise(errSignedTimes)
		}
		return checkExpiry(e, signed.Add(time.Duration(seconds)*time.Second))
	case query.Has("Signature"):
		seconds, err := strconv.ParseInt(query.Get("Expires"), 10, 64)
		if err != nil {
			return apierror.Invalid("A signed URL needs Expires, in seconds since 1970.")
		}
		return checkExpiry(e, time.Unix(seconds, 0))
	}
	return nil
}

// checkExpiry uses real time and not the emulator's clock, as the client that signed did.
func checkExpiry(e enforcer, expiry time.Time) error {
	if time.Now().After(expiry) {
		err := apierror.Invalid("The provided token has expired. Request signature expired at: %s", expiry.UTC().Format(time.RFC3339))
		return refuse(e, signatureExpired, err.Because("ExpiredToken"))
	}
	return nil
}

func checkFormPolicy(e enforcer, encoded string) error {
	if encoded == "" {
		return nil
	}
	data, notBase64 := base64.StdEncoding.DecodeString(encoded)
	policy, notJSON := document.Parse(data)
	expiry, notTime := time.Parse(time.RFC3339, policy.Text("expiration"))
	if cmp.Or(notBase64, notJSON, notTime) != nil {
		return apierror.Invalid("The policy must be JSON in base64, with an expiration like 2026-01-02T15:04:05Z.").
			Because("InvalidPolicyDocument")
	}
	return checkExpiry(e, expiry)
}
