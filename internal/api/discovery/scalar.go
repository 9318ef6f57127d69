package discovery

import (
	"encoding/base64"
	"encoding/json"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/gcpsim/gcpsim/internal/api/document"
)

// canonical returns the form in which Google writes a scalar, or false if the value
// does not fit the schema. Clients send "" for "unset" whatever the type: that is nil.
func (s *Schema) canonical(value any, proto3 bool) (any, bool) {
	if len(s.Enum) > 0 {
		return s.canonicalEnum(value, proto3)
	}
	text, isScalar := scalarText(value)
	switch s.Type {
	case String:
		_, ok := value.(string)
		return value, ok
	case Bytes:
		// Either alphabet is accepted, padded or not: gcloud sends fingerprints in the URL one.
		data, err := base64.RawStdEncoding.DecodeString(toStandardBase64.Replace(strings.TrimRight(text, "=")))
		return base64.StdEncoding.EncodeToString(data), err == nil && value == text
	case Bool, Int32, Uint32, Int64, Uint64, Float, Timestamp, Duration:
		if value == "" {
			return nil, true
		}
		canonical, ok := s.Type.parse(text)
		return canonical, ok && isScalar
	}
	return document.Clone(value), true
}

func (t Type) parse(text string) (any, bool) {
	if whole, fraction, _ := strings.Cut(text, "."); strings.Trim(fraction, "0") == "" {
		text = whole // 3.0 is an integer too
	}
	switch t {
	case Bool:
		return strings.EqualFold(text, "true"), strings.EqualFold(text, "true") || strings.EqualFold(text, "false")
	case Int32:
		number, err := strconv.ParseInt(text, 10, 32)
		return float64(number), err == nil
	case Uint32:
		number, err := strconv.ParseUint(text, 10, 32)
		return float64(number), err == nil
	case Int64:
		number, err := strconv.ParseInt(text, 10, 64)
		return strconv.FormatInt(number, 10), err == nil
	case Uint64:
		number, err := strconv.ParseUint(text, 10, 64)
		return strconv.FormatUint(number, 10), err == nil
	case Timestamp:
		instant, err := time.Parse(time.RFC3339Nano, text)
		return FormatTimestamp(instant), err == nil
	case Duration:
		return canonicalDuration(text)
	default:
		number, err := strconv.ParseFloat(text, 64)
		return number, err == nil && !math.IsNaN(number) && !math.IsInf(number, 0)
	}
}

func scalarText(value any) (string, bool) {
	switch v := value.(type) {
	case string:
		return v, true
	case json.Number:
		return v.String(), true
	case float64:
		return strconv.FormatFloat(v, 'f', -1, 64), true
	case bool:
		return strconv.FormatBool(v), true
	}
	return "", false
}

// canonicalEnum returns the name of an enum's value, given its number or its name in any letter case.
// The proto3 APIs also read a hyphen as an underscore: Cloud SQL takes pd-ssd for PD_SSD.
func (s *Schema) canonicalEnum(value any, proto3 bool) (any, bool) {
	switch v := value.(type) {
	case string:
		if v == "" {
			return nil, true
		}
		i := indexFold(s.Enum, v)
		if i < 0 && proto3 {
			i = indexFold(s.Enum, strings.ReplaceAll(v, "-", "_"))
		}
		if i >= 0 {
			return s.Enum[i], true
		}
	case float64:
		name, ok := s.EnumNumbers[int(v)]
		return name, ok && v == math.Trunc(v)
	}
	return nil, false
}

func indexFold(names []string, text string) int {
	return slices.IndexFunc(names, func(name string) bool { return strings.EqualFold(name, text) })
}

var toStandardBase64 = strings.NewReplacer("-", "+", "_", "/")

// FormatTimestamp writes an instant as proto3 JSON does.
func FormatTimestamp(instant time.Time) string {
	seconds, fraction, _ := strings.Cut(instant.UTC().Format("2006-01-02T15:04:05.000000000"), ".")
	return seconds + shortFraction(fraction) + "Z"
}

var durationPattern = regexp.MustCompile(`^(-?)0*(\d{1,12})(?:\.(\d{1,9}))?s$`)

func canonicalDuration(text string) (any, bool) {
	parts := durationPattern.FindStringSubmatch(text)
	if parts == nil {
		return nil, false
	}
	return parts[1] + parts[2] + shortFraction((parts[3] + "000000000")[:9]) + "s", true
}

// shortFraction cuts nine digits down to the fewest of 0, 3, 6 or 9 that hold them.
func shortFraction(digits string) string {
	for strings.HasSuffix(digits, "000") {
		digits = digits[:len(digits)-3]
	}
	if digits == "" {
		return ""
	}
	return "." + digits
}
