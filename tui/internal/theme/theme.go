// Package theme names the workbench's styles, for dark and light terminals with
// true colour, 256 colours, 16 or none.
//
// Colour only repeats what a word or a sign already says. Where a terminal has
// no shade for a background, bold, underline or reverse video stands in.
package theme

import (
	"image/color"

	"github.com/charmbracelet/colorprofile"
	"github.com/charmbracelet/x/ansi"

	"github.com/gh-grippy/gh-grippy/model"
)

// A Theme is every style that the workbench draws with.
type Theme struct {
	Dark    bool
	Profile colorprofile.Profile

	Title  Style // a heading
	Muted  Style // secondary text
	Border Style // rules and frames
	Accent Style // the focus, links
	Key    Style // a key's name in a hint

	Good, Warn, Bad, Info Style

	Bar      Style // the background of a header or a footer
	Selected Style // the chosen row of a list that has the focus
	Current  Style // the chosen row of a list that has not
	Match    Style // text that a search found

	Diff   Diff
	Syntax Syntax

	high Style
}

// Diff holds the styles of a diff's lines.
type Diff struct {
	Context, Added, Deleted LineStyles
	// MovedAway and MovedHere are the two ends of moved code.
	MovedAway, MovedHere LineStyles

	Header Style // the background of a file's name
	Absent Style // the half of a split row that has no line
	Gap    Style // a row that stands for lines that are not shown
	Symbol Style // what stands for a control character
	Marked Style // the numbers of lines that a finding is about
}

// LineStyles draws one kind of line.
type LineStyles struct {
	Line   Style // under the whole line
	Cursor Style // the same, under the cursor or in a selection
	Word   Style // the words that changed
	Gutter Style // under the numbers and the sign
	Number Style
	Sign   Style
}

// Syntax holds the styles of code. All are plain where a line's colour must
// say whether it was added or deleted.
type Syntax struct {
	Keyword, Type, Function, String, Number, Comment, Tag Style
}

const white ansi.IndexedColor = 231

// New returns the theme for a terminal.
func New(dark bool, profile colorprofile.Profile) *Theme {
	pick := func(onDark, onLight shade) color.Color {
		if dark {
			return onDark.in(profile)
		}
		return onLight.in(profile)
	}
	var t *Theme
	switch profile {
	case colorprofile.TrueColor, colorprofile.ANSI256:
		t = shaded(pick)
	case colorprofile.ANSI:
		t = basic()
	default:
		t = monochrome()
	}
	if dark && profile == colorprofile.ANSI256 { // no syntax colour reads well on their bright green and red
		t.Diff.Added.Word.FG = white
		t.Diff.Deleted.Word.FG = white
	}
	t.Dark = dark
	t.Profile = profile
	return t
}

// Severity is the style of a severity's name.
func (t *Theme) Severity(s model.Severity) Style {
	switch s {
	case model.Critical:
		return t.Bad.Strong()
	case model.High:
		return t.high
	case model.Medium:
		return t.Warn
	case model.Low:
		return t.Info
	}
	return t.Muted
}

func monochrome() *Theme {
	bold := Style{Bold: true}
	faint := Style{Faint: true}
	reverse := Style{Reverse: true}
	changed := LineStyles{Word: Style{Underline: true}, Sign: bold, Cursor: bold}
	return &Theme{
		Title: bold, Muted: faint, Border: faint, Accent: bold, Key: bold, Bad: bold,
		Selected: reverse, Current: bold, Match: reverse,
		Diff: Diff{
			Context: LineStyles{Number: faint, Cursor: bold}, Added: changed, Deleted: changed, MovedAway: changed, MovedHere: changed,
			Gap: faint, Symbol: reverse, Marked: Style{Bold: true, Underline: true},
		},
	}
}

// basic keeps to the terminal's own palette, which suits its background.
func basic() *Theme {
	t := monochrome()
	t.Accent = Style{FG: ansi.Cyan}
	t.Key = Style{FG: ansi.Cyan, Bold: true}
	t.Good = Style{FG: ansi.Green}
	t.Warn = Style{FG: ansi.Yellow}
	t.Bad = Style{FG: ansi.Red}
	t.Info = Style{FG: ansi.Cyan}
	t.high = t.Bad
	t.Match = Style{FG: ansi.Black, BG: ansi.Yellow}
	changed := func(foreground Style) LineStyles {
		return LineStyles{Line: foreground, Cursor: foreground.Strong(), Word: Style{Reverse: true}, Number: foreground, Sign: foreground.Strong()}
	}
	t.Diff.Added = changed(t.Good)
	t.Diff.Deleted = changed(t.Bad)
	t.Diff.MovedAway = changed(Style{FG: ansi.Magenta})
	t.Diff.MovedHere = changed(t.Info)
	t.Diff.Gap = t.Info
	t.Diff.Marked = t.Warn.Strong()
	return t
}
