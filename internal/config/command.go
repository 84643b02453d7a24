package config

import (
	"strings"
	"unicode"

	"github.com/google/shlex"
)

// SplitCommand splits a command line at spaces and quotes, as a shell would,
// but keeps the backslashes of a Windows path: those before what needs no
// escape, and the two with which \\server\share begins.
func SplitCommand(line string) (Command, error) {
	var escaped strings.Builder
	var quote rune
	text := []rune(line + " ")
	for i := 0; i < len(text)-1; i++ {
		c := text[i]
		switch {
		case c == quote:
			quote = 0
		case quote == 0 && (c == '\'' || c == '"'):
			quote = c
		case c != '\\' || quote == '\'':
		case beginsName(text[i+1]):
			escaped.WriteRune(c)
		case beginsShare(text, i):
			escaped.WriteRune(c)
		default: // it escapes what follows
			escaped.WriteRune(c)
			i++
			c = text[i]
		}
		escaped.WriteRune(c)
	}
	return shlex.Split(escaped.String())
}

func beginsName(c rune) bool {
	return unicode.IsLetter(c) || unicode.IsDigit(c) || strings.ContainsRune("._@%", c)
}

func beginsShare(text []rune, at int) bool {
	beginsWord := at == 0 || strings.ContainsRune(` "`, text[at-1])
	return beginsWord && text[at+1] == '\\' && beginsName(text[at+2])
}
