package theme

import (
	"image/color"
	"math"
	"testing"

	"github.com/charmbracelet/colorprofile"
)

// contrast is the ratio that WCAG defines, from 1 to 21.
func contrast(a, b color.Color) float64 {
	luminance := func(c color.Color) float64 {
		linear := func(channel uint32) float64 { return math.Pow((float64(channel)/0xffff+0.055)/1.055, 2.4) }
		r, g, b, _ := c.RGBA()
		return 0.2126*linear(r) + 0.7152*linear(g) + 0.0722*linear(b) + 0.05
	}
	return max(luminance(a), luminance(b)) / min(luminance(a), luminance(b))
}

func TestCodeIsLegibleOnEveryKindOfLine(t *testing.T) {
	for _, dark := range []bool{true, false} {
		th := New(dark, colorprofile.TrueColor)
		s := th.Syntax
		for _, line := range []LineStyles{th.Diff.Context, th.Diff.Added, th.Diff.Deleted} {
			for _, background := range []Style{line.Line, line.Cursor, line.Word} {
				for _, foreground := range []Style{s.Keyword, s.Type, s.Function, s.String, s.Number, s.Comment, s.Tag} {
					if background.BG != nil && contrast(foreground.FG, background.BG) < 3 {
						t.Errorf("dark %v: %v on %v has a contrast of %.1f", dark, foreground.FG, background.BG, contrast(foreground.FG, background.BG))
					}
				}
			}
		}
	}
}

func TestAChangedWordIsLegibleIn256DarkColours(t *testing.T) {
	th := New(true, colorprofile.ANSI256)
	for _, word := range []Style{th.Diff.Added.Word, th.Diff.Deleted.Word} {
		if word.FG == nil || contrast(word.FG, word.BG) < 4.5 {
			t.Errorf("%v on %v is hard to read", word.FG, word.BG)
		}
	}
}

func TestEachTerminalIsSentOnlyWhatItKnows(t *testing.T) {
	for profile, want := range map[colorprofile.Profile]string{
		colorprofile.TrueColor: "\x1b[38;2;107;196;109mok\x1b[m",
		colorprofile.ANSI256:   "\x1b[38;5;114mok\x1b[m",
		colorprofile.ANSI:      "\x1b[32mok\x1b[m",
		colorprofile.ASCII:     "ok",
	} {
		th := New(true, profile)
		if got := th.Good.Render("ok"); got != want {
			t.Errorf("%v: got %q, want %q", profile, got, want)
		}
		for _, style := range []Style{th.Selected, th.Current, th.Match, th.Diff.Added.Word, th.Diff.Symbol} {
			if style == (Style{}) {
				t.Errorf("%v: a selection, a match or a changed word would not show", profile)
			}
		}
	}
}

func TestAddedAndDeletedLinesShareNoBackground(t *testing.T) {
	for _, profile := range []colorprofile.Profile{colorprofile.TrueColor, colorprofile.ANSI256} {
		for _, dark := range []bool{true, false} {
			d := New(dark, profile).Diff
			seen := map[color.Color]bool{}
			for _, style := range []Style{d.Context.Cursor, d.Added.Line, d.Added.Cursor, d.Added.Word, d.Deleted.Line, d.Deleted.Cursor, d.Deleted.Word} {
				if seen[style.BG] {
					t.Errorf("%v, dark %v: %v is used twice", profile, dark, style.BG)
				}
				seen[style.BG] = true
			}
		}
	}
}
