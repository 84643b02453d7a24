package app

import (
	"context"
	"path"
	"path/filepath"
	"slices"

	"github.com/gh-grippy/gh-grippy/model"
)

// RepositoryPath reads a path as typed in a shell: from the repository's root or,
// if that names no file, from the working directory. A changed file goes before
// an unchanged one.
func (s *Session) RepositoryPath(ctx context.Context, typed string) string {
	readings := []string{path.Clean(filepath.ToSlash(typed))}
	repo, repoErr := s.App.Repo()
	if absolute, err := filepath.Abs(typed); err == nil && repoErr == nil {
		relative, _ := filepath.Rel(repo.Root, absolute) // empty, and no file, if there is none
		readings = append(readings, filepath.ToSlash(relative))
	}
	if i := slices.IndexFunc(readings, s.Source.Changes); i >= 0 {
		return readings[i]
	}
	for _, reading := range readings {
		if _, err := s.Source.Content(ctx, reading, model.Right); err == nil {
			return reading
		}
	}
	return typed
}
