package terraform

import (
	"errors"
	"os"
)

// A Scratch is a private temporary folder. Like a workspace's, it is removed by the next run if this process is killed.
type Scratch struct{ owner Workspace }

// NewScratch makes an empty folder. The caller must close it.
func NewScratch() (*Scratch, error) {
	s := &Scratch{}
	err := s.owner.makeFolders()
	if err == nil {
		err = os.Mkdir(s.Dir(), 0o700)
	}
	if err != nil {
		return nil, errors.Join(err, s.Close())
	}
	return s, nil
}

// Dir returns the folder's path.
func (s *Scratch) Dir() string { return s.owner.Top() }

// Close removes the folder.
func (s *Scratch) Close() error { return s.owner.removeFolders() }
