package install

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"golang.org/x/mod/sumdb/dirhash"

	"github.com/gcpsim/gcpsim/internal/tf/fileutil"
	"github.com/gcpsim/gcpsim/internal/tf/tfcli"
)

// A download is an init that gets providers from registries or from the user's mirrors.
//
// Init has a private plugin cache, with an empty placeholder for each package that the shared
// cache can supply. It chooses versions by its own rules, and downloads only those without a placeholder.
// Links to the real packages would not do: if a checksum differs, init unpacks through the link.
type download struct {
	shared  providerCache
	private string
	locked  map[string]lockedProvider // by address
	offered map[string]string         // the shared folder of each placeholder, by its path in the private cache
}

// mirrorFolder is the part of the shared cache that has the layout of an unpacked mirror.
const mirrorFolder = "packages"

// offerCached writes the placeholders for the given providers. It checks each package against the lock file,
// and takes the checksums that it has checked out of that file, since no placeholder would match them.
func (r *initRun) offerCached(shared providerCache, sources []string) (*download, error) {
	d := &download{
		shared:  shared,
		private: tfcli.PluginCacheIn(r.Scratch),
		locked:  r.lockedProviders(),
		offered: map[string]string{},
	}
	var checked []string
	for _, p := range Host.runnable(packagesIn(shared.path(mirrorFolder))) {
		if !slices.Contains(sources, tfcli.SourceOf(p.address)) || !d.canUse(p) {
			continue
		}
		if err := fileutil.WriteFile(filepath.Join(p.in(d.private), binaryName(p.address)), nil); err != nil {
			return nil, err
		}
		d.offered[p.in(d.private)] = p.path
		checked = append(checked, p.address)
	}
	return d, r.removeChecksums(checked)
}

// canUse reports whether a cached package is whole, and one that the lock file allows.
func (d *download) canUse(p providerPackage) bool {
	if !hasBinary(p.path, p.address) {
		return false
	}
	lock, locked := d.locked[p.address]
	if !locked {
		return true
	}
	if lock.version != p.version {
		return false
	}
	if len(lock.checksums) == 0 {
		return true
	}
	checksum, err := checksumOf(p.path)
	return err == nil && (slices.Contains(lock.checksums, checksum) || fileutil.Exists(d.receipt(checksum, lock)))
}

// receipt names an empty file, which records that init accepted a package for a lock file's checksums.
// A lock file from another platform has only the checksum of our archive, which the cache does not keep.
func (d *download) receipt(checksum string, lock lockedProvider) string {
	name := sha256.Sum256(fmt.Appendf(nil, "%q %q", checksum, lock.checksums))
	return d.shared.path("verified", fmt.Sprintf("%x", name))
}

// finish returns the folder to run a package from that init installed, and shares it if init downloaded it.
func (d *download) finish(p providerPackage) (string, error) {
	private := p.in(d.private)
	dir, ok := d.offered[private]
	if ok {
		return dir, nil
	}
	info, err := os.Lstat(private)
	if err != nil || !info.IsDir() { // It is unpacked in a mirror of the user's.
		return filepath.EvalSymlinks(p.path)
	}
	lock := d.locked[p.address]
	if len(lock.checksums) > 0 {
		checksum, err := checksumOf(private)
		if err != nil {
			return "", err
		}
		_ = fileutil.WriteFile(d.receipt(checksum, lock), nil) // Without it, the next run downloads again.
	}
	entry := p.in(d.shared.path(mirrorFolder))
	if d.shared.add(entry, private) != nil {
		return private, nil // The cache cannot be written, or has another build of this release.
	}
	return entry, nil
}

// checksumOf returns the "h1:" checksum that a lock file has for an unpacked package.
func checksumOf(dir string) (string, error) { return dirhash.HashDir(dir, "", dirhash.Hash1) }
