package lookups

import "strings"

// Tokens estimates the length of text for a model. It errs high, since code,
// and above all its digits, takes more tokens than prose does.
func Tokens(text string) int {
	twelfths := 0
	for i := range len(text) {
		twelfths += weight(text[i])
	}
	return (twelfths + 11) / 12
}

// weight is a byte's share of a token, in twelfths.
func weight(c byte) int {
	switch {
	case c == ' ', c >= 'a' && c <= 'z', c >= 'A' && c <= 'Z':
		return 3
	case c >= '0' && c <= '9', c == '\n':
		return 12
	}
	return 8
}

// Clip shortens text to a number of tokens, and shows that it did. It cuts
// between words, because half a secret would get past the masking.
func Clip(text string, limit int) string {
	twelfths := 0
	for i := range len(text) {
		twelfths += weight(text[i])
		if twelfths > limit*12 {
			return text[:max(0, strings.LastIndexAny(text[:i], " \t\n"))] + " …"
		}
	}
	return text
}
