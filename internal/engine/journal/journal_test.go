package journal_test

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/gcpsim/gcpsim/internal/api/document"
	"github.com/gcpsim/gcpsim/internal/engine/journal"
)

func TestKeepsTheLatestEntries(t *testing.T) {
	var j journal.Journal
	for range journal.MaxEntries + 5 {
		j.Add(journal.Entry{})
	}
	if all := j.Entries(journal.Query{}); len(all) != journal.MaxEntries || all[0].Seq != 6 {
		t.Errorf("held %d entries from number %d", len(all), all[0].Seq)
	}
	if last := j.Entries(journal.Query{After: journal.MaxEntries + 3}); len(last) != 2 {
		t.Errorf("got %d entries, want 2", len(last))
	}
	j.Reset("")
	j.Add(journal.Entry{})
	if all := j.Entries(journal.Query{}); len(all) != 1 || all[0].Seq != journal.MaxEntries+6 {
		t.Errorf("after a reset: %+v", all)
	}
}

func TestIsBoundedInBytes(t *testing.T) {
	var j journal.Journal
	large := document.Object{"description": strings.Repeat("x", journal.MaxBytes/4)}
	for range 10 {
		j.Add(journal.Entry{Request: large})
	}
	held := len(j.Entries(journal.Query{}))
	if held != 3 {
		t.Errorf("held %d entries, want 3", held)
	}
}

func TestEntriesCanBeReadBeforeTheyGo(t *testing.T) {
	var j journal.Journal
	j.Add(make([]journal.Entry, journal.MaxEntries+1)...) // as seeds are, before there is an observer
	var seen int64
	j.Observe = func(journal.Entry) { seen += int64(len(j.Entries(journal.Query{After: seen}))) }
	j.Add(journal.Entry{URL: strings.Repeat("x", journal.MaxBytes)})
	j.Add(journal.Entry{})
	held := len(j.Entries(journal.Query{}))
	if seen != journal.MaxEntries+3 || held != 1 {
		t.Errorf("the observer read %d entries, and %d are held", seen, held)
	}
}

func TestChangesHoldExactNumbers(t *testing.T) {
	value := document.MustParse(`{"small": 1, "large": [18446744073709551615]}`)
	var j journal.Journal
	j.Add(journal.Entry{Resources: []journal.Resource{{
		Changes: []journal.Change{{Path: "a", After: value}},
		Effects: []journal.Effect{{Path: "a", Before: value}},
	}}})
	got := j.Entries(journal.Query{})[0].Resources[0]
	if !document.Equal(got.Changes[0].After, value) || !document.Equal(got.Effects[0].Before, value) {
		t.Errorf("got %+v, want the value %v", got, value)
	}
}

func TestHoldsNoSecret(t *testing.T) {
	const text = `{
		"name": "visible", "privateKey": "hush", "iap": {"oauth2ClientSecret": "hush"},
		"diskEncryptionKey": {"rawKey": "hush"}, "md5AuthenticationKeys": [{"key": "hush"}], "payload": {"data": "hush"},
		"metadata": {"items": [{"key": "DB_PASSWORD", "value": "hush"}], "api-key": "hush"},
		"md5_authentication_keys": [{"key": "hush"}]
	}`
	doc := document.MustParse(text)
	var j journal.Journal
	j.Add(journal.Entry{
		URL: "/x?access%5Ftoken=hush&key=hush&pageToken=visible", Request: doc,
		Resources: []journal.Resource{{Sent: doc, Stored: doc, Patch: doc, Changes: []journal.Change{
			{Path: "privateKey", Before: "hush"},
			{Path: "iap", Before: doc["iap"]},
			{Path: "metadata.items[0].value", After: "hush"},
		}}},
	})
	shown, err := json.Marshal(j.Entries(journal.Query{}))
	if err != nil || strings.Contains(string(shown), "hush") || strings.Count(string(shown), "visible") != 5 {
		t.Errorf("%v: %s", err, shown)
	}
	if !document.Equal(doc, document.MustParse(text)) {
		t.Error("the stored document was changed")
	}
}

func TestAValueSentWithoutItsSecretNameIsHidden(t *testing.T) {
	sent := document.MustParse(`{"header": {"value": "hush"}, "value": "visible"}`)
	stored := document.MustParse(`{"header": {"name": "Authorization", "value": "hush"}}`)
	var j journal.Journal
	j.Add(journal.Entry{Request: sent, Resources: []journal.Resource{{Sent: sent, Patch: sent, Stored: stored}}})
	shown, err := json.Marshal(j.Entries(journal.Query{}))
	if err != nil || strings.Contains(string(shown), "hush") || strings.Count(string(shown), "visible") != 3 {
		t.Errorf("%v: %s", err, shown)
	}
}

func TestAMalformedBodyIsBoundedAndHoldsNoSecret(t *testing.T) {
	long := "{" + strings.Repeat("x", journal.MaxMalformedBytes-1)
	for body, want := range map[string]string{
		`{"name": "n",}`:                       `{"name": "n",}`,
		long + "y":                             long + "…",
		`{"name": "n", "password": "hu"sh"}`:   `{"name": "n", "password (redacted)`,
		`{'rootPassword' 'hush'}`:              `{'rootPassword (redacted)`,
		`name=n&client_secret=hush`:            journal.Redacted,
		`hush`:                                 journal.Redacted,
		`"hush"`:                               journal.Redacted,
		`'{"name": "n"}'`:                      `'{"name": "n"}'`,
		`{"value": "hush", "key": "db-token"`:  `{"value (redacted)`,
		`{"payload": {"data": "hush"}`:         `{"payload (redacted)`,
		`{"md5AuthenticationKeys": [{"key": h`: `{"md5AuthenticationKeys": [{"key (redacted)`,
		`{"pass\u0077ord": "hush"`:             `{"pass\u (redacted)`,
	} {
		var j journal.Journal
		j.Add(journal.Entry{MalformedBody: body})
		got := j.Entries(journal.Query{})[0].MalformedBody
		if got != want {
			t.Errorf("got %.100q, want %.100q", got, want)
		}
	}
}
