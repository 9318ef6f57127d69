package container

import (
	"cmp"
	_ "embed"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/gcpsim/gcpsim/internal/api/apierror"
	"github.com/gcpsim/gcpsim/internal/api/document"
	"github.com/gcpsim/gcpsim/internal/engine/resource"
	"github.com/gcpsim/gcpsim/internal/gcp/listing"
)

//go:embed versions.txt
var versionTable string

// listedVersions are releases that real clusters have run, newest first.
var listedVersions = sync.OnceValue(func() []string { return slices.Concat(slices.Collect(listing.Rows(versionTable))...) })

const (
	newestVersion  = "1.36.0-gke.3302004"
	defaultVersion = "1.35.6-gke.1250000"
)

// channelVersions gives each release channel's default. A channel offers nothing newer.
var channelVersions = map[string]string{
	"RAPID": newestVersion, "REGULAR": defaultVersion, "STABLE": "1.34.9-gke.1131000", "EXTENDED": defaultVersion,
}

const defaultImageType = "COS_CONTAINERD"

var versionPattern = regexp.MustCompile(`^1\.(\d{1,3})(?:\.(\d{1,3})(?:-gke\.(\d{1,9}(?:\+preview)?))?)?$`)

// resolveVersion returns the full version that an alias stands for. Google's list changes
// every week, so a well-formed version that is not in ours is completed and not refused.
func resolveVersion(alias, fallback string) (string, error) {
	switch alias {
	case "", "-":
		return fallback, nil
	case "latest":
		return newestVersion, nil
	}
	parts := versionPattern.FindStringSubmatch(alias)
	if parts == nil {
		return "", apierror.BadRequest("Version %.200q is invalid.", alias)
	}
	for _, version := range listedVersions() {
		if strings.HasPrefix(version, alias+".") || strings.HasPrefix(version, alias+"-") {
			return version, nil
		}
	}
	return "1." + parts[1] + "." + cmp.Or(parts[2], "0") + "-gke." + cmp.Or(parts[3], "1000000"), nil
}

// masterVersion resolves an alias for a cluster's control plane.
func masterVersion(cluster document.Object, alias string) (string, error) {
	return resolveVersion(alias, cmp.Or(channelVersions[cluster.Text("releaseChannel.channel")], defaultVersion))
}

// channelFor returns the release channel that suits a version or an alias.
func channelFor(alias string) string {
	version, err := resolveVersion(alias, defaultVersion)
	switch {
	case err == nil && compareVersions(version, defaultVersion) > 0:
		return "RAPID"
	case err == nil && compareVersions(minorOf(version), minorOf(defaultVersion)) < 0:
		return "STABLE"
	}
	return "REGULAR"
}

// minorOf returns "1.35" for "1.35.6-gke.1250000", and "" for what is not a version.
func minorOf(version string) string {
	parts := versionPattern.FindStringSubmatch(version)
	if parts != nil {
		return "1." + parts[1]
	}
	return ""
}

var digits = regexp.MustCompile(`\d+`)

func compareVersions(a, b string) int {
	return slices.CompareFunc(digits.FindAllString(a, -1), digits.FindAllString(b, -1), func(a, b string) int {
		x, _ := strconv.Atoi(a) // versionPattern keeps them short
		y, _ := strconv.Atoi(b)
		return cmp.Compare(x, y)
	})
}

func serverConfig(c *resource.Call) (document.Object, error) {
	versions := listedVersions()
	config := document.Object{
		"defaultClusterVersion": defaultVersion, "validMasterVersions": versions, "validNodeVersions": versions,
		"defaultImageType": defaultImageType,
		"validImageTypes":  []string{defaultImageType, "UBUNTU_CONTAINERD", "WINDOWS_LTSC_CONTAINERD"},
	}
	for _, channel := range []string{"RAPID", "REGULAR", "STABLE", "EXTENDED"} {
		newest := channelVersions[channel]
		config.Append("channels", document.Object{
			"channel": channel, "defaultVersion": newest, "upgradeTargetVersion": newest,
			"validVersions": versions[slices.Index(versions, newest):],
		})
	}
	return config.Clone(), checkLocation(c)
}

// runningVersion returns a cluster's version, or for one that is being created the version or alias that it asks for.
func runningVersion(cluster document.Object) string {
	return cmp.Or(cluster.Text("currentMasterVersion"), cluster.Text("initialClusterVersion"))
}
