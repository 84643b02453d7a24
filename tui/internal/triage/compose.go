package triage

import (
	"context"

	"github.com/gh-grippy/gh-grippy/internal/record"
	"github.com/gh-grippy/gh-grippy/model"
	"github.com/gh-grippy/gh-grippy/tui/internal/ui"
)

func (f feature) needPlace() string {
	s := f.w.Selection()
	findingOutdated := s.Finding != nil && s.Finding.Placement == model.Outdated
	draftOutdated := s.Draft != nil && s.Draft.Placement == model.Outdated
	if findingOutdated || draftOutdated {
		return "The lines that this was about are gone. Move to a line of code."
	}
	return f.w.NeedFile()
}

func (f feature) comment() { f.w.Send(ui.CommentOn(f.w.Selection().Anchor, "")) }

func (f feature) commentOnFile() {
	f.w.Send(ui.CommentOn(model.Anchor{Path: f.w.Selection().Anchor.Path, Side: model.Right}, ""))
}

func (f feature) needEditable() string {
	switch s := f.w.Selection(); {
	case s.Draft != nil:
		return ""
	case s.Finding == nil:
		return f.w.NeedFinding()
	case s.Finding.Source == model.FromThread && !ownThread(s.Finding.Thread):
		return "That is someone else's comment. Press " + f.w.Keys.Key("reply") + " to answer it."
	}
	return ""
}

func ownThread(t *model.Thread) bool { return t != nil && len(t.Comments) > 0 && t.Comments[0].Mine }

func (f feature) edit() {
	s := f.w.Selection()
	if s.Draft != nil {
		f.w.Send(ui.Compose{Draft: *s.Draft})
		return
	}
	finding := s.Finding
	f.w.Send(ui.Compose{Draft: model.Draft{
		Kind: model.DraftEdit, FindingID: finding.ID, Anchor: finding.Anchor, Placement: finding.Placement,
		Wording: finding.Wording, Base: finding.Wording, Severity: finding.Severity, Verb: finding.Verb,
	}})
}

func (f feature) needDraft() string {
	if f.w.Selection().Draft == nil {
		return "Select something unfinished first."
	}
	return ""
}

func (f feature) discardDraft() {
	draft := *f.w.Selection().Draft
	session := f.w.Session
	f.w.Change("discarding the unfinished text", func(ctx context.Context) (record.Undo, error) {
		return func(ctx context.Context) error {
			_, err := session.Record.SaveDraft(ctx, draft)
			return err
		}, session.Record.DiscardDraft(ctx, draft)
	})
}
