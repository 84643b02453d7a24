package app

import (
	"github.com/gh-grippy/gh-grippy/internal/codenav"
	"github.com/gh-grippy/gh-grippy/internal/git"
	"github.com/gh-grippy/gh-grippy/internal/source"
	"github.com/gh-grippy/gh-grippy/model"
)

// OpenCodebase is the whole repository at the session's head, for the user: no
// ignore rule applies, so it must not be shown to a model. It waits for the
// change's hunks. The caller keeps it, since it remembers what it has read.
func (s *Session) OpenCodebase() (*codenav.Codebase, error) {
	snapshot, err := s.Source.Snapshot(s.life)
	if err != nil {
		return nil, err
	}
	return codenav.New(snapshot, s.UnchangedFiles(), codenav.Filter{}), nil
}

// UnchangedFiles is a tree that holds the files which the change leaves alone,
// or nil. It is the clone's if that has either commit, since those files are the
// same in both. The changed files must be read from Source.
func (s *Session) UnchangedFiles() source.Tree {
	if s.Source.Origin().Kind == source.FromGit {
		return s.Source.Tree(model.Right)
	}
	change := s.Source.Change()
	commits := []string{change.Base} // uncommitted work has no commit of its own
	if s.target.Kind == PullRequest {
		commits = []string{change.Head, change.Base}
	}
	if repo, err := s.App.Repo(); err == nil {
		for _, commit := range commits {
			if tree, err := repo.TreeAt(s.life, commit); err == nil {
				return tree
			}
		}
	}
	return s.Source.Tree(model.Right)
}

// InClone reports whether a clone has the files that the change leaves alone.
func (s *Session) InClone() bool {
	_, fromGit := s.UnchangedFiles().(*git.Tree)
	return fromGit
}
