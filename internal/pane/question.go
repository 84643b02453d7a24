package pane

import (
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"
)

// These patterns are the first guard. A dialog that they miss is still not
// answered unless it shows what is pasted into it.
var (
	// dialogHint is how a dialog's last rows name its keys.
	dialogHint = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?i)\b(?:enter|return) +(?:to +)?(?:confirm|select|continue|accept|approve|submit)|` +
			`\besc(?:ape)? +(?:to +)?(?:cancel|dismiss|reject)\b|\bpress (?:any key|enter|return)|\ballow (?:once|always)\b`)
	})
	// choices ends a row that waits for yes or no.
	choices = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?i)(?:\by(?:es)? ?[/,|] ?no?\b|\(y\)es)[^.]{0,80}$`)
	})
	// openQuestion ends the row on which a program that reads lines waits for an answer.
	openQuestion = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`[?:\])] *$`) })
)

// hintRows is how far from a screen's end a dialog's hint can be.
const hintRows = 3

// A screen is what a pane shows.
type screen struct {
	text string
	// typed is the cursor's row, if the cursor is past its start.
	typed string
}

// question returns the row that shows a program to be waiting for an answer.
func (s screen) question(readsLines bool) string {
	rows := s.rows()
	if len(rows) == 0 {
		return ""
	}
	last := strings.TrimSpace(rows[len(rows)-1])
	asksOnLastRow := choices().MatchString(last) || (readsLines && strings.HasSuffix(last, "?"))
	switch {
	case asksOnLastRow:
		return last
	case readsLines && openQuestion().MatchString(s.typed):
		return strings.TrimSpace(s.typed)
	}
	return s.dialog("")
}

// dialog returns the row with a dialog's hint, unless that is a part of pasted.
func (s screen) dialog(pasted string) string {
	rows := s.rows()
	for _, row := range rows[max(0, len(rows)-hintRows):] {
		if dialogHint().MatchString(row) && !strings.Contains(letters(pasted), letters(row)) {
			return strings.Join(strings.Fields(row), " ")
		}
	}
	return ""
}

// rows leaves out those that are blank or only a frame.
func (s screen) rows() []string {
	return slices.DeleteFunc(strings.Split(s.text, "\n"), func(row string) bool { return letters(row) == "" })
}

// letters is what remains of text however it is wrapped, indented or framed.
func letters(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return r
		}
		return -1
	}, text)
}
