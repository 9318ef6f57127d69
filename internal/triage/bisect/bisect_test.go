package bisect

import (
	"context"
	"errors"
	"fmt"
	"math/bits"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"

	"github.com/gcpsim/gcpsim/internal/tf/install"
	"github.com/gcpsim/gcpsim/internal/tf/tfcli"
	"github.com/gcpsim/gcpsim/internal/tf/tfplan"
)

// history reads releases, each followed by = and a letter for each of its diffs, or by =! if it cannot run.
func history(t *testing.T, text string) Options {
	t.Helper()
	var o Options
	shown, tried := map[string]string{}, map[string]bool{}
	for word := range strings.FieldsSeq(text) {
		release, letters, _ := strings.Cut(word, "=")
		o.Releases, shown[release] = append(o.Releases, release), letters
	}
	o.Probe = func(_ context.Context, release string) (diffs []tfplan.Diff, _ error) {
		if tried[release] {
			t.Errorf("%s was tried twice", release)
		}
		tried[release] = true
		if shown[release] == "!" {
			return nil, &tfcli.Error{Command: "terraform apply", Output: "Error: Unsupported argument\n\n  on main.tf"}
		}
		for _, letter := range shown[release] {
			// The action differs from one release to the next.
			diffs = append(diffs, tfplan.Diff{Address: "pool.p", Attribute: string(letter), Action: tfplan.Action(release)})
		}
		return diffs, nil
	}
	return o
}

func TestAnswers(t *testing.T) {
	const comesAndGoes = "6.0.0 6.1.0 6.2.0=x 6.3.0 6.4.0"
	incomplete := func(o *Options) { o.Complete = false }
	for _, c := range []struct {
		history string
		change  func(*Options)
		want    string
	}{
		{"5.42.0=x 6.0.1=x 6.1.0=x 6.2.0 7.33.0", nil, "The diff goes in 6.2.0."},
		{"6.1.0=x 6.1.1", incomplete, "The diff goes in 6.1.1."},
		{"6.1.0=x 6.2.0", incomplete, "The diff goes in 6.2.0. Nothing is known of patch releases after 6.1.0 (none was given)."},
		{
			"5.42.0=x 5.43.0=x 5.44.0=x 5.44.1 5.45.0 6.0.1=x 6.1.0=x 6.2.0=x 6.3.0=x 6.4.0 6.5.0 7.0.0", nil,
			"The diff goes in 5.44.1, then comes in 6.0.1, then goes in 6.4.0.",
		},
		{"6.0.0=x 6.1.0=! 6.2.0=! 6.3.0", nil, "The diff goes in 6.3.0 or earlier, after 6.0.0 (uncertain: skipped 6.1.0 to 6.2.0)."},
		{"6.0.0=x 6.1.0=x 6.2.0=! 6.3.0=x 6.4.0", nil, "The diff goes in 6.4.0."},
		{"6.0.0 6.9.0=x", incomplete, "The diff comes in 6.9.0 or earlier, after 6.0.0 (uncertain: no release between them was given)."},
		{"5.0.0=! 5.1.0=! 6.0.0=x 6.1.0=x", nil,
			"The diff shows in every release that ran (6.0.0 to 6.1.0). Nothing is known of 5.0.0 to 5.1.0 (skipped)."},
		{"6.0.0 6.1.0", func(o *Options) { o.Expected = []string{"pool.p.x"} }, "The diff shows in no release that ran (6.0.0 to 6.1.0)."},
		{comesAndGoes, nil, "No release that ran shows a diff (6.0.0 to 6.4.0). Only 2 of 5 releases were tried (--all tries the rest)."},
		{comesAndGoes, func(o *Options) { o.Every = true }, "The diff comes in 6.2.0, then goes in 6.3.0."},
		{comesAndGoes, func(o *Options) { o.Suspect = "6.2.0" }, "The diff comes in 6.2.0, then goes in 6.3.0."},
		{"6.0.0=xy 6.1.0=y 6.2.0", func(o *Options) { o.Diff = "p.y" }, "The diff goes in 6.2.0."},
		{"6.0.0=xy 6.1.0=y 6.2.0", nil,
			"there are 2 diffs, so give --diff one of them, or a part of it that no other has:\n  pool.p.x\n  pool.p.y"},
		{"6.0.0=x 6.1.0", func(o *Options) { o.Diff = "z" }, "--diff: \"z\" is in none of these diffs:\n  pool.p.x"},
		{"6.0.0=! 6.1.0=!", nil, "no release that was tried can run the configuration. " +
			"With 6.1.0, terraform apply failed:\nError: Unsupported argument\n\n  on main.tf"},
		{"6.0.0 6.1.0", func(o *Options) {
			o.Probe = func(context.Context, string) ([]tfplan.Diff, error) { return nil, errors.New("unsafe") }
		}, "with provider 6.0.0: unsafe"},
	} {
		o := history(t, c.history)
		o.Complete = true
		if c.change != nil {
			c.change(&o)
		}
		result, err := Search(t.Context(), o)
		got := fmt.Sprint(err)
		if err == nil {
			got = result.Answer()
		}
		if got != c.want {
			t.Errorf("%s:\n got %s\nwant %s", c.history, got, c.want)
		}
	}
}

// Each major version changes at most once, whatever the others do. Every other history has releases that cannot run.
func TestEveryChangeIsFoundOrSaidToBeUncertain(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for round := range 400 {
		var words, changes []string
		budget, shows, skips := 0, false, round%2 == 1
		for major := range 1 + random.IntN(4) {
			length, starts := 1+random.IntN(40), random.IntN(2) == 0
			turn := random.IntN(2 * length)
			budget += 2 + bits.Len(uint(length))
			for minor := range length {
				release, now := fmt.Sprintf("%d.%d.0", major, minor), starts != (minor >= turn)
				if now != shows && words != nil {
					changes = append(changes, release)
				}
				switch shows = now; {
				case skips && words != nil && random.IntN(4) == 0:
					release += "=!"
				case shows:
					release += "=x"
				}
				words = append(words, release)
			}
		}
		o := history(t, strings.Join(words, " "))
		o.Complete = true
		result, err := Search(t.Context(), o)
		if err != nil {
			t.Fatal(err)
		}

		var told []string
		for _, c := range result.Changes {
			told = slices.Concat(told, c.Skipped, []string{c.After})
			if c.Comes != slices.Contains(words, c.After+"=x") || c.Comes == slices.Contains(words, c.Before+"=x") {
				t.Errorf("%s: it is false that the diff %s", words, c)
			}
			if major(c.Before) == major(c.After) &&
				slices.ContainsFunc(c.Skipped, func(r string) bool { return !slices.Contains(words, r+"=!") }) {
				t.Errorf("%s: a release that runs was left in %s", words, c)
			}
		}
		if !skips && (!slices.Equal(told, changes) || len(result.Trials) > budget) {
			t.Errorf("%s: found %s in %d trials, want %s in at most %d", words, told, len(result.Trials), changes, budget)
		}
		for _, releases := range result.Unknown { // the change may show first just after them
			after := min(slices.Index(o.Releases, releases[len(releases)-1])+1, len(o.Releases)-1)
			told = slices.Concat(told, releases, o.Releases[after:after+1])
		}
		for _, release := range changes {
			if !slices.Contains(told, release) {
				t.Errorf("%s: the change in %s is missing from %q", words, release, result.Answer())
			}
		}
	}
}

func TestReleasesThatLackAnArgumentAreNotAllTried(t *testing.T) {
	var text strings.Builder
	for minor := range 60 {
		fmt.Fprintf(&text, "6.%d.0=%c ", minor, "!!!!xx"[minor/10])
	}
	result, err := Search(t.Context(), history(t, text.String()))
	if err != nil {
		t.Fatal(err)
	}
	want := "The diff shows in every release that ran (6.40.0 to 6.59.0). Only 13 of 60 releases were tried (--all tries the rest). " +
		"Nothing is known of 6.0.0 to 6.39.0 (skipped)."
	if result.Answer() != want {
		t.Errorf("%d trials gave %q", len(result.Trials), result.Answer())
	}
	if reason := result.Trials[0].Reason(); reason != "terraform apply: Unsupported argument" {
		t.Errorf("the reason is %q", reason)
	}
}

func TestBetween(t *testing.T) {
	releases := []string{"6.10.0", "6.2.0", "7.0.0", "5.9.0", "6.2.0"}
	for _, c := range [][3]string{
		{"", "", "[5.9.0 6.2.0 6.10.0 7.0.0]"},
		{"6.0.0", "6.10.0", "[6.2.0 6.10.0]"},
		{"7.0.0", "", "the range has 1 of those at hand (5.9.0 to 7.0.0)"},
		{"7.0.0", "6.0.0", "--from 7.0.0 is after --to 6.0.0"},
		{"", "6", `"6" is not a provider version`},
		{"99999999999999999999.0.0", "", "is not a provider version"},
	} {
		if got := fmt.Sprint(Between(releases, c[0], c[1])); !strings.Contains(got, c[2]) {
			t.Errorf("from %q to %q: got %s, want %s", c[0], c[1], got, c[2])
		}
	}
}

func TestPublished(t *testing.T) {
	mux := http.NewServeMux()
	mux.HandleFunc("GET /v1/providers/hashicorp/google/versions", func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprintf(w, `{"versions": [
			{"version": "6.2.0", "protocols": ["5.0"], "platforms": [%[1]s]},
			{"version": "2.5.0", "protocols": ["4", "5"], "platforms": [%[1]s]},
			{"version": "1.0.0", "protocols": ["4"], "platforms": [%[1]s]},
			{"version": "3.0.0-beta.1", "protocols": ["5.0"], "platforms": [%[1]s]},
			{"version": "6.3.0", "protocols": ["5.0"], "platforms": [{"os": "other", "arch": "other"}]},
			{"version": "3.51.0", "protocols": ["5.0"], "platforms": [{"os": "darwin", "arch": "amd64"}]}
		]}`, `{"os": "linux", "arch": "arm64"}, {"os": "darwin", "arch": "arm64"}`)
	})
	mux.HandleFunc("/portal/", func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, "<html>") })
	registry := httptest.NewServer(mux)
	defer registry.Close()
	for _, test := range []struct {
		platform   install.Platform
		path, want string
	}{
		{"linux_arm64", "", "[6.2.0 2.5.0] [6.3.0 3.51.0] <nil>"},
		{"darwin_arm64", "", "[6.2.0 2.5.0 3.51.0] [6.3.0] <nil>"},
		{"linux_arm64", "/gone", "answered 404"},
		{"linux_arm64", "/portal", "gave no list of versions"},
	} {
		got := fmt.Sprint(Published(t.Context(), registry.URL+test.path, test.platform))
		if !strings.Contains(got, test.want) {
			t.Errorf("%s %q: got %s, want %s", test.platform, test.path, got, test.want)
		}
	}
}

func TestMissingReleaseIsSkipped(t *testing.T) {
	probe := func(_ context.Context, release string) ([]tfplan.Diff, error) {
		if release == "3.1.0" {
			return nil, &install.MissingError{Source: "hashicorp/google", Version: release, Platform: "linux_arm64"}
		}
		return nil, nil
	}
	result, err := Search(t.Context(), Options{Releases: []string{"3.1.0", "3.2.0", "3.3.0"}, Probe: probe})
	if err != nil {
		t.Fatal(err)
	}
	const want = "hashicorp/google 3.1.0 has no build for linux_arm64"
	if len(result.Trials) != 3 || result.Trials[0].Reason() != want {
		t.Errorf("got %v, want three trials, the first skipped with %q", result.Trials, want)
	}
}
