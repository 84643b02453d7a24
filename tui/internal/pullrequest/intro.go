package pullrequest

import (
	"context"
	"slices"
	"strings"

	"github.com/gh-grippy/gh-grippy/internal/app"
	"github.com/gh-grippy/gh-grippy/internal/safetext"
	"github.com/gh-grippy/gh-grippy/internal/standing"
	"github.com/gh-grippy/gh-grippy/model"
	"github.com/gh-grippy/gh-grippy/tui/internal/cells"
	"github.com/gh-grippy/gh-grippy/tui/internal/markdown"
	"github.com/gh-grippy/gh-grippy/tui/internal/theme"
	"github.com/gh-grippy/gh-grippy/tui/internal/widget"
)

const (
	openingRows = 2
	// leastRoom is the height below which the code needs every row.
	leastRoom = 15
)

// An intro is the card above the diff on a first open. Its height is settled in
// the first frame, so that what arrives later shifts no code.
type intro struct {
	pr      model.PullRequest
	opening string
	// news is the last row, which is too slow to work out for every frame.
	news []standing.Line
}

// introduce reads on the update loop, since the first frame depends on it.
func (f *feature) introduce() {
	s := f.w.Session
	if s.Target().Kind != app.PullRequest {
		return
	}
	pr, err := standing.Unintroduced(context.Background(), s)
	if err != nil || pr.ID == "" {
		return // loading the review reports a store that cannot be read
	}
	f.intro = &intro{pr: pr, opening: opening(pr.Body), news: standing.MergeLines(pr)}
	f.w.Intro = f.drawIntro
}

func (f *feature) closeIntro() {
	f.intro = nil
	f.w.Intro = nil
}

func (f *feature) drawIntro(width, height int) []string {
	if height < leastRoom {
		return nil
	}
	th := f.w.Theme
	room := width - 2
	var rows []string
	if f.intro.opening != "" {
		rows = markdown.Paragraph(theme.Style{}, "", f.intro.opening, room)
	}
	if len(rows) > openingRows {
		rows = append(rows[:openingRows-1], cells.Truncate(rows[openingRows-1]+" "+rows[openingRows]+cells.Ellipsis, room))
	}
	rows = append(rows, cells.Truncate(f.intro.newsRow(th), room))
	for i, row := range rows {
		rows[i] = cells.Fit(" "+row, width)
	}
	hints := widget.Hint(th, f.w.Keys.Key("pull-request"), "shows it all") + "  " + widget.Hint(th, f.w.Keys.Key("close-intro"), "hide")
	if pr := f.w.State.PullRequest; pr != nil && len(standing.Of(*pr).Stack.Entries) > 1 {
		hints = widget.Hint(th, f.w.Keys.Key("stack-up")+" "+f.w.Keys.Key("stack-down"), "stack") + "  " + hints
	}
	by := th.Muted.Render(login(f.intro.pr.Author) + " → " + safetext.Line(f.intro.pr.BaseBranch))
	return append(rows, widget.Rule(th.Border, "─", by, hints, width))
}

func (i *intro) newsRow(th *theme.Theme) string {
	if len(i.news) == 0 {
		return th.Muted.Render("Where it stands is not known yet.")
	}
	var parts []string
	for _, line := range i.news {
		mark, style := widget.CheckMark(th, line.State)
		parts = append(parts, style.Render(mark)+" "+safetext.Line(line.Text))
	}
	return strings.Join(parts, "  ")
}

// opening is the start of a description as one line, without a template's headings
// and hidden comments. It is plain, since Markdown is too slow for the first frame.
func opening(body string) string {
	const enough = 600
	var words []string
	for line := range strings.Lines(withoutComments(body)) {
		fields := strings.Fields(line)
		if len(fields) == 0 {
			continue
		}
		isHeading := strings.Trim(fields[0], "#") == ""
		isMarkup := slices.ContainsFunc([]string{"<", "![", "```", "---"}, func(start string) bool { return strings.HasPrefix(fields[0], start) })
		if !isHeading && !isMarkup {
			words = append(words, fields...)
		}
		if len(words) > enough {
			break
		}
	}
	return safetext.Line(safetext.Prefix(strings.NewReplacer("**", "", "`", "").Replace(strings.Join(words, " ")), enough))
}

func withoutComments(body string) string {
	var kept strings.Builder
	for body != "" {
		before, rest, _ := strings.Cut(body, "<!--")
		kept.WriteString(before)
		_, body, _ = strings.Cut(rest, "-->")
	}
	return kept.String()
}
