package bisect

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"iter"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/hashicorp/go-version"

	"github.com/gcpsim/gcpsim/internal/tf/install"
)

// Within puts releases in order, each once, and keeps those from one to another, either of which may be "".
func Within(releases []string, from, to string) ([]string, error) {
	bounds := slices.DeleteFunc([]string{from, to}, func(bound string) bool { return bound == "" })
	for _, release := range slices.Concat(bounds, releases) {
		_, err := version.NewVersion(release)
		if err != nil || !install.IsRelease(release) {
			return nil, fmt.Errorf("%q is not a provider version such as 7.33.0", release)
		}
	}
	if !slices.IsSortedFunc(bounds, compare) {
		return nil, fmt.Errorf("--from %s is after --to %s", from, to)
	}
	return slices.DeleteFunc(inOrder(releases), func(release string) bool {
		return from != "" && compare(release, from) < 0 || to != "" && compare(release, to) > 0
	}), nil
}

// Between is [Within], and fails if too few releases are left for a search.
func Between(releases []string, from, to string) ([]string, error) {
	kept, err := Within(releases, from, to)
	switch {
	case err != nil:
		return nil, err
	case len(releases) == 0:
		return nil, errors.New("there is no release of hashicorp/google for this platform")
	case len(kept) < 2:
		return nil, fmt.Errorf("a search needs at least two releases, and the range has %d of those at hand (%s)",
			len(kept), span(inOrder(releases)))
	}
	return kept, nil
}

func inOrder(releases []string) []string {
	return slices.Compact(slices.SortedFunc(slices.Values(releases), compare))
}

func numbers(release string) []int64 { return version.Must(version.NewVersion(release)).Segments64() }

func compare(a, b string) int { return slices.Compare(numbers(a), numbers(b)) }

func major(release string) int64 { return numbers(release)[0] }

// follows reports whether a release is the next patch or the next minor version after another.
func follows(before, after string) bool {
	b, a := numbers(before), numbers(after)
	return slices.Equal(a, []int64{b[0], b[1], b[2] + 1}) || startsNextMinor(before, after)
}

// startsNextMinor reports whether a release is the first of the minor version after another's.
func startsNextMinor(before, after string) bool {
	b := numbers(before)
	return slices.Equal(numbers(after), []int64{b[0], b[1] + 1, 0})
}

// majors yields the indexes of the first and the last release of each major version.
func majors(releases []string) iter.Seq2[int, int] {
	return func(yield func(int, int) bool) {
		first := 0
		for i, release := range releases {
			if i+1 < len(releases) && major(releases[i+1]) == major(release) {
				continue
			}
			if !yield(first, i) {
				return
			}
			first = i + 1
		}
	}
}

// Registry is where Terraform gets its providers.
const Registry = "https://registry.terraform.io"

const (
	registryTimeout = time.Minute
	largestListing  = 16 << 20
)

type build struct{ OS, Arch string }

// Published asks a registry for the releases of hashicorp/google that Terraform can run on a platform.
// It also returns those that lack only a build for the platform.
func Published(ctx context.Context, registry string, platform install.Platform) (releases, missing []string, err error) {
	ctx, cancel := context.WithTimeout(ctx, registryTimeout)
	defer cancel()
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, registry+"/v1/providers/hashicorp/google/versions", nil)
	if err != nil {
		return nil, nil, err
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return nil, nil, err
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return nil, nil, fmt.Errorf("%s answered %s", request.URL, response.Status)
	}
	var listing struct {
		Versions []struct {
			Version   string
			Protocols []string
			Platforms []build
		}
	}
	if err := json.NewDecoder(io.LimitReader(response.Body, largestListing)).Decode(&listing); err != nil {
		return nil, nil, fmt.Errorf("%s gave no list of versions: %w", request.URL, err)
	}
	runs := func(b build) bool { return slices.Contains(platform.Builds(), install.Platform(b.OS+"_"+b.Arch)) }
	for _, v := range listing.Versions {
		// Protocol 4 ended with Terraform 0.11. A registry need not name any.
		speaks := len(v.Protocols) == 0 || slices.ContainsFunc(v.Protocols, func(p string) bool { return !strings.HasPrefix(p, "4") })
		switch {
		case !speaks || !install.IsRelease(v.Version):
		case slices.ContainsFunc(v.Platforms, runs):
			releases = append(releases, v.Version)
		default:
			missing = append(missing, v.Version)
		}
	}
	return releases, missing, nil
}
