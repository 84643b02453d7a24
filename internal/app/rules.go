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

// KeptFromAgents says why no agent may be shown a file's code, and is empty if it may.
func (s *Session) KeptFromAgents(path string) (why string) {
	switch rules, known := s.baseRules(); {
	case !known:
		return "the repository's rules, which may ignore its file, cannot be read"
	case rules.Ignores(path):
		return "the repository's rules ignore its file"
	}
	return ""
}

// baseRules is Rules even for a local change that is stored, whose base only the clone has.
func (s *Session) baseRules() (rules *review.Rules, known bool) {
	rules, _ = s.Rules() // the review reports rules that cannot be read
	base := s.Source.Change().Base
	if s.Source.Tree(model.Left) == nil && s.target.Kind != Patch && base != "" {
		tree := s.treeAt(base)
		if tree == nil {
			return nil, false
		}
		rules, _ = review.LoadRules(s.life, tree)
	}
	return rules, rules.Unknown == nil
}
