package app

import (
	"errors"
	"os"

	"github.com/gh-grippy/gh-grippy/internal/brief"
	"github.com/gh-grippy/gh-grippy/internal/config"
	"github.com/gh-grippy/gh-grippy/internal/review"
	"github.com/gh-grippy/gh-grippy/model"
)

// Rules are the repository's, as the base has them. They can be used even with an
// error, which says what could not be read.
func (s *Session) Rules() (*review.Rules, error) { return s.rules() }

// Skip says whether a loaded file is one that nobody needs to read, such as a
// generated one, and why.
func (s *Session) Skip(file model.File) (model.Skip, bool) {
	// Broken rules skip only what is always skipped. Review reports them.
	rules, _ := s.Rules()
	return rules.Skip(file)
}

// Verbs is the bundled pack, extended by the repository's and the user's.
func (s *Session) Verbs() (brief.Pack, error) {
	rules, _ := s.Rules()
	if rules.Unknown != nil && !errors.Is(rules.Unknown, errRulesNotKept) {
		return brief.Pack{}, rules.Unknown
	}
	dir, err := config.Dir()
	if err != nil {
		return brief.Pack{}, err
	}
	return brief.LoadPack(rules.Repository, os.DirFS(dir))
}

// Ignores reports whether the repository's rules keep a file from models and agents.
func (s *Session) Ignores(path string) bool {
	rules, _ := s.Rules() // the review reports rules that cannot be read
	base := s.Source.Change().Base
	if s.Source.Tree(model.Left) == nil && s.target.Kind != Patch && base != "" {
		// A local change is stored without its base, whose rules only the clone has.
		tree := s.treeAt(base)
		if tree == nil {
			return true
		}
		rules, _ = review.LoadRules(s.life, tree)
	}
	return rules.Ignores(path)
}
