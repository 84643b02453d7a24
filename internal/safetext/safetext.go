// Package safetext keeps other people's text as text: in a terminal, in
// Markdown that we post, and on its way in from a file.
package safetext

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Line makes text safe to print on one line of a terminal. Control characters,
// line ends and tabs included, become visible symbols.
func Line(text string) string { return reveal(text, "") }

// Block is Line for text of several lines: it keeps line ends and tabs.
func Block(text string) string {
	return reveal(strings.ReplaceAll(text, "\r\n", "\n"), "\n\t")
}

// Symbol returns what to show in place of a character that a terminal would
// obey or hide, and false for a character that is safe as it is.
func Symbol(r rune) (string, bool) {
	const controlPictures, deletePicture = '␀', "␡"
	switch {
	case r >= ' ' && r < unicode.MaxASCII:
		return "", false
	case r < ' ':
		return string(controlPictures + r), true
	case r == unicode.MaxASCII:
		return deletePicture, true
	case unicode.IsControl(r), unicode.In(r, unicode.Bidi_Control, unicode.Zl, unicode.Zp, unicode.Other_Default_Ignorable_Code_Point, invisible):
		return fmt.Sprintf("<U+%04X>", r), true
	}
	return "", false
}

// invisible lists characters of no width that can disguise code. The joiners
// are left out because emoji and several scripts need them.
var invisible = &unicode.RangeTable{R16: []unicode.Range16{
	{Lo: 0x200B, Hi: 0x200B, Stride: 1},
	{Lo: 0x2060, Hi: 0x2064, Stride: 1},
	{Lo: 0xFEFF, Hi: 0xFEFF, Stride: 1},
}, R32: []unicode.Range32{
	// Tags and rare variation selectors spell whole texts that only a program sees.
	{Lo: 0xE0000, Hi: 0xE01EF, Stride: 1},
}}

func reveal(text, keep string) string {
	symbol := func(r rune) (string, bool) {
		shown, unsafe := Symbol(r)
		return shown, unsafe && !strings.ContainsRune(keep, r)
	}
	unsafe := func(r rune) bool { _, is := symbol(r); return is }
	if utf8.ValidString(text) && !strings.ContainsFunc(text, unsafe) {
		return text
	}
	var out strings.Builder
	for _, r := range text { // an invalid byte ranges as U+FFFD
		if shown, is := symbol(r); is {
			out.WriteString(shown)
		} else {
			out.WriteRune(r)
		}
	}
	return out.String()
}
