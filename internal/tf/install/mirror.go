package install

import (
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/gcpsim/gcpsim/internal/tf/fileutil"
	"github.com/gcpsim/gcpsim/internal/tf/tfcli"
)

// A providerPackage is one build of a release in a mirror.
type providerPackage struct {
	address, version string
	platform         Platform
	path             string
	packed           bool
}

// in returns the folder that the package has in an unpacked mirror.
func (p providerPackage) in(mirror string) string {
	return filepath.Join(mirror, p.address, p.version, string(p.platform))
}

var archiveName = regexp.MustCompile(`^terraform-provider-[^_]+_([^_]+)_(\w+)\.zip$`)

// packagesIn lists a mirror's packages for every platform, the unpacked ones first.
func packagesIn(mirror string) []providerPackage {
	var packages []providerPackage
	unpacked, _ := fs.Glob(os.DirFS(mirror), "*/*/*/*/*_*") // only a bad pattern fails
	for _, name := range unpacked {
		release := path.Dir(name)
		if path.Ext(name) == "" { // OpenTofu keeps a lock file beside a package
			packages = append(packages, providerPackage{
				address: path.Dir(release), version: path.Base(release), platform: Platform(path.Base(name)), path: filepath.Join(mirror, name),
			})
		}
	}
	packed, _ := fs.Glob(os.DirFS(mirror), "*/*/*/*.zip")
	for _, name := range packed {
		match := archiveName.FindStringSubmatch(path.Base(name))
		if match != nil {
			packages = append(packages, providerPackage{
				address: path.Dir(name), version: match[1], platform: Platform(match[2]), path: filepath.Join(mirror, name), packed: true,
			})
		}
	}
	return packages
}

// runnable keeps the packages that the platform runs, its own builds first.
func (p Platform) runnable(packages []providerPackage) []providerPackage {
	var kept []providerPackage
	for _, build := range p.Builds() {
		for _, candidate := range packages {
			if candidate.platform == build {
				kept = append(kept, candidate)
			}
		}
	}
	return kept
}

// packages lists what the platform runs of the plugin folder.
func (in *Installation) packages() ([]providerPackage, error) {
	if _, err := os.ReadDir(in.PluginDir); err != nil {
		return nil, fmt.Errorf("cannot read the plugin folder: %w", err)
	}
	mirror, err := filepath.Abs(in.PluginDir)
	return in.platform().runnable(packagesIn(mirror)), err
}

// foreign lists the packages of the releases that the plugin folder has only for other platforms.
func (in *Installation) foreign() []providerPackage {
	all := packagesIn(in.PluginDir)
	runnable := in.platform().runnable(all)
	return slices.DeleteFunc(all, func(p providerPackage) bool { return indexOf(runnable, tfcli.SourceOf(p.address), p.version) >= 0 })
}

// describeForeign names, a line each, the releases of some providers that the plugin folder has only for other platforms.
func (in *Installation) describeForeign(sources []string) string {
	var lines []string
	for _, p := range in.foreign() {
		source := tfcli.SourceOf(p.address)
		if slices.Contains(sources, source) {
			lines = append(lines, fmt.Sprintf("\n%s has %s %s for %s, but not for %s.", in.PluginDir, source, p.version, p.platform, in.platform()))
		}
	}
	slices.Sort(lines)
	return strings.Join(slices.Compact(lines), "")
}

func indexOf(packages []providerPackage, source, version string) int {
	return slices.IndexFunc(packages, func(p providerPackage) bool { return tfcli.SourceOf(p.address) == source && p.version == version })
}

// Mirrored returns the releases of the Google provider in the plugin folder, in no order. One may be listed twice.
func (in *Installation) Mirrored() ([]string, error) {
	packages, err := in.packages()
	return googleReleases(packages), err
}

// MirroredForOthers is [Installation.Mirrored] for the releases that the plugin folder has only for other platforms.
func (in *Installation) MirroredForOthers() []string { return googleReleases(in.foreign()) }

func googleReleases(packages []providerPackage) []string {
	var releases []string
	for _, p := range packages {
		if tfcli.SourceOf(p.address) == google && IsRelease(p.version) {
			releases = append(releases, p.version)
		}
	}
	return releases
}

// MirrorsBeta reports whether the plugin folder has a release of google-beta.
func (in *Installation) MirrorsBeta(version string) bool {
	_, err := in.mirrored(googleBeta, version)
	return err == nil
}

// mirrored finds a release in the plugin folder, under either host.
func (in *Installation) mirrored(source, version string) (providerPackage, error) {
	packages, err := in.packages()
	if err != nil {
		return providerPackage{}, err
	}
	i := indexOf(packages, source, version)
	if i < 0 {
		return providerPackage{}, &MissingError{Source: source, Version: version, Platform: in.platform(), PluginDir: in.PluginDir}
	}
	return packages[i], nil
}

// writeCatalogue makes dir a mirror with an empty file for each release that the plugin
// folder has of the given providers, under both hosts. From it init chooses versions
// by its own rules, with nothing to unpack or hash.
func (in *Installation) writeCatalogue(dir string, sources []string) error {
	packages, err := in.packages()
	if err != nil {
		return err
	}
	for _, p := range packages {
		source := tfcli.SourceOf(p.address)
		if !slices.Contains(sources, source) {
			continue
		}
		for _, address := range tfcli.AddressesOf(source) {
			for _, build := range Host.Builds() { // init looks for the tool's own platform, whichever build will run
				if err := fileutil.WriteFile(filepath.Join(dir, address, p.version, string(build), binaryName(source)), nil); err != nil {
					return err
				}
			}
		}
	}
	return os.MkdirAll(dir, 0o700)
}

func binaryName(source string) string { return "terraform-provider-" + path.Base(source) }

// binaryIn returns the file that the tools would run from a provider's folder.
func binaryIn(dir, source string) (string, error) {
	entries, err := os.ReadDir(dir)
	if err != nil {
		return "", fmt.Errorf("cannot read the folder of the provider %s: %w", source, err)
	}
	for _, entry := range entries {
		rest, ok := strings.CutPrefix(entry.Name(), binaryName(source))
		if ok && !entry.IsDir() && (rest == "" || rest[0] == '_' || rest[0] == '.') {
			return filepath.Join(dir, entry.Name()), nil
		}
	}
	return "", fmt.Errorf("%s has no file named %s", dir, binaryName(source))
}
