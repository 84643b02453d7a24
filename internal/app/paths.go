package app

import (
	"path"
	"path/filepath"
)

// ChangedPath reads a path as typed in a shell: from the repository's root or,
// if that names no changed file, from the working directory.
func (s *Session) ChangedPath(typed string) string {
	fromRoot := path.Clean(filepath.ToSlash(typed))
	if s.Source.Changes(fromRoot) {
		return fromRoot
	}
	repo, repoErr := s.App.Repo()
	absolute, err := filepath.Abs(typed)
	if repoErr != nil || err != nil {
		return typed
	}
	relative, _ := filepath.Rel(repo.Root, absolute) // empty, and no changed file, if there is none
	if s.Source.Changes(filepath.ToSlash(relative)) {
		return filepath.ToSlash(relative)
	}
	return typed
}
