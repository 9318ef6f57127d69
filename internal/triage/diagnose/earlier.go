package diagnose

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/gcpsim/gcpsim/internal/tf/fileutil"
	"github.com/gcpsim/gcpsim/internal/tf/gitref"
	"github.com/gcpsim/gcpsim/internal/tf/install"
	"github.com/gcpsim/gcpsim/internal/tf/terraform"
	"github.com/gcpsim/gcpsim/internal/tf/tfcli"
	"github.com/gcpsim/gcpsim/internal/tf/tffile"
)

// An Origin says how the earlier version of a configuration differs from the one that is checked.
type Origin struct {
	Dir     string `json:"dir,omitempty"`     // its folder
	Ref     string `json:"ref,omitempty"`     // the Git revision at which its folder is read
	Version string `json:"version,omitempty"` // its release of the Google provider
}

// An export is a private copy of a repository at a revision.
type export struct {
	scratch *terraform.Scratch
	commit  string
	root    string // the earlier version's folder
	// borrowedLock is set if root has the user's lock file, which Git does not track.
	borrowedLock bool
}

// earlierName is what messages call the earlier version.
func (c *checker) earlierName() string {
	name := cmp.Or(c.From.Dir, c.Dir)
	if c.From.Ref != "" {
		name += " at " + c.From.Ref
	}
	if c.From.Version != "" {
		name += " on provider " + c.From.Version
	}
	return name
}

// inEarlier marks an error as the earlier version's.
func (c *checker) inEarlier(err error) error {
	return fmt.Errorf("before the upgrade (%s): %w", c.earlierName(), err)
}

// openEarlier opens the earlier version, given the settings of the main one.
func (c *checker) openEarlier(ctx context.Context, settings terraform.Config) (err error) {
	settings.UseUserSettings = !c.Isolated
	settings.Workspace, err = terraform.SelectedWorkspace(settings)
	if err != nil {
		return err
	}
	settings.Dir = cmp.Or(c.From.Dir, c.Dir)
	if c.From.Version != "" {
		settings.ProviderVersion, settings.VersionWins = c.From.Version, true
	}
	if c.From.Ref != "" {
		if err := c.exportRef(ctx, settings.Dir); err != nil {
			return fmt.Errorf("--from-ref: %w", err)
		}
		settings.Dir = c.export.root
	}

	c.earlier, err = c.open(ctx, c.earlierName(), settings)
	_, initFailed := errors.AsType[*tfcli.Error](err)
	if initFailed && c.export != nil && c.export.borrowedLock { // the earlier pins may not allow what is locked now
		if err := os.Remove(filepath.Join(c.export.root, tffile.LockFile)); err != nil {
			return err
		}
		c.earlier, err = c.open(ctx, c.earlierName(), settings)
	}
	if err != nil {
		return c.inEarlier(err)
	}
	for _, p := range c.earlier.workspace.Providers() {
		c.progressf("Earlier provider %s", p)
	}
	return nil
}

// exportRef copies the whole repository that holds dir, so that local modules come from the revision too.
func (c *checker) exportRef(ctx context.Context, dir string) error {
	revision, err := gitref.Resolve(ctx, dir, c.From.Ref)
	if err != nil {
		return err
	}
	realDir, err := fileutil.RealPath(dir)
	if err != nil {
		return err
	}
	relative, err := filepath.Rel(revision.Top, realDir)
	if err != nil {
		return err
	}
	scratch, err := terraform.NewScratch()
	if err != nil {
		return err
	}
	top := filepath.Join(scratch.Dir(), filepath.Base(revision.Top)) // a configuration may use its folder's name
	c.export = &export{scratch: scratch, commit: revision.Commit, root: filepath.Join(top, relative)}
	if err := revision.Export(ctx, top); err != nil {
		return err
	}
	// A link of the revision may lead out of the copy, to where nothing may be written.
	root, _ := fileutil.RealPath(c.export.root)
	if !fileutil.Within(top, root) || len(tffile.In(root, tffile.IsLoaded)) == 0 {
		return fmt.Errorf("%s holds no Terraform configuration at %s (if it was elsewhere, name that folder with --from-dir)", dir, c.From.Ref)
	}
	return c.export.borrowUntracked(ctx, realDir)
}

// borrowUntracked adds what belongs to the user and to no revision: the untracked variables files
// that Terraform loads from dir and, if the revision has none, an untracked lock file.
func (e *export) borrowUntracked(ctx context.Context, dir string) error {
	tracked, err := gitref.Tracked(ctx, dir)
	if err != nil {
		return err
	}
	lacksLock := !fileutil.Exists(filepath.Join(e.root, tffile.LockFile))
	isWanted := func(name string) bool {
		return (tffile.IsAutomatic(name) || name == tffile.LockFile && lacksLock) && !slices.Contains(tracked, name)
	}
	for _, file := range tffile.In(dir, isWanted) {
		if !fileutil.IsFile(file) { // a link may lead nowhere
			continue
		}
		content, err := os.ReadFile(file)
		if err != nil {
			return err
		}
		name := filepath.Base(file)
		target := filepath.Join(e.root, name)
		if err := os.RemoveAll(target); err != nil { // so that a link is replaced, not followed
			return err
		}
		if err := fileutil.WriteFile(target, content); err != nil {
			return err
		}
		e.borrowedLock = e.borrowedLock || name == tffile.LockFile
	}
	return nil
}

func sourcesOf(providers []install.Provider) (sources []string) {
	for _, p := range providers {
		sources = append(sources, p.Source)
	}
	return sources
}

// applyEarlier applies the earlier version, and gives its state to the main one. It takes the names of the setup's outputs.
func (c *checker) applyEarlier(ctx context.Context, outputs []string) error {
	earlier, isFirstRun := c.earlier, c.proof == nil
	if err := c.checkGiven(earlier, outputs); err != nil {
		return err
	}
	if isFirstRun {
		c.progressf("Applying %s", earlier.dir)
	}
	if err := c.keepProvider(ctx, earlier); err != nil {
		return err
	}
	if err := c.applyFromEmpty(ctx, earlier, nil); err != nil {
		return err
	}
	if isFirstRun && !c.firstPlanOnly {
		// This plan tells what is not the upgrade's doing, and what only the earlier version marks as sensitive.
		planned, err := earlier.workspace.Plan(ctx, earlier.vars)
		if err != nil {
			return err
		}
		earlier.unsettled = planned
		c.secrets.add(planned.Secrets...)
		// Read now, so that a later failure is not blamed on a refusal that this version got past.
		if err := c.cloud.read(ctx); err != nil {
			return err
		}
	}
	return c.main.workspace.TakeState(earlier.workspace)
}
