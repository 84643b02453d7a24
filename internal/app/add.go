package app

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path"
	"path/filepath"
	"strings"

	"github.com/gh-grippy/gh-grippy/internal/store"
	"github.com/gh-grippy/gh-grippy/lifecycle"
	"github.com/gh-grippy/gh-grippy/model"
)

// MaxTextBytes bounds a finding's title, body and suggestion together.
const MaxTextBytes = 1 << 20

// A Place is where the user points. Line 0 is the whole file, StartLine 0 is
// one line, and no Side is the right one.
type Place struct {
	Path            string
	Side            model.Side
	StartLine, Line int
}

// Anchor turns a place at the session's head into an anchor, or says why there
// is no such place.
func (s *Session) Anchor(ctx context.Context, at Place) (model.Anchor, model.Placement, error) {
	snapshot, err := s.snapshot(ctx)
	if err != nil {
		return model.Anchor{}, "", err
	}
	return lifecycle.AnchorAt(snapshot, at.Path, cmp.Or(at.Side, model.Right), at.StartLine, at.Line)
}

// ChangedPath reads a path as typed in a shell: from the repository's root or,
// if that names no changed file, from the working directory.
func (s *Session) ChangedPath(typed string) string {
	fromRoot := path.Clean(filepath.ToSlash(typed))
	if _, changed := s.loader.indexOf[fromRoot]; changed {
		return fromRoot
	}
	repo, repoErr := s.app.repo()
	absolute, err := filepath.Abs(typed)
	if repoErr != nil || err != nil {
		return typed
	}
	relative, _ := filepath.Rel(repo.Root, absolute) // empty, and no changed file, if there is none
	if _, changed := s.loader.indexOf[filepath.ToSlash(relative)]; changed {
		return filepath.ToSlash(relative)
	}
	return typed
}

// A Remark is what the user has to say about a place.
type Remark struct {
	model.Wording
	Severity model.Severity
	Verb     string
}

// Add puts the user's own finding into the pending review. Undoing it rejects
// the finding, so that its text is still there.
func (s *Session) Add(ctx context.Context, at Place, remark Remark) (model.Finding, Undo, error) {
	anchor, placement, err := s.Anchor(ctx, at)
	if err != nil {
		return model.Finding{}, nil, err
	}
	return s.add(ctx, anchor, placement, remark, nil)
}

// add stores a new finding and, in the same step, drops the draft that it came from.
func (s *Session) add(ctx context.Context, anchor model.Anchor, placement model.Placement, remark Remark, from *model.Draft) (model.Finding, Undo, error) {
	if err := s.verbSetter()(&remark, Remark{}); err != nil {
		return model.Finding{}, nil, err
	}
	f := model.Finding{
		Source: model.FromHuman, Wording: remark.Wording, Severity: remark.Severity, Verb: remark.Verb,
		Tracking: model.Tracking{Anchor: anchor, Placement: placement, Status: model.New, Verified: anchor},
	}
	s.decide(&f, model.Accepted)
	if err := checkRemark(f); err != nil {
		return model.Finding{}, nil, err
	}
	// Its anchor can be followed later only from a snapshot that was kept.
	if err := s.keep(ctx); err != nil {
		return model.Finding{}, nil, err
	}
	err := s.update(ctx, func(tx *store.Tx) error {
		round, err := tx.Round()
		if err != nil {
			return err
		}
		f.SinceRound = round.Number
		return errors.Join(tx.SaveFinding(&f), retireDraft(tx, from))
	})
	return f, func(ctx context.Context) error {
		_, err := s.Decide(ctx, model.Rejected, "", f.ID)
		return err
	}, err
}

func checkRemark(f model.Finding) error {
	size := len(f.Title) + len(f.Body)
	if f.Suggestion != nil {
		size += len(*f.Suggestion)
	}
	switch {
	case strings.TrimSpace(f.Title+f.Body) == "" && f.Suggestion == nil && f.Verb == "":
		return errors.New("the comment is empty; give it some text, a suggestion or a verb")
	case f.Suggestion != nil && f.Anchor.Line == 0:
		return errors.New("a suggestion replaces lines, and this comment is on the whole file; choose its lines")
	case size > MaxTextBytes:
		return fmt.Errorf("the comment has %d bytes, and the limit is %d; shorten it", size, MaxTextBytes)
	}
	return nil
}

// ParseSeverity reads a severity in any letter case. Empty and "none" are no severity.
func ParseSeverity(text string) (model.Severity, error) {
	severity := model.Severity(strings.ToLower(strings.TrimSpace(text)))
	if severity == "" || severity == "none" {
		return "", nil
	}
	if severity.Rank() == 0 {
		return "", fmt.Errorf("%q is not a severity; use critical, high, medium or low", text)
	}
	return severity, nil
}
