package store_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/gcpsim/gcpsim/internal/api/document"
	"github.com/gcpsim/gcpsim/internal/engine/store"
)

func TestASummaryIsComputedOnceForEachWriteOfItsRecord(t *testing.T) {
	computed := 0
	summaryOf := func(field string) *store.Summary[string] {
		return store.NewSummary(func(r *store.Record) string {
			computed++
			return r.Doc.Text(field)
		})
	}
	colour, size := summaryOf("colour"), summaryOf("size")
	user := func(colour string) *store.Record {
		return &store.Record{Key: key("c/user"), Doc: document.Object{"colour": colour, "size": "big"}, Uses: []store.Key{key("c/used")}}
	}
	expect := func(tx *store.Tx, want string, wantComputed int) {
		t.Helper()
		var got strings.Builder
		for ref := range tx.Users(key("c/used"), nil) {
			got.WriteString(size.Of(ref) + " " + colour.Of(ref))
		}
		if got.String() != want || computed != wantComputed {
			t.Errorf("got %q after %d computations, want %q after %d", got.String(), computed, want, wantComputed)
		}
	}

	s := store.New()
	put(t, s, user("red"))
	first := s.Snapshot()
	expect(first, "big red", 2)
	_ = s.Update(func(tx *store.Tx) error {
		tx.Put(user("green"))
		expect(tx, "big green", 4)
		return errors.New("refused")
	})
	expect(s.Snapshot(), "big red", 4)
	put(t, s, user("blue"))
	expect(s.Snapshot(), "big blue", 6)
	expect(first, "big red", 6)
}
