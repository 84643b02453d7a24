// Package ask puts questions to the model, and shows what it looked at.
package ask

import (
	"context"
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"

	"github.com/gh-grippy/gh-grippy/internal/analysis"
	"github.com/gh-grippy/gh-grippy/llm"
	"github.com/gh-grippy/gh-grippy/model"
	"github.com/gh-grippy/gh-grippy/tui/internal/keys"
	"github.com/gh-grippy/gh-grippy/tui/internal/ui"
	"github.com/gh-grippy/gh-grippy/tui/internal/widget"
)

const scope keys.Scope = "The model's answer"

type feature struct {
	w *ui.Workbench
	// shown is the latest answer's pane.
	shown *answerPane
}

// New returns the feature.
func New(w *ui.Workbench) ui.Feature { return &feature{w: w} }

func (f *feature) Bindings() []keys.Binding {
	return []keys.Binding{
		{
			Name: "ask", Scope: keys.Finding, Keys: []string{"K"}, Help: "ask the model about this finding or these lines",
			Disabled: f.w.NeedFile, Run: f.ask,
		},
		{
			Name: "lookups", Scope: keys.Finding, Keys: []string{"E"}, Help: "see what the model looked at",
			Disabled: f.needModelFinding, Run: f.explain,
		},
		{
			Name: "overview", Scope: keys.Diff, Keys: []string{"U"}, Help: "have the model propose the review's body",
			Disabled: f.w.NeedReady, Run: f.overview,
		},
		{
			Name: "use-answer", Scope: scope, Keys: []string{"e", "enter"}, Help: "edit it into a comment or the body", Hint: "edit and use",
			Disabled: f.needAnswer, Run: func() { f.shown.take() },
		},
	}
}

func (f *feature) Update(tea.Msg) {}

func (f *feature) needAnswer() string {
	if f.shown == nil || f.shown.answer.Text == "" {
		return "There is no answer yet."
	}
	return ""
}

func (f *feature) ask() {
	selected := f.w.Selection()
	question := analysis.Question{Anchor: selected.Anchor}
	if selected.Finding != nil {
		question.About = selected.Finding.Wording
	}
	session := f.w.Session
	widget.Prompt(f.w, "Ask about "+question.Anchor.Where(), "", func(text string) {
		question.Text = strings.TrimSpace(text)
		if question.Text == "" {
			return
		}
		f.shown = await(f.w, question.Text, func(ctx context.Context, asking func(llm.Info)) (analysis.Answer, error) {
			return analysis.Ask(ctx, session, question, asking)
		}, func(answer string) { f.w.Send(ui.CommentOn(question.Anchor, answer)) })
	})
}

func (f *feature) overview() {
	session := f.w.Session
	f.shown = await(f.w, "Overview", func(ctx context.Context, asking func(llm.Info)) (analysis.Answer, error) {
		overview, err := analysis.Summarise(ctx, session, asking)
		return analysis.Answer{Text: overview.Markdown()}, err
	}, f.addToBody)
}

// addToBody opens the review's body with text after whatever the user has written.
func (f *feature) addToBody(text string) {
	session := f.w.Session
	var base string
	f.w.Write(func(ctx context.Context) (err error) {
		base, err = session.Outbox.Body(ctx)
		return err
	}, func() {
		if base != "" || slices.ContainsFunc(f.w.State.Drafts, func(d model.Draft) bool { return d.Kind == model.DraftBody }) {
			text = "\n\n" + text
		}
		f.w.Send(ui.EditBody(base))
		f.w.Send(ui.Insert{Text: text})
	})
}
