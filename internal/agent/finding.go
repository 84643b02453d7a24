package agent

import (
	"context"
	"slices"

	"github.com/gh-grippy/gh-grippy/internal/app"
	"github.com/gh-grippy/gh-grippy/internal/safetext"
	"github.com/gh-grippy/gh-grippy/model"
)

// A Shown is one finding with its code.
type Shown struct {
	// Finding has no lines in its Anchor when they are withheld.
	model.Finding
	// Changes is what happened to its code since it was last known to hold.
	Changes []model.Hunk
	// Withheld says why there is no code, if there is a reason.
	Withheld string
}

// Show reads a finding. Nobody is shown the lines of a secret that a check found,
// and an agent no other secret either, nor a file that the rules ignore.
func Show(ctx context.Context, s *app.Session, id string) (Shown, error) {
	state, err := s.Record.State(ctx)
	if err != nil {
		return Shown{}, err
	}
	f, ok := state.Finding(id)
	if !ok {
		return Shown{}, s.Record.NoSuchFinding(id)
	}
	shown := Shown{Finding: f}
	rules, _ := s.Rules()
	switch {
	case f.Sensitive:
		shown.Withheld = "its lines hold a secret"
	case s.App.Actor.IsAgent() && rules.Unknown != nil:
		shown.Withheld = "the repository's rules, which may ignore its file, cannot be read"
	case s.App.Actor.IsAgent() && s.Ignores(f.Anchor.Path):
		shown.Withheld = "the repository's rules ignore its file"
	}
	if shown.Withheld != "" {
		shown.Anchor = model.Anchor{Path: f.Anchor.Path, Side: f.Anchor.Side, StartLine: f.Anchor.StartLine, Line: f.Anchor.Line}
		return shown, nil
	}
	shown.Changes, err = s.Record.CodeChanges(ctx, f)
	if s.App.Actor.IsAgent() {
		shown.maskSecrets()
	}
	return shown, err
}

func (s *Shown) maskSecrets() {
	for _, lines := range []*[]string{&s.Anchor.Before, &s.Anchor.Text, &s.Anchor.After} {
		*lines = slices.Clone(*lines)
		for i, line := range *lines {
			(*lines)[i] = safetext.MaskSecrets(line)
		}
	}
	for _, hunk := range s.Changes {
		for i, line := range hunk.Lines {
			hunk.Lines[i].Text = safetext.MaskSecrets(line.Text)
		}
	}
}

// Mark says what became of a finding: as the user's word, or as an agent's claim.
// A claim first takes in the agent's edits, so that it shows with its result.
func Mark(ctx context.Context, s *app.Session, id string, status model.Status, words string) error {
	if s.App.Actor.IsAgent() {
		if edited := openEdited(ctx, s); edited != nil {
			defer edited.Close()
			s = edited
		}
	}
	return s.Record.MarkOrClaim(ctx, id, status, words)
}

// openEdited syncs a stored working tree as it is now. It gives nil unless that
// is here to be read, on the same branch and against the same base.
func openEdited(ctx context.Context, stored *app.Session) *app.Session {
	if stored.Target().Kind != app.Worktree {
		return nil
	}
	now, err := stored.Reopen(ctx)
	if err != nil {
		return nil
	}
	if now.Target().Alias == stored.Target().Alias && now.Source.Change().Base == stored.Source.Change().Base {
		if _, err := now.Sync(ctx); err == nil {
			return now
		}
	}
	now.Close()
	return nil
}
