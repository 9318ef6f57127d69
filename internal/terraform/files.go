package terraform

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/gcpsim/gcpsim/internal/tffile"
)

const (
	lockFile      = ".terraform.lock.hcl"
	stateFile     = "terraform.tfstate"
	privatePrefix = "gcpsim-terraform-"
)

// isToolData reports whether a name is that of state, of a program's working folder,
// or of a test, whose modules and providers init would install too.
func isToolData(name string) bool {
	return name == ".git" || name == ".terraform" || strings.HasPrefix(name, privatePrefix) ||
		hasSuffix(name, ".tfstate", ".tfstate.backup", ".tfstate.d", ".tfstate.lock.info") ||
		hasSuffix(strings.TrimSuffix(strings.TrimSuffix(name, ".hcl"), ".json"), ".tftest", ".tofutest")
}

// skip is how a walk leaves out an entry.
func skip(entry fs.DirEntry) error {
	if entry.IsDir() {
		return fs.SkipDir
	}
	return nil
}

func copySource(dir string, source fs.FS) error {
	return fs.WalkDir(source, ".", func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case path != "." && isToolData(entry.Name()):
			return skip(entry)
		case entry.IsDir():
			return os.MkdirAll(filepath.Join(dir, path), 0o700)
		}
		info, err := fs.Stat(source, path)
		if err != nil {
			return err
		}
		if !info.Mode().IsRegular() {
			return fmt.Errorf("cannot copy %q: it is neither a file, a link to one, nor a folder", path)
		}
		content, err := fs.ReadFile(source, path)
		if err != nil {
			return err
		}
		return os.WriteFile(filepath.Join(dir, path), content, info.Mode().Perm()|0o600)
	})
}

// copyFile leaves out a file that may not be read, unless it is configuration.
func copyFile(to, from string, mode fs.FileMode) error {
	source, err := os.Open(from)
	if name := filepath.Base(from); errors.Is(err, fs.ErrPermission) && !isConfiguration(name) && !tffile.IsAutomatic(name) {
		return nil
	} else if err != nil {
		return err
	}
	defer source.Close()
	if err := os.MkdirAll(filepath.Dir(to), 0o700); err != nil {
		return err
	}
	target, err := os.OpenFile(to, os.O_WRONLY|os.O_CREATE|os.O_TRUNC, mode.Perm()|0o600)
	if err != nil {
		return err
	}
	_, err = io.Copy(target, source)
	return errors.Join(err, target.Close())
}

func writeFile(path string, content []byte) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	return os.WriteFile(path, content, 0o600)
}

func link(target, path string) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	return os.Symlink(target, path)
}

func realPath(path string) (string, error) {
	path, err := filepath.Abs(path)
	if err != nil {
		return "", err
	}
	return filepath.EvalSymlinks(path)
}

// within reports whether path is dir or lies below it.
func within(dir, path string) bool {
	relative, err := filepath.Rel(dir, path)
	return err == nil && filepath.IsLocal(relative)
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}
