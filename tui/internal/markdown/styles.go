package markdown

import (
	"fmt"
	"image/color"
	"strconv"

	glamour "charm.land/glamour/v2/ansi"
	"github.com/charmbracelet/colorprofile"
	"github.com/charmbracelet/x/ansi"

	"github.com/gh-grippy/gh-grippy/tui/internal/theme"
)

// styles is compact, since most Markdown here sits in a card between lines of code.
func styles(th *theme.Theme) glamour.StyleConfig {
	type (
		text  = glamour.StylePrimitive
		block = glamour.StyleBlock
	)
	s := glamour.StyleConfig{
		BlockQuote:     block{StylePrimitive: primitive(th.Muted), Indent: new(uint(1)), IndentToken: new("│ ")},
		List:           glamour.StyleList{LevelIndent: 2},
		Heading:        block{StylePrimitive: text{Bold: new(true), BlockSuffix: "\n"}},
		Strikethrough:  text{CrossedOut: new(true)},
		Emph:           text{Italic: new(true)},
		Strong:         text{Bold: new(true)},
		HorizontalRule: text{Color: glamourColour(th.Border.FG), Format: "\n────────\n"},
		Item:           text{BlockPrefix: "• "},
		Enumeration:    text{BlockPrefix: ". "},
		Task:           glamour.StyleTask{Ticked: "[x] ", Unticked: "[ ] "},
		Link:           primitive(th.Muted),
		LinkText:       primitive(th.Accent),
		Image:          primitive(th.Muted),
		ImageText:      text{Format: "image: {{.text}}"},
		Code:           block{StylePrimitive: primitive(th.Info)},
		CodeBlock:      glamour.StyleCodeBlock{StyleBlock: block{Margin: new(uint(2))}},
	}
	switch {
	case th.Profile < colorprofile.ANSI:
		s.Code.Prefix = "`"
		s.Code.Suffix = "`"
	case th.Profile == colorprofile.ANSI:
	case th.Dark:
		s.CodeBlock.Theme = "github-dark"
	default:
		s.CodeBlock.Theme = "github"
	}
	return s
}

func primitive(s theme.Style) glamour.StylePrimitive {
	return glamour.StylePrimitive{Color: glamourColour(s.FG), Faint: &s.Faint}
}

// glamourColour writes a colour as Glamour reads it. One of the terminal's own keeps its number.
func glamourColour(c color.Color) *string {
	switch c := c.(type) {
	case nil:
		return nil
	case ansi.BasicColor:
		return new(strconv.Itoa(int(c)))
	case ansi.IndexedColor:
		return new(strconv.Itoa(int(c)))
	}
	r, g, b, _ := c.RGBA()
	return new(fmt.Sprintf("#%02x%02x%02x", r>>8, g>>8, b>>8))
}
