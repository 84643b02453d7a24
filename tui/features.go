package tui

import (
	"context"

	"github.com/gh-grippy/gh-grippy/tui/internal/ask"
	"github.com/gh-grippy/gh-grippy/tui/internal/browse"
	"github.com/gh-grippy/gh-grippy/tui/internal/card"
	"github.com/gh-grippy/gh-grippy/tui/internal/dispatch"
	"github.com/gh-grippy/gh-grippy/tui/internal/editor"
	"github.com/gh-grippy/gh-grippy/tui/internal/feedback"
	"github.com/gh-grippy/gh-grippy/tui/internal/findings"
	"github.com/gh-grippy/gh-grippy/tui/internal/general"
	"github.com/gh-grippy/gh-grippy/tui/internal/inbox"
	"github.com/gh-grippy/gh-grippy/tui/internal/keys"
	"github.com/gh-grippy/gh-grippy/tui/internal/live"
	"github.com/gh-grippy/gh-grippy/tui/internal/merge"
	"github.com/gh-grippy/gh-grippy/tui/internal/modelrun"
	"github.com/gh-grippy/gh-grippy/tui/internal/outside"
	"github.com/gh-grippy/gh-grippy/tui/internal/plan"
	"github.com/gh-grippy/gh-grippy/tui/internal/pullrequest"
	"github.com/gh-grippy/gh-grippy/tui/internal/reading"
	"github.com/gh-grippy/gh-grippy/tui/internal/setup"
	"github.com/gh-grippy/gh-grippy/tui/internal/submit"
	"github.com/gh-grippy/gh-grippy/tui/internal/talk"
	"github.com/gh-grippy/gh-grippy/tui/internal/threads"
	"github.com/gh-grippy/gh-grippy/tui/internal/tour"
	"github.com/gh-grippy/gh-grippy/tui/internal/triage"
	"github.com/gh-grippy/gh-grippy/tui/internal/ui"
	"github.com/gh-grippy/gh-grippy/tui/internal/verbs"
	"github.com/gh-grippy/gh-grippy/tui/internal/voice"
)

// reviewFeatures makes up the screen of a review. Their order is that of the
// footer, help and the key reference.
func reviewFeatures(w *ui.Workbench) []ui.Feature {
	w.Reader = reading.New(w)
	return []ui.Feature{
		w.Reader,
		triage.New(w),
		card.New(w),
		threads.New(w),
		talk.New(w),
		submit.New(w),
		browse.New(w),
		findings.New(w),
		editor.New(w),
		live.New(w),
		plan.New(w),
		pullrequest.New(w),
		merge.New(w),
		feedback.New(w),
		modelrun.New(w),
		setup.New(w),
		ask.New(w),
		verbs.New(w),
		voice.New(w),
		dispatch.New(w),
		tour.New(w),
		outside.New(w),
		general.New(w),
	}
}

func inboxFeatures(w *ui.Workbench) []ui.Feature {
	return []ui.Feature{inbox.New(w), general.New(w)}
}

// allBindings lists the actions of both screens, with their default keys.
func allBindings() []keys.Binding {
	w := ui.New(context.Background(), nil, nil, nil)
	return w.Install(append(reviewFeatures(w), inbox.New(w))...)
}
