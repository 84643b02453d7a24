package folds

import "strings"

var wordBytes = func() (is [256]bool) {
	for c := range is {
		isLetter := 'a' <= c|0x20 && c|0x20 <= 'z'
		is[c] = isLetter || isDigit(byte(c)) || c >= 0x80
	}
	is['_'] = true
	is['$'] = true
	return is
}()

func isWord(c byte) bool { return wordBytes[c] }

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

func isSpace(c byte) bool { return c == ' ' || c == '\t' }

// indentOf counts the bytes of a line's indentation.
func indentOf(text string) int {
	at := 0
	for at < len(text) && isSpace(text[at]) {
		at++
	}
	return at
}

// trimmed is a line without its indentation and its "\r".
func trimmed(text string) string { return strings.TrimSuffix(text[indentOf(text):], "\r") }

func isBlank(text string) bool { return trimmed(text) == "" }

func wordAt(text string, at int) string {
	end := at
	for end < len(text) && isWord(text[end]) {
		end++
	}
	return text[at:end]
}

func wordBefore(text string, end int) string {
	start := end
	for start > 0 && isWord(text[start-1]) {
		start--
	}
	return text[start:end]
}

// weightOf counts a line's letters and digits, as far as a byte can.
func weightOf(text string) uint8 {
	const heaviest = 255
	weight := 0
	for i := range len(text) {
		if isWord(text[i]) {
			weight++
		}
	}
	return uint8(min(weight, heaviest))
}

func setOf(words string) map[string]bool {
	set := map[string]bool{}
	for word := range strings.FieldsSeq(words) {
		set[word] = true
	}
	return set
}
