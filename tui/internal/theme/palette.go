package theme

import (
	"image/color"

	"github.com/charmbracelet/colorprofile"
	"github.com/charmbracelet/x/ansi"
)

// A shade is a colour with its stand-in among the 256. Those are chosen by eye:
// the nearest one turns both a faint green and a faint red into grey. The 256
// have no faint dark green or red at all, so there a line takes the darkest.
type shade struct {
	rgb   uint32
	index ansi.IndexedColor
}

func (s shade) in(profile colorprofile.Profile) color.Color {
	if profile == colorprofile.ANSI256 {
		return s.index
	}
	return color.RGBA{R: uint8(s.rgb >> 16), G: uint8(s.rgb >> 8), B: uint8(s.rgb), A: 0xff}
}

func shaded(pick func(onDark, onLight shade) color.Color) *Theme {
	foreground := func(onDark, onLight shade) Style { return Style{FG: pick(onDark, onLight)} }
	background := func(onDark, onLight shade) Style { return Style{BG: pick(onDark, onLight)} }
	var (
		grey   = foreground(shade{0x959ea9, 246}, shade{0x656d76, 242})
		dim    = foreground(shade{0x6a737f, 243}, shade{0x838c96, 245})
		blue   = foreground(shade{0x6cb6ff, 75}, shade{0x0860ca, 26})
		cyan   = foreground(shade{0x6fd0dc, 80}, shade{0x0b7285, 30})
		green  = foreground(shade{0x6bc46d, 114}, shade{0x1a7f37, 28})
		yellow = foreground(shade{0xe3b341, 179}, shade{0x8f6200, 136})
		orange = foreground(shade{0xf69d50, 215}, shade{0xb34700, 166})
		red    = foreground(shade{0xff7b72, 210}, shade{0xcf222e, 160})
		purple = foreground(shade{0xd2a8ff, 183}, shade{0x7a45d6, 92})
		cursor = background(shade{0x2a3140, 237}, shade{0xe2e8f0, 254})
	)
	return &Theme{
		Title: Style{Bold: true}, Muted: grey, Accent: blue, Key: blue.Strong(),
		Border: foreground(shade{0x444c56, 239}, shade{0xc2c9d1, 250}),
		Good:   green, Warn: yellow, Bad: red, Info: cyan, high: orange,

		Bar:      background(shade{0x222831, 235}, shade{0xeef1f4, 255}),
		Selected: background(shade{0x26416b, 24}, shade{0xcfe3ff, 153}),
		Current:  cursor,
		Match:    foreground(shade{0x14171c, 16}, shade{0x14171c, 16}).On(background(shade{0xe3b341, 179}, shade{0xffdf5d, 221})),

		Diff: Diff{
			Context: LineStyles{Cursor: cursor, Number: dim},
			Added: LineStyles{
				Line:   background(shade{0x152b1e, 22}, shade{0xe3fbe9, 194}),
				Cursor: background(shade{0x22422f, 23}, shade{0xc6ecd2, 151}),
				Word:   background(shade{0x1f5a30, 28}, shade{0xa6eab7, 157}),
				Gutter: background(shade{0x1a3624, 22}, shade{0xd2f5dc, 157}),
				Number: foreground(shade{0x62a86c, 114}, shade{0x35804a, 28}), Sign: green,
			},
			Deleted: LineStyles{
				Line:   background(shade{0x341b1f, 52}, shade{0xffebe9, 224}),
				Cursor: background(shade{0x4d2a30, 89}, shade{0xf6d3d1, 181}),
				Word:   background(shade{0x72282c, 88}, shade{0xffbdbb, 217}),
				Gutter: background(shade{0x402024, 52}, shade{0xffdcd9, 217}),
				Number: foreground(shade{0xc56e6b, 174}, shade{0xb53f46, 160}), Sign: red,
			},
			MovedAway: LineStyles{
				Line:   background(shade{0x271f36, 235}, shade{0xf5edff, 225}),
				Cursor: background(shade{0x3a2f50, 238}, shade{0xe2d3f7, 182}),
				Gutter: background(shade{0x312645, 53}, shade{0xecdfff, 183}),
				Number: purple, Sign: purple,
			},
			MovedHere: LineStyles{
				Line:   background(shade{0x142a33, 235}, shade{0xe2f6fa, 195}),
				Cursor: background(shade{0x213f4b, 238}, shade{0xc4e6ee, 152}),
				Gutter: background(shade{0x193540, 23}, shade{0xd0eff6, 159}),
				Number: cyan, Sign: cyan,
			},
			Header: background(shade{0x2e3642, 237}, shade{0xdde3ea, 253}),
			Absent: background(shade{0x1a1e24, 234}, shade{0xf6f8fa, 255}),
			Gap:    grey.On(background(shade{0x172233, 234}, shade{0xe9f4ff, 195})),
			Symbol: Style{Reverse: true}.On(orange),
			Marked: yellow.Strong(),
		},
		Syntax: Syntax{
			Keyword: red, Type: orange, Function: purple, Number: blue, Comment: grey, Tag: green,
			String: foreground(shade{0xa5d6ff, 153}, shade{0x0a3d85, 24}),
		},
	}
}
