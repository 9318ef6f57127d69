package store_test

import (
	"slices"
	"testing"

	"github.com/gcpsim/gcpsim/internal/engine/store"
)

func TestSeekingSequences(t *testing.T) {
	s := store.New()
	for user, target := range map[string]string{
		"p/a/1": "t/20", "p/a/2": "t/20", "p/a-b/1": "t/20", "p/b/1": "t/20", "p/b/1/a/1": "t/20",
		"q/a/1": "t/10", "q/a/2": "t/30", "q/a/3": "t/300", "q/a/4": "u/30",
	} {
		put(t, s, &store.Record{Key: key(user), Uses: []store.Key{key(target)}})
	}
	tx := s.Snapshot()
	expect := func(keys []store.Key, want ...string) {
		t.Helper()
		var got []string
		for _, key := range keys {
			got = append(got, key.Path())
		}
		if !slices.Equal(got, want) {
			t.Errorf("got %q, want %q", got, want)
		}
	}

	expect(slices.Collect(tx.Collections("s", "p/")), "p/a", "p/a-b", "p/b", "p/b/1/a")
	expect(slices.Collect(tx.Collections("s", "q/")), "q/a")
	usersOfKind := func(kind string) (keys []store.Key) {
		for user := range tx.Users(key("t/20"), func(user store.Key) bool { return user.Kind() == kind }) {
			keys = append(keys, user.Key)
		}
		return keys
	}
	expect(usersOfKind("a"), "p/a/1", "p/a/2", "p/b/1/a/1")
	expect(usersOfKind("a-b"), "p/a-b/1")
	var pairs []store.Key
	for target, user := range tx.UsedFrom(key("t/21")) {
		pairs = append(pairs, target, user)
	}
	expect(pairs, "t/30", "q/a/2")
}
