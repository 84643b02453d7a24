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
	readings := s.App.readingsOf(typed)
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

// readingsOf gives a typed path as if from the repository's root, and then from the
// working directory.
func (a *App) readingsOf(typed string) []string {
	return []string{path.Clean(filepath.ToSlash(typed)), a.fromRoot(typed)}
}

// fromRoot turns a path from the working directory into one from the repository's
// root. Outside a clone it only cleans it.
func (a *App) fromRoot(name string) string {
	repo, repoErr := a.Repo()
	here, err := filepath.Abs(".")
	if repoErr != nil || err != nil {
		return path.Clean(filepath.ToSlash(name))
	}
	if resolved, err := filepath.EvalSymlinks(here); err == nil {
		here = resolved
	}
	if !filepath.IsAbs(name) {
		name = filepath.Join(here, name)
	}
	if relative, err := filepath.Rel(repo.Root, name); err == nil {
		name = relative
	}
	return path.Clean(filepath.ToSlash(name))
}
