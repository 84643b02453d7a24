package safetext

import "unicode/utf8"

// Prefix keeps the whole characters among the first n bytes of a text.
func Prefix(text string, n int) string {
	if len(text) <= n {
		return text
	}
	for n > 0 && !utf8.RuneStart(text[n]) {
		n--
	}
	return text[:n]
}

// Shorten is Prefix, with an ellipsis added if anything was cut off.
func Shorten(text string, n int) string {
	if len(text) <= n {
		return text
	}
	return Prefix(text, n) + "…"
}
