package card

import (
	"context"

	"github.com/gh-grippy/gh-grippy/internal/submission"
	"github.com/gh-grippy/gh-grippy/tui/internal/ui"
)

// MarkRead takes the answers that a pane has drawn to their end as read, and
// empties the list. Call it on ui.Handled: a key shows that someone was there.
func MarkRead(w *ui.Workbench, drawn *[]submission.Answer) {
	answers := *drawn
	*drawn = nil
	if len(answers) > 0 {
		w.Write(func(ctx context.Context) error { return w.Session.Outbox.ReadAnswers(ctx, answers) }, nil)
	}
}
