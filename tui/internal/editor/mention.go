package editor

import (
	"regexp"
	"strings"
	"sync"

	tea "charm.land/bubbletea/v2"

	"github.com/gh-grippy/gh-grippy/internal/safetext"
	"github.com/gh-grippy/gh-grippy/tui/internal/cells"
	"github.com/gh-grippy/gh-grippy/tui/internal/widget"
)

// mentionStart matches a name that is being typed, and not an e-mail address.
var mentionStart = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?:^|[\s(,])@([\w.-]*)$`) })

// mentions lists the participants whose names begin with what is typed after an @.
func (f *form) mentions() (typed string, logins []string) {
	if f.focus != f.body || f.w.State.PullRequest == nil || !strings.Contains(f.body.text, "@") {
		return "", nil
	}
	match := mentionStart().FindStringSubmatch(f.body.beforeCursor())
	if match == nil {
		return "", nil
	}
	typed = match[1]
	for _, login := range f.w.State.Reading().Participants() {
		if strings.HasPrefix(strings.ToLower(login), strings.ToLower(typed)) {
			logins = append(logins, login)
		}
	}
	return typed, logins
}

// completeMention takes the first of the mentions, and reports whether there was one.
func (f *form) completeMention() bool {
	typed, logins := f.mentions()
	if len(logins) == 0 {
		return false
	}
	for range typed {
		f.body.update(tea.KeyPressMsg{Code: tea.KeyBackspace})
	}
	f.input(tea.PasteMsg{Content: logins[0] + " "})
	return true
}

func (f *form) mentionRows(width int) []string {
	_, logins := f.mentions()
	if len(logins) == 0 {
		return nil
	}
	th := f.w.Theme
	row := widget.Hint(th, f.w.Keys.Key("editor-next-field"), "@"+safetext.Line(logins[0]))
	for _, login := range logins[1:] {
		row += th.Muted.Render("  @" + safetext.Line(login))
	}
	return []string{cells.Truncate(row, width)}
}
