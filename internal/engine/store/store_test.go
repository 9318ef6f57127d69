package store_test

import (
	"errors"
	"iter"
	"slices"
	"strconv"
	"sync"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/gcpsim/gcpsim/internal/api/document"
	"github.com/gcpsim/gcpsim/internal/engine/store"
)

func key(path string) store.Key { return store.KeyOf("s", path) }

func put(t *testing.T, s *store.Store, records ...*store.Record) {
	t.Helper()
	if err := s.Update(func(tx *store.Tx) error {
		for _, record := range records {
			tx.Put(record)
		}
		return nil
	}); err != nil {
		t.Fatal(err)
	}
}

func expectPaths(t *testing.T, records iter.Seq[*store.Record], want ...string) {
	t.Helper()
	var got []string
	for record := range records {
		got = append(got, record.Key.Path())
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestListsKeepToTheirCollection(t *testing.T) {
	s := store.New()
	for _, path := range []string{"c/b", "c/a/pools/x", "c/a", "c/a-2/pools/y", "d/a", "c/a%2Fpools"} {
		put(t, s, &store.Record{Key: key(path)})
	}
	expectPaths(t, s.Snapshot().List(key("c/")), "c/a", "c/a%2Fpools", "c/b")
	expectPaths(t, s.Snapshot().List(key("c/b")), "c/b")
	expectPaths(t, s.Snapshot().Below("s", "c/a/"), "c/a/pools/x")
	expectPaths(t, s.Snapshot().Below("other", "c"))
}

func users(tx *store.Tx, target string) iter.Seq[*store.Record] {
	return func(yield func(*store.Record) bool) {
		tx.Users(key(target), nil)(func(user store.Ref) bool { return yield(tx.Get(user.Key)) })
	}
}

func TestUsersFollowWrites(t *testing.T) {
	s := store.New()
	put(t, s, &store.Record{Key: key("vms/a"), Uses: []store.Key{key("nets/1")}})
	put(t, s, &store.Record{Key: key("vms/b"), Uses: []store.Key{key("nets/1")}})
	before := s.Snapshot()
	put(t, s, &store.Record{Key: key("vms/a"), Uses: []store.Key{key("nets/2")}})
	expectPaths(t, users(s.Snapshot(), "nets/1"), "vms/b")
	expectPaths(t, users(s.Snapshot(), "nets/2"), "vms/a")
	expectPaths(t, users(before, "nets/1"), "vms/a", "vms/b")
}

func TestFailedUpdateLeavesNothing(t *testing.T) {
	s := store.New()
	put(t, s, &store.Record{Key: key("c/old"), Uses: []store.Key{key("c/used")}})
	refused := errors.New("refused")
	err := s.Update(func(tx *store.Tx) error {
		tx.Delete(key("c/old"))
		tx.Put(&store.Record{Key: key("c/new")})
		return refused
	})
	if !errors.Is(err, refused) {
		t.Errorf("got %v", err)
	}
	expectPaths(t, s.Snapshot().List(key("c/")), "c/old")
	expectPaths(t, users(s.Snapshot(), "c/used"), "c/old")
}

func TestReadersSeeWholeTransactions(t *testing.T) {
	s := store.New()
	var group sync.WaitGroup
	for writer := range 4 {
		group.Go(func() {
			for i := range 200 {
				doc := document.Object{"n": strconv.Itoa(writer*1000 + i)}
				put(t, s, &store.Record{Key: key("c/a"), Doc: doc}, &store.Record{Key: key("c/b"), Doc: doc})
				view := s.Snapshot()
				if !document.Equal(view.Get(key("c/a")).Doc, view.Get(key("c/b")).Doc) {
					t.Error("a snapshot holds half a transaction")
				}
			}
		})
	}
	group.Wait()
}

func TestKeyParts(t *testing.T) {
	k := key("projects/zones/global/crossSiteNetworks/regions/wireGroups/w")
	got := []string{k.Kind(), k.Parent().Path(), k.Within("projects"), k.Within("zones"), k.Within("regions"), k.Within("wireGroups")}
	if want := []string{"wireGroups", "projects/zones/global/crossSiteNetworks/regions", "zones", "", "", "w"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestRecordsComeBackWhole(t *testing.T) {
	deep := document.Object{}
	for range 3 * document.MaxDepth {
		deep = document.Object{"in": deep}
	}
	for _, want := range []*store.Record{
		{Key: key("c/bare")},
		{Key: key("c/empty"), Doc: document.Object{}, Private: document.Object{}},
		{Key: key("c/deep"), Doc: deep},
		{
			Key: key("c/full"), Project: "p", Created: time.Unix(1, 2), Uses: []store.Key{key("c/a%00b"), key("d/e")},
			Doc:     document.MustParse(`{"": "<é>&\u0000", "n": [0, -3, 0.1, 1e-7, 18446744073709551615], "no": [null, {}, []]}`),
			Private: document.Object{"on": false},
		},
	} {
		s := store.New()
		put(t, s, want)
		if diff := cmp.Diff(want, s.Snapshot().Get(want.Key)); diff != "" {
			t.Errorf("%s (-put +got):\n%s", want.Key, diff)
		}
	}
}

func TestHandyTypesComeBackAsThoseOfATree(t *testing.T) {
	s := store.New()
	put(t, s, &store.Record{Key: key("c/a"), Doc: document.Object{"n": 1, "list": []string(nil), "map": map[string]string{"a": "b"}}})
	want := document.MustParse(`{"n": 1, "list": [], "map": {"a": "b"}}`)
	if diff := cmp.Diff(want, s.Snapshot().Get(key("c/a")).Doc); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}
