package agent

import (
	"context"
	"slices"
	"strings"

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
	if s.App.Actor.IsAgent() {
		shown = Shown{Finding: WithoutHiddenCode(s, f), Withheld: s.KeptFromAgents(f.Anchor.Path)}
	}
	switch {
	case f.Sensitive:
		shown.withhold(holdsSecret)
	case shown.Withheld != "":
		shown.withhold(shown.Withheld)
	default:
		shown.Changes, err = s.Record.CodeChanges(ctx, f)
	}
	if s.App.Actor.IsAgent() {
		shown.maskSecrets()
	}
	return shown, err
}

// WithoutHiddenCode drops a suggestion for lines that no agent may see, since it
// mostly repeats them.
func WithoutHiddenCode(s *app.Session, f model.Finding) model.Finding {
	if f.Sensitive || s.KeptFromAgents(f.Anchor.Path) != "" {
		f.Suggestion = nil
		f.Versions = nil
	}
	return f
}

const holdsSecret = "its lines hold a secret"

func (s *Shown) withhold(why string) {
	s.Withheld = why
	s.Changes = nil
	s.Anchor = model.Anchor{Path: s.Anchor.Path, Side: s.Anchor.Side, StartLine: s.Anchor.StartLine, Line: s.Anchor.Line}
}

// maskSecrets goes line by line. If that leaves one, such as a key over several
// lines, it withholds the code.
func (s *Shown) maskSecrets() {
	var plain, masked []string
	mask := func(line *string) {
		plain = append(plain, *line)
		*line = safetext.MaskSecrets(*line)
		masked = append(masked, *line)
	}
	for _, lines := range []*[]string{&s.Anchor.Before, &s.Anchor.Text, &s.Anchor.After} {
		*lines = slices.Clone(*lines)
		for i := range *lines {
			mask(&(*lines)[i])
		}
	}
	for _, hunk := range s.Changes {
		for i := range hunk.Lines {
			mask(&hunk.Lines[i].Text)
		}
	}
	if safetext.MaskSecrets(strings.Join(plain, "\n")) != strings.Join(masked, "\n") {
		s.withhold(holdsSecret)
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
