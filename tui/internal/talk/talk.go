// Package talk writes general comments and reactions into the pending review.
package talk

import (
	"cmp"
	"context"
	"slices"
	"time"

	tea "charm.land/bubbletea/v2"
	"github.com/cli/go-gh/v2/pkg/text"

	"github.com/gh-grippy/gh-grippy/internal/post"
	"github.com/gh-grippy/gh-grippy/internal/record"
	"github.com/gh-grippy/gh-grippy/model"
	"github.com/gh-grippy/gh-grippy/tui/internal/card"
	"github.com/gh-grippy/gh-grippy/tui/internal/keys"
	"github.com/gh-grippy/gh-grippy/tui/internal/ui"
	"github.com/gh-grippy/gh-grippy/tui/internal/widget"
)

type feature struct{ w *ui.Workbench }

// New returns the feature.
func New(w *ui.Workbench) ui.Feature { return feature{w} }

func (feature) Update(tea.Msg) {}

func (f feature) Bindings() []keys.Binding {
	const scope = keys.Comments
	return []keys.Binding{
		{Name: "react", Scope: keys.Finding, Keys: []string{";"}, Help: "react to a comment on the thread", Hint: "react", Rank: keys.Minor, Disabled: f.needThread, Run: f.reactOnThread},
		{Name: "general-answer", Scope: scope, Keys: []string{"r"}, Help: "reply to a general comment", Hint: "reply", Disabled: f.needComments, Run: f.answer},
		{Name: "general-comment", Scope: scope, Keys: []string{"c"}, Help: "comment on the pull request as a whole", Hint: "comment", Disabled: f.w.NeedReady, Run: func() { f.compose("", "") }},
		{Name: "general-react", Scope: scope, Keys: []string{";"}, Help: "react to a general comment", Hint: "react", Disabled: f.needComments, Run: func() { f.react(f.general()) }},
		{Name: "general-edit", Scope: scope, Keys: []string{"e"}, Help: "edit your pending general comment", Hint: "edit", Disabled: f.needOwnComment, Run: f.edit},
		{Name: "general-delete", Scope: scope, Keys: []string{"x"}, Help: "delete a pending general comment or reaction", Hint: "delete", Disabled: f.needPending, Run: f.remove},
	}
}

func (f feature) needThread() string {
	if on := f.w.Selection().Finding; on == nil || on.Thread == nil || f.w.State.PullRequest == nil {
		return "Select a thread of a pull request first."
	}
	return ""
}

func (f feature) needComments() string {
	if pr := f.w.State.PullRequest; pr == nil || (len(pr.Comments) == 0 && len(f.general()) == 0) {
		return "There are no general comments."
	}
	return ""
}

func (f feature) needOwnComment() string {
	if len(f.ownComments()) == 0 {
		return "No general comment is pending."
	}
	return ""
}

func (f feature) needPending() string {
	if len(f.w.State.Messages) == 0 {
		return "No general comment or reaction is pending."
	}
	return ""
}

func (f feature) general() []model.Comment { return record.GeneralComments(*f.w.State.PullRequest) }

func (f feature) ownComments() []record.Message {
	return slices.DeleteFunc(slices.Clone(f.w.State.Messages), func(m record.Message) bool { return m.Reaction != "" })
}

// choose asks only if there is a choice. The last item is offered first.
func choose[T any](w *ui.Workbench, title string, items []T, describe func(T) widget.Choice, chosen func(T)) {
	if len(items) == 1 {
		chosen(items[0])
		return
	}
	var choices []widget.Choice
	for _, item := range slices.Backward(items) {
		choices = append(choices, describe(item))
	}
	widget.Pick(w, title, choices, func(i int) { chosen(items[len(items)-1-i]) })
}

// ofOthers leaves out the user's own comments, unless that leaves none.
func ofOthers(comments []model.Comment) []model.Comment {
	published := slices.DeleteFunc(slices.Clone(comments), func(c model.Comment) bool { return c.Pending })
	if others := slices.DeleteFunc(slices.Clone(published), func(c model.Comment) bool { return c.Mine }); len(others) > 0 {
		return others
	}
	return published
}

func firstLine(body string) string {
	return card.Summary(model.Finding{Wording: model.Wording{Body: post.Visible(body)}})
}

func describeComment(c model.Comment) widget.Choice {
	return widget.Choice{
		Label:  cmp.Or(c.Author, model.DeletedAccount) + ": " + firstLine(c.Body),
		Detail: text.RelativeTimeAgo(time.Now(), c.CreatedAt),
	}
}

func describeMessage(m record.Message) widget.Choice {
	return widget.Choice{Label: firstLine(m.Text())}
}

func (f feature) compose(body, base string) {
	f.w.Send(ui.Compose{Draft: model.Draft{Kind: model.DraftGeneral, Wording: model.Wording{Body: body}, Base: model.Wording{Body: base}}})
}

func (f feature) answer() {
	choose(f.w, "Answer which comment?", ofOthers(f.general()), describeComment, func(c model.Comment) { f.compose(record.Quote(c), "") })
}

func (f feature) edit() {
	choose(f.w, "Edit which comment?", f.ownComments(), describeMessage, func(m record.Message) { f.compose(m.Body, m.Body) })
}

func (f feature) remove() {
	choose(f.w, "Delete which?", f.w.State.Messages, describeMessage, f.cancel)
}

func (f feature) cancel(m record.Message) {
	f.change("deleting it", "It is no longer pending. "+f.w.Keys.Key("undo")+" brings it back.", func(ctx context.Context) (record.Message, record.Undo, error) {
		return f.w.Session.Record.CancelMessage(ctx, m.ID())
	})
}

func (f feature) reactOnThread() { f.react(f.w.Selection().Finding.Thread.Comments) }

func (f feature) react(comments []model.Comment) {
	choose(f.w, "React to which comment?", ofOthers(comments), describeComment, f.reactTo)
}

// reactTo takes a reaction back if it is pending already.
func (f feature) reactTo(on model.Comment) {
	kinds := model.ReactionKinds()
	pending := map[model.ReactionKind]record.Message{}
	for _, m := range f.w.State.Messages {
		if m.CommentID == on.ID {
			pending[m.Reaction] = m
		}
	}
	var choices []widget.Choice
	for _, kind := range kinds {
		choice := widget.Choice{Label: kind.Emoji() + " " + string(kind), Alias: string(kind)}
		if _, isPending := pending[kind]; isPending {
			choice.Detail = "pending; take it back"
		} else if slices.Contains(f.w.State.PullRequest.Reactions[on.ID], model.Reaction{Kind: kind, Mine: true}) {
			choice.Detail = "yours already"
		}
		choices = append(choices, choice)
	}
	widget.Pick(f.w, "React to "+cmp.Or(on.Author, model.DeletedAccount), choices, func(i int) {
		if m, isPending := pending[kinds[i]]; isPending {
			f.cancel(m)
			return
		}
		f.change("the reaction", "The reaction is pending until you submit.", func(ctx context.Context) (record.Message, record.Undo, error) {
			return f.w.Session.Record.React(ctx, on, kinds[i])
		})
	})
}

func (f feature) change(what, done string, write func(context.Context) (record.Message, record.Undo, error)) {
	var undo record.Undo
	f.w.Write(func(ctx context.Context) (err error) {
		_, undo, err = write(ctx)
		return err
	}, func() {
		f.w.Undoable(what, undo)
		f.w.Notify(done)
	})
}
