package tflog

import (
	"encoding/json"
	"iter"
	"regexp"
	"strings"
)

// An entry is one line that a program wrote, without Terraform's additions.
type entry struct {
	line int
	// provider is such as "google-beta_v7.33.0_x5". It is "" in the output of
	// go test, and after the first line of a message that has several.
	provider string
	text     string
}

const providerPrefix = ".terraform-provider-"

var (
	colour = regexp.MustCompile(`(?:\x1b|\x{241b}|\x{fffd}|\^\[)\[[0-9;]*[mK]`)
	// Terraform 0.14 and earlier call a provider a plugin.
	providerLogger = regexp.MustCompile(`\[[A-Z]+\]\s+(?:provider|plugin)$`)
	timestamp      = regexp.MustCompile(`\d{4}[-/]\d\d[-/]\d\d[T ]\d\d:\d\d:\d\d(?:\.\d+)?(?:Z|[-+]\d\d:?\d\d)?`)
)

// entries yields what a line of the log holds, leaving out blank text.
func entries(number int, line string) iter.Seq[entry] {
	if strings.ContainsAny(line, "\x1b\u241b\ufffd^") {
		line = colour.ReplaceAllString(line, "")
	}
	record, isJSON := fromJSON(line)
	if isJSON {
		line = record.text
	}
	return func(yield func(entry) bool) {
		for text := range strings.FieldsFuncSeq(line, func(r rune) bool { return r == '\r' || r == '\n' }) {
			e := record
			e.text = text
			if !isJSON {
				e = fromText(text)
			}
			e.line = number
			if strings.TrimSpace(e.text) != "" && !yield(e) {
				return
			}
		}
	}
}

// fromJSON reads a line of TF_LOG=JSON.
func fromJSON(line string) (entry, bool) {
	start := strings.Index(line, `{"@`)
	if start < 0 {
		return entry{}, false
	}
	var record struct {
		Message *string `json:"@message"`
		Module  string  `json:"@module"`
	}
	err := json.NewDecoder(strings.NewReader(line[start:])).Decode(&record)
	if err != nil || record.Message == nil {
		return entry{}, false
	}
	_, provider, _ := strings.Cut(record.Module, providerPrefix)
	return entry{provider: provider, text: *record.Message}, true
}

// fromText reads a line such as
//
//	2024-05-01T10:00:00.000Z [DEBUG] provider.terraform-provider-google_v5.27.0_x5: text
func fromText(line string) entry {
	end := strings.LastIndex(line, ": timestamp=")
	if end >= 0 && timestamp.MatchString(line[end:]) {
		line = line[:end]
	}
	before, after, found := strings.Cut(line, providerPrefix)
	if !found || !providerLogger.MatchString(before[max(0, len(before)-24):]) {
		return entry{text: line}
	}
	provider, text, _ := strings.Cut(after, ":")
	return entry{provider: provider, text: strings.TrimPrefix(text, " ")}
}

// trimMargin removes from text what a quotation or a CI system puts before
// every line. The margin is that of another line, so its numbers may differ.
func trimMargin(text, margin string) string {
	const digits = "0123456789"
	rest := text
	for margin = strings.TrimRight(margin, " \t"); margin != ""; {
		number := strings.TrimLeft(margin, digits)
		switch {
		case rest == "":
			return ""
		case number != margin:
			margin, rest = number, strings.TrimLeft(rest, digits)
		case margin[0] == rest[0]:
			margin, rest = margin[1:], rest[1:]
		default:
			return text
		}
	}
	return rest
}
