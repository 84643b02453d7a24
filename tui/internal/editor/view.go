package editor

import (
	"strings"

	tea "charm.land/bubbletea/v2"

	"github.com/gh-grippy/gh-grippy/model"
	"github.com/gh-grippy/gh-grippy/tui/internal/card"
	"github.com/gh-grippy/gh-grippy/tui/internal/ui"
	"github.com/gh-grippy/gh-grippy/tui/internal/widget"
)

// leastBodyRows makes the editor look like room to write in.
const leastBodyRows = 3

func (f *form) view(width, height int) []string {
	f.label()
	if f.preview != nil {
		return f.preview.view(f, width, height)
	}
	th := f.w.Theme
	draw := func(a *area, least, most int) []string { return a.view(width, least, most, a == f.focus) }
	var above, below []string
	if f.title != nil {
		above = append(draw(f.title, 1, 1), widget.Rule(th.Border, "╌", "", "", width))
	}
	if f.draft.Suggestion != nil {
		heading := th.Muted.Render("Suggested change")
		if f.focus == f.code {
			heading = th.Accent.Render("Suggested change")
		}
		below = append([]string{widget.Rule(th.Border, "╌", heading, "", width)}, draw(f.code, 1, (height-len(above))/2)...)
	}
	below = append(f.mentionRows(width), below...)
	room := height - len(above) - len(below)
	if room < 1 { // a very small window shows the field in hand alone
		return draw(f.focus, 1, height)
	}
	return append(append(above, draw(f.body, leastBodyRows, room)...), below...)
}

func (f *form) label() {
	switch d := f.draft; d.Kind {
	case model.DraftComment:
		f.pane.Title = "Comment on " + card.Where(d.Anchor)
	case model.DraftEdit:
		f.pane.Title = "Edit the finding on " + card.Where(d.Anchor)
		if edited := f.w.Finding(d.FindingID); edited != nil && card.ByPerson(*edited) {
			f.pane.Title = "Edit the comment on " + card.Where(d.Anchor)
		}
	case model.DraftGeneral:
		f.pane.Title = "Comment on the pull request"
	case model.DraftReply:
		f.pane.Title = "Reply on the thread"
		if d.Local {
			f.pane.Title = "Reply to your agent"
		}
	default:
		f.pane.Title = "The review's body"
	}
	var verb, mode string
	if f.draft.Verb != "" {
		verb = "#" + f.draft.Verb
	}
	if f.preview != nil {
		mode = "preview"
	}
	f.pane.Note = widget.Join("  ", mode, verb, strings.ToUpper(string(f.draft.Severity)))
}

// A preview shows the draft as its card will.
type preview struct {
	pager widget.Pager
	cache card.Cache
}

func (f *form) togglePreview() {
	if f.preview == nil {
		f.preview = &preview{}
	} else {
		f.preview = nil
	}
}

func (p *preview) view(f *form, width, height int) []string {
	rows := p.cache.Draft(f.w, f.draft, width)
	if len(rows) == 0 {
		return []string{f.w.Theme.Muted.Render("Nothing to preview.")}
	}
	return p.pager.View(rows, height)
}

// scroll reports whether the input was for the preview. Any other goes back to typing.
func (p *preview) scroll(msg tea.Msg) bool {
	if key, ok := msg.(tea.KeyPressMsg); ok {
		moves := map[string]ui.Move{"up": {Rows: -1}, "down": {Rows: 1}, "pgup": {Pages: -1}, "pgdown": {Pages: 1}}
		if move, ok := moves[key.String()]; ok {
			msg = move
		}
	}
	_, moved := msg.(ui.Move)
	p.pager.Input(msg)
	return moved
}
