package app

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/gh-grippy/gh-grippy/internal/diff"
	"github.com/gh-grippy/gh-grippy/internal/hosts"
	"github.com/gh-grippy/gh-grippy/internal/record"
	"github.com/gh-grippy/gh-grippy/model"
)

// Permalink is the address of a place at its commit, which no push changes.
func (s *Session) Permalink(ctx context.Context, at record.Place) (string, error) {
	change := s.Source.Change()
	repository := s.target.Ref.Repository
	file, _ := change.File(at.Path)
	commit := change.Head
	name := at.Path
	if at.Side == model.Left || file.Status == model.Deleted {
		commit = change.Base
		name = cmp.Or(file.OldPath, at.Path)
	} else if s.uncommitted(ctx, file) {
		return "", fmt.Errorf("%s has changes that are not committed, so it has no permalink yet", at.Path)
	}
	if repository.Host == "" || commit == "" {
		return "", errors.New("this change is not in a hosted repository, so it has no permalink")
	}
	return hosts.FileURL(repository, commit, model.Anchor{Path: name, StartLine: at.StartLine, Line: at.Line}), nil
}

// uncommitted reports whether a changed file differs from the commit beneath it.
func (s *Session) uncommitted(ctx context.Context, file model.File) bool {
	if s.target.Kind != Worktree && s.target.Kind != Index {
		return false
	}
	committed := s.treeAt(s.Source.Change().Head)
	if committed == nil {
		return true
	}
	content, err := committed.Read(ctx, file.Path)
	return err != nil || diff.BlobID(content) != file.NewBlob
}

// PageOf is the web page that shows a place best: the pull request's diff, or
// else its Permalink.
func (s *Session) PageOf(ctx context.Context, at record.Place) (string, error) {
	if s.target.Kind != PullRequest {
		return s.Permalink(ctx, at)
	}
	return hosts.DiffURL(s.target.Ref, model.Anchor{Path: at.Path, Side: at.Side, StartLine: at.StartLine, Line: at.Line}), nil
}

// WorkingFile is the absolute path of a changed file in the user's clone. A
// name or a link that leads out of the clone is refused.
func (s *Session) WorkingFile(name string) (string, error) {
	repo, err := s.App.Repo()
	if err != nil {
		return "", fmt.Errorf("%s can be edited only in a clone: %w", name, err)
	}
	return fileWithin(repo.Root, name)
}

func fileWithin(dir, name string) (string, error) {
	root, err := os.OpenRoot(dir)
	if err != nil {
		return "", err
	}
	defer root.Close()
	if info, err := root.Stat(filepath.FromSlash(name)); err != nil || !info.Mode().IsRegular() {
		return "", fmt.Errorf("%s is not a file in your working tree; check the change out first", name)
	}
	return filepath.Join(dir, filepath.FromSlash(name)), nil
}
