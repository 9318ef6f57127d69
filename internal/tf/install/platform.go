package install

import (
	"cmp"
	"errors"
	"fmt"
	"path"
	"regexp"
	"runtime"

	"github.com/gcpsim/gcpsim/internal/tf/tfcli"
)

// A Platform is a system and a processor, named as Terraform names them, such as linux_amd64.
type Platform string

// Host is the platform of this program.
const Host = Platform(runtime.GOOS + "_" + runtime.GOARCH)

// Builds returns the platforms whose programs p runs, its own first.
func (p Platform) Builds() []Platform {
	if p == "darwin_arm64" { // Releases from before Apple silicon have only an Intel build, which Rosetta runs.
		return []Platform{p, "darwin_amd64"}
	}
	return []Platform{p}
}

func (in *Installation) platform() Platform { return cmp.Or(in.Platform, Host) }

// A MissingError says that a registry or a plugin folder has no build of a release that a platform runs.
type MissingError struct {
	Source, Version string
	Platform        Platform
	PluginDir       string // empty for a registry
}

func (e *MissingError) Error() string {
	if e.PluginDir == "" {
		return fmt.Sprintf("%s %s has no build for %s", e.Source, e.Version, e.Platform)
	}
	place := providerPackage{address: tfcli.AddressesOf(e.Source)[0], version: e.Version, platform: e.Platform}.in(e.PluginDir)
	return fmt.Sprintf("%s has no %s %s for %s: unpack https://releases.hashicorp.com/terraform-provider-%s/%[3]s/ "+
		"into %[6]s, or name no plugin folder to have it downloaded",
		e.PluginDir, e.Source, e.Version, e.Platform, path.Base(e.Source), place)
}

// noPackage matches what both tools say when init has chosen a release that lacks their platform.
var noPackage = regexp.MustCompile(`Provider (\S+) v(\S+) does not have a package available for your current platform`)

// unbuilt returns the releases for which a failed init found no build.
func unbuilt(err error) []Provider {
	var releases []Provider
	for _, match := range noPackage.FindAllStringSubmatch(unwrapped(err), -1) {
		releases = append(releases, Provider{Source: tfcli.SourceOf(match[1]), Version: match[2]})
	}
	return releases
}

// unwrapped returns the diagnostics of a failed command on one line, or "" for any other error.
func unwrapped(err error) string {
	failure, ok := errors.AsType[*tfcli.Error](err)
	if !ok {
		return ""
	}
	return tfcli.OneLine(failure.Output)
}
