package card

import (
	"cmp"
	"context"
	"time"

	"github.com/cli/go-gh/v2/pkg/text"

	"github.com/gh-grippy/gh-grippy/internal/safetext"
	"github.com/gh-grippy/gh-grippy/lifecycle"
	"github.com/gh-grippy/gh-grippy/model"
	"github.com/gh-grippy/gh-grippy/tui/internal/cells"
	"github.com/gh-grippy/gh-grippy/tui/internal/markdown"
	"github.com/gh-grippy/gh-grippy/tui/internal/theme"
	"github.com/gh-grippy/gh-grippy/tui/internal/ui"
	"github.com/gh-grippy/gh-grippy/tui/internal/widget"
)

// maxClaimRows bounds the before and after on a card.
const maxClaimRows = 16

// localReplies draws what the user and their agents have said, and then the code
// that a claim stands on.
func localReplies(th *theme.Theme, s Subject, width int) []string {
	var rows []string
	for _, reply := range s.LocalReplies {
		var claim, local string
		if reply.Claim {
			claim = th.Warn.Render("says it is fixed")
		}
		if s.Posted() || !s.Local {
			local = th.Info.Render("not posted")
		}
		who := th.Title.Render("↳ " + safetext.Line(cmp.Or(reply.Agent, "you")))
		when := th.Muted.Render(text.RelativeTimeAgo(time.Now(), reply.CreatedAt))
		rows = append(rows, "", cells.Truncate(widget.Join("  ", who, claim, local, when), width))
		if reply.Body == "" {
			continue
		}
		for _, row := range markdown.Render(th, reply.Body, width-2) {
			rows = append(rows, "  "+row)
		}
	}
	if s.Claimed != nil {
		rows = append(append(rows, ""), beforeAndAfter(th, *s.Claimed, width)...)
	}
	return rows
}

func beforeAndAfter(th *theme.Theme, hunks []model.Hunk, width int) []string {
	if len(hunks) == 0 {
		return markdown.Paragraph(th.Warn, "", "The code around it has not changed in what is shown here.", width)
	}
	code := Hunks(th, hunks, width)
	if len(code) > maxClaimRows {
		more := text.Pluralize(len(code)-maxClaimRows, "more row")
		code = append(code[:maxClaimRows], th.Muted.Render(cells.Truncate("⋯ "+more, width)))
	}
	return append([]string{th.Muted.Render(cells.Truncate("Before and after", width))}, code...)
}

func agentHasLastWord(f model.Finding) bool {
	return len(f.LocalReplies) > 0 && f.LocalReplies[len(f.LocalReplies)-1].Agent != ""
}

// loadClaims reads, off the update loop, the before and after of each open claim.
func (d *diffCards) loadClaims() {
	var claimed []model.Finding
	for _, f := range d.w.State.Findings {
		if _, stands := lifecycle.Claim(f); stands && f.Open() && !f.Sensitive {
			claimed = append(claimed, f)
		}
	}
	if d.stopLoading != nil {
		d.stopLoading()
	}
	if len(claimed) == 0 || d.w.State.Behind {
		d.claims = nil
		return
	}
	d.stopLoading = ui.Go(d.w, func(ctx context.Context) (map[string]*[]model.Hunk, error) {
		claims := map[string]*[]model.Hunk{}
		for _, f := range claimed {
			hunks, err := d.w.Session.Record.CodeChanges(ctx, f)
			if err != nil {
				return nil, err
			}
			claims[f.ID] = &hunks
		}
		return claims, ctx.Err()
	}, func(claims map[string]*[]model.Hunk, err error) {
		if err == nil {
			d.claims = claims
			d.refresh()
		}
	})
}
