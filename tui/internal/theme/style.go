package theme

import (
	"image/color"

	"github.com/charmbracelet/x/ansi"
)

// A Style is a way to draw text. The zero Style draws it as it is. Styles are
// comparable values, and far cheaper to render than Lip Gloss's.
type Style struct {
	// FG and BG are nil for the terminal's own colours.
	FG, BG color.Color

	Bold, Faint, Underline, Strike, Reverse bool
}

// Render draws text, which must be one line with no styles of its own.
func (s Style) Render(text string) string {
	if s == (Style{}) || text == "" {
		return text
	}
	return s.sequence() + text + ansi.ResetStyle
}

// On lays the style over another, which shows wherever this one says nothing.
func (s Style) On(under Style) Style {
	if under.Reverse { // a colour or a dimming would become a patch of background
		s.FG = nil
		s.Faint = false
	}
	if s.FG == nil {
		s.FG = under.FG
	}
	if s.BG == nil {
		s.BG = under.BG
	}
	s.Bold = s.Bold || under.Bold
	s.Faint = s.Faint || under.Faint
	s.Underline = s.Underline || under.Underline
	s.Strike = s.Strike || under.Strike
	s.Reverse = s.Reverse || under.Reverse
	return s
}

// Strong is the style in bold.
func (s Style) Strong() Style {
	s.Bold = true
	s.Faint = false
	return s
}

func (s Style) sequence() string {
	sgr := make(ansi.Style, 0, 4)
	if s.Bold {
		sgr = sgr.Bold()
	}
	if s.Faint {
		sgr = sgr.Faint()
	}
	if s.Underline {
		sgr = sgr.Underline(true)
	}
	if s.Strike {
		sgr = sgr.Strikethrough(true)
	}
	if s.Reverse {
		sgr = sgr.Reverse(true)
	}
	if s.FG != nil {
		sgr = sgr.ForegroundColor(s.FG)
	}
	if s.BG != nil {
		sgr = sgr.BackgroundColor(s.BG)
	}
	return sgr.String()
}
