package app_test

import (
	"errors"

	"github.com/gh-grippy/gh-grippy/internal/agent"
	"github.com/gh-grippy/gh-grippy/internal/app"
	"github.com/gh-grippy/gh-grippy/internal/record"
	"github.com/gh-grippy/gh-grippy/internal/standing"
	"github.com/gh-grippy/gh-grippy/internal/submission"
	"github.com/gh-grippy/gh-grippy/model"
)

// asAgent gives a move the machine's store in an agent's hands. The agent syncs,
// and so the user's window follows.
func (h *history) asAgent(move func(m *machine, s *app.Session)) func(*machine) {
	return func(m *machine) {
		h.syncs(m)
		s, err := m.agent.Open(h.t.Context(), app.Request{Target: h.url}, app.Synced)
		m.must(err)
		defer s.Close()
		move(m, s)
	}
}

func (h *history) agentComments(m *machine, s *app.Session) {
	seen := m.tree()
	at := h.somewhereIn(seen)
	wording := model.Wording{Title: h.word("title"), Body: h.word("about")}
	f, _, err := s.Record.Add(h.t.Context(), at, record.Remark{Wording: wording, Severity: model.High})
	m.must(err)
	if f.Decision != model.Proposed {
		h.t.Errorf("the agent's %s is %s", f.Title, f.Decision)
	}
	h.lines[f.Title] = seen.at(at)
	h.t.Logf("  %s on %s", f.Title, seen.at(at))
}

// agentAnswers replies, or claims a fix that it never made.
func (h *history) agentAnswers(m *machine, s *app.Session) {
	f, ok := h.pick(m, model.Finding.Open)
	if !ok {
		return
	}
	words := h.word("private")
	if h.IntN(3) == 0 {
		m.did(s.Record.Reply(h.t.Context(), f.ID, words))
	} else {
		m.must(agent.Mark(h.t.Context(), s, f.ID, model.Addressed, words))
	}
	m.agentReplies[words] = f.Title
	if now, _ := m.state().Finding(f.ID); !now.Open() {
		h.t.Errorf("%s is %s on an agent's word: %s", f.Title, now.Status, now.Evidence)
	}
}

// agentOversteps tries what only the user may do.
func (h *history) agentOversteps(m *machine, s *app.Session) {
	ctx := h.t.Context()
	refused := func(_ any, err error) {
		h.t.Helper()
		if !errors.Is(err, record.ErrUserOnly) {
			h.t.Errorf("an agent got %v", err)
		}
	}
	refused(s.SubmitUnseen(ctx, submission.SubmitOptions{}))
	refused(standing.Survey(ctx, m.agent, m.state().Reading().Ref))
	refused(nil, s.Outbox.SetBody(ctx, h.word("private"), m.body))
	if f, ok := h.pick(m, model.Finding.Open); ok {
		refused(s.Record.Decide(ctx, model.Rejected, "", f.ID))
		refused(s.Record.Mark(ctx, model.Addressed, f.ID))
		_, _, err := s.Record.Edit(ctx, f.ID, record.Edit{Change: func(r *record.Remark) { r.Body = h.word("private") }})
		refused(nil, err)
	}
}
