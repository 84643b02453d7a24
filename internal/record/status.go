package record

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/gh-grippy/gh-grippy/internal/store"
	"github.com/gh-grippy/gh-grippy/lifecycle"
	"github.com/gh-grippy/gh-grippy/model"
)

// ParseStatus reads a status in any letter case. "fixed" is addressed.
func ParseStatus(text string) (model.Status, error) {
	status := model.Status(strings.ToLower(strings.TrimSpace(text)))
	if status == "fixed" {
		return model.Addressed, nil
	}
	if !slices.Contains(model.Statuses(), status) {
		return "", fmt.Errorf("%q is not a status; use addressed, persists, disputed, obsolete, unverified or new", text)
	}
	return status, nil
}

// Mark sets findings' status on the user's own word, which stands until their
// code changes. An agent has MarkOrClaim.
func (r *Record) Mark(ctx context.Context, status model.Status, ids ...string) (Undo, error) {
	before := map[string]model.Tracking{}
	change := func(ctx context.Context, each func(*model.Finding)) error {
		return r.withLedger(ctx, (*store.Tx).Findings, func(l *ledger) error {
			for _, id := range ids {
				f, ok := l.find(id)
				if !ok {
					return r.NoSuchFinding(id)
				}
				f.TouchedAt = time.Now().UTC()
				each(f)
			}
			return nil
		})
	}
	err := change(ctx, func(f *model.Finding) {
		if _, repeated := before[f.ID]; !repeated {
			before[f.ID] = f.Tracking
		}
		*f = lifecycle.Mark(*f, status)
	})
	return func(ctx context.Context) error {
		return change(ctx, func(f *model.Finding) {
			was := before[f.ID]
			f.Marked = was.Marked
			f.Checked = was.Checked
			f.Verified = was.Verified
			f.Cited = was.Cited
		})
	}, err
}

// CountStatuses sums findings up, as in "2 new, 1 addressed". Rejected ones do not count.
func CountStatuses(findings []model.Finding) string {
	counts := map[model.Status]int{}
	for _, f := range findings {
		if f.Decision != model.Rejected {
			counts[f.Status]++
		}
	}
	var parts []string
	for _, status := range model.Statuses() {
		if counts[status] > 0 {
			parts = append(parts, fmt.Sprintf("%d %s", counts[status], status))
		}
	}
	if len(parts) == 0 {
		return "no findings"
	}
	return strings.Join(parts, ", ")
}
