package app

import (
	"context"
	"fmt"
	"iter"
	"strings"

	"github.com/gh-grippy/gh-grippy/internal/post"
	"github.com/gh-grippy/gh-grippy/model"
)

// ApplyWaivers sets aside the posted findings that someone with write access,
// other than the author, has waived on their threads or by name in a general
// comment, if the settings allow that. It returns a sentence on each waiver that
// it took or passed over.
func (s *Session) ApplyWaivers(ctx context.Context) (notes []string, err error) {
	if !s.Fresh() || s.App.Actor.IsAgent() {
		return nil, nil
	}
	state, err := s.Record.State(ctx)
	if err != nil {
		return nil, err
	}
	judge := waiverJudge{session: s, writers: map[string]bool{}}
	waivers := map[string]*model.Waiver{}
	hadWaivers := false
	for _, f := range state.Findings {
		hadWaivers = hadWaivers || f.Waiver != nil
		for c, reason := range askedWaivers(f, s.host.reading.Comments) {
			if c.Pending || waivers[f.ID] != nil {
				continue
			}
			if objection := judge.objection(ctx, c, reason); objection != "" {
				notes = append(notes, fmt.Sprintf("The waiver by %s at %s does not count: %s.", c.Author, f.Anchor.Where(), objection))
				continue
			}
			waivers[f.ID] = &model.Waiver{By: c.Author, Reason: reason}
			notes = append(notes, fmt.Sprintf("%s waived the finding at %s: %s", c.Author, f.Anchor.Where(), reason))
		}
	}
	if len(waivers) == 0 && !hadWaivers {
		return notes, nil
	}
	return notes, s.Record.SetWaivers(ctx, waivers)
}

// askedWaivers yields the comments that would waive a posted finding, with their reasons.
func askedWaivers(f model.Finding, general []model.Comment) iter.Seq2[model.Comment, string] {
	return func(yield func(model.Comment, string) bool) {
		if f.Posting == nil {
			return
		}
		for _, c := range general {
			words, asked := post.WaiverReason(c.Body)
			name, reason, _ := strings.Cut(words, " ")
			named := strings.EqualFold(strings.Trim(name, "`:"), waiverName(f))
			if asked && named && !yield(c, reason) {
				return
			}
		}
		if f.Thread == nil {
			return
		}
		for _, c := range f.Thread.Comments[1:] {
			if reason, asked := post.WaiverReason(c.Body); asked && !yield(c, reason) {
				return
			}
		}
	}
}

// waiverName is the same on every machine and after every push, unlike an id or a line.
func waiverName(f model.Finding) string { return fmt.Sprintf("%.8s", f.UID) }

// WaiverHints says how to waive each open finding that has no thread to reply on.
func (s *Session) WaiverHints(findings []model.Finding) (hints []string) {
	if !s.App.Settings.Submit.AllowWaivers {
		return nil
	}
	for _, f := range findings {
		if f.Open() && f.Posting != nil && f.Thread == nil {
			hints = append(hints, fmt.Sprintf("To waive %q, comment on the pull request: /grippy waive %s REASON", f.Headline(), waiverName(f)))
		}
	}
	return hints
}

// A waiverJudge asks the host about each person once.
type waiverJudge struct {
	session *Session
	writers map[string]bool
}

// objection says why a comment cannot waive a finding, if it cannot.
func (j waiverJudge) objection(ctx context.Context, c model.Comment, reason string) string {
	pr := j.session.host.reading
	switch {
	case !j.session.App.Settings.Submit.AllowWaivers:
		return "submit.allow_waivers is off"
	case reason == "":
		return "it gives no reason"
	case c.Author == "" || c.Bot:
		return "it is not from a person"
	case strings.EqualFold(c.Author, pr.Author):
		return "it is from the pull request's author"
	case !c.EditedAt.IsZero() && c.Editor != c.Author: // whoever can push can edit anyone's comment
		return "someone else edited it"
	}
	canWrite, known := j.writers[c.Author]
	if !known {
		client, err := j.session.App.Hosts.Client(pr.Ref.Repository.Host)
		if err == nil {
			canWrite, err = client.CanWrite(ctx, pr.Ref.Repository, c.Author)
		}
		if err != nil {
			return err.Error()
		}
		j.writers[c.Author] = canWrite
	}
	if !canWrite {
		return "they have no write access"
	}
	return ""
}
