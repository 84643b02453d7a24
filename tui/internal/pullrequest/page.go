package pullrequest

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/cli/go-gh/v2/pkg/text"

	"github.com/gh-grippy/gh-grippy/internal/post"
	"github.com/gh-grippy/gh-grippy/internal/record"
	"github.com/gh-grippy/gh-grippy/internal/safetext"
	"github.com/gh-grippy/gh-grippy/model"
	"github.com/gh-grippy/gh-grippy/tui/internal/card"
	"github.com/gh-grippy/gh-grippy/tui/internal/cells"
	"github.com/gh-grippy/gh-grippy/tui/internal/markdown"
	"github.com/gh-grippy/gh-grippy/tui/internal/theme"
	"github.com/gh-grippy/gh-grippy/tui/internal/widget"
)

const (
	tabCount    = 4
	commentsTab = 3
	indent      = "  "
	// proseWidth keeps lines of text short enough to read on a wide screen.
	proseWidth = 110
)

// A page draws a pull request at one width.
type page struct {
	model.PullRequest
	state    record.State
	th       *theme.Theme
	width    int
	markdown map[string][]string
}

type tab struct {
	label string
	style theme.Style
	rows  func() []string
}

// caption marks the current tab in a way that needs no colour.
func (t tab) caption(current bool) string {
	if current {
		return "[" + t.label + "]"
	}
	return " " + t.label + " "
}

func (p page) tabs() [tabCount]tab {
	return [...]tab{
		{"Description", p.th.Muted, p.description},
		p.checksTab(),
		{fmt.Sprint("Commits ", len(p.Commits)), p.th.Muted, p.commits},
		{fmt.Sprint("Comments ", len(p.remarks())), p.th.Muted, p.comments},
	}
}

func (p page) description() []string {
	state := strings.ToLower(p.State)
	if p.Draft && p.Open() {
		state = "draft"
	}
	from := p.HeadBranch
	if p.HeadRepository == nil {
		from += " (fork deleted)"
	} else if !p.HeadRepository.Is(p.Ref.Repository) {
		from = p.HeadRepository.Owner + ":" + from
	}
	facts := fmt.Sprintf("%s · %s · %s → %s · %s", state, login(p.Author), from, p.BaseBranch, text.Pluralize(p.ChangedFiles, "file"))
	if p.Additions+p.Deletions > 0 { // not every host counts lines
		facts += fmt.Sprintf(" +%d −%d", p.Additions, p.Deletions)
	}
	rows := slices.Concat(p.plain(p.th.Title, "", p.Title), p.plain(p.th.Muted, "", facts), p.plain(p.th.Accent, "", p.URL), []string{""}, p.standing())
	if strings.TrimSpace(p.Body) == "" {
		return append(rows, p.th.Muted.Render("There is no description."))
	}
	return append(rows, p.prose(p.Body)...)
}

func (p page) commits() []string {
	var rows []string
	for _, c := range p.Commits {
		left := p.th.Accent.Render(fmt.Sprintf("%.7s ", c.ID)) + safetext.Line(c.Subject)
		author := " " + safetext.Line(c.Author)
		right := cells.FirstToFit(max(p.width-cells.Width(left)-1, p.width/3), author+", "+ago(c.Date), author)
		rows = append(rows, cells.Spread(left, p.th.Muted.Render(right), p.width))
		if c.Body != "" {
			rows = append(rows, p.plain(p.th.Muted, cells.Spaces(8), c.Body)...)
		}
	}
	return rows
}

// remarks are the general comments, and the reviews that say something
// themselves, oldest first.
func (p page) remarks() []model.Review {
	remarks := slices.DeleteFunc(slices.Clone(p.Reviews), func(r model.Review) bool {
		return r.Pending || (r.State == "COMMENTED" && post.Visible(r.Body) == "")
	})
	for _, c := range p.Comments {
		remarks = append(remarks, model.Review{Comment: c, SubmittedAt: c.CreatedAt})
	}
	slices.SortStableFunc(remarks, func(a, b model.Review) int { return a.SubmittedAt.Compare(b.SubmittedAt) })
	return remarks
}

func (p page) comments() []string {
	var rows []string
	for _, r := range p.remarks() {
		did := map[string]string{
			"":                  p.th.Muted.Render("commented"),
			"APPROVED":          p.th.Good.Render("approved"),
			"CHANGES_REQUESTED": p.th.Bad.Render("requested changes"),
			"DISMISSED":         p.th.Muted.Render("reviewed (dismissed)"),
		}[r.State]
		heading := p.th.Title.Render(login(r.Author)) + " " + cmp.Or(did, p.th.Muted.Render("reviewed")) + p.th.Muted.Render(" "+ago(r.SubmittedAt))
		rows = append(rows, cells.Truncate(widget.Join("  ", heading, card.Reactions(p.state, r.ID)), p.width))
		if body := post.Visible(r.Body); body != "" {
			rows = append(rows, p.prose(body)...)
		}
		rows = append(rows, "")
	}
	for _, m := range p.state.Messages {
		if m.Reaction == "" {
			rows = slices.Concat(rows, []string{p.th.Title.Render("you") + " " + p.th.Good.Render("✓ pending")}, p.prose(m.Body), []string{""})
		}
	}
	if rows == nil {
		return []string{p.th.Muted.Render("There are no general comments. Those on code are in the diff.")}
	}
	return rows
}

func (p page) prose(body string) []string {
	if _, drawn := p.markdown[body]; !drawn {
		p.markdown[body] = markdown.Render(p.th, body, min(p.width, proseWidth))
	}
	return p.markdown[body]
}

// plain wraps text that is not Markdown, after a margin.
func (p page) plain(style theme.Style, margin, body string) []string {
	return markdown.Paragraph(style, margin, body, p.width)
}

func login(name string) string { return safetext.Line(cmp.Or(name, model.DeletedAccount)) }

func ago(t time.Time) string { return text.RelativeTimeAgo(time.Now(), t) }
