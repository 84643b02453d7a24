package review

import (
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
)

// An attributeLine is a line of .gitattributes that bears on skipping.
type attributeLine struct {
	pattern string
	// reason is why matching files are skipped or, when set is false, are not.
	reason string
	set    bool
}

func parseAttributes(text string) []attributeLine {
	var lines []attributeLine
	for line := range strings.Lines(text) {
		fields := strings.Fields(line)
		if len(fields) < 2 || strings.HasPrefix(fields[0], "#") {
			continue
		}
		for _, field := range fields[1:] {
			name, value, _ := strings.Cut(strings.ToLower(field), "=")
			attribute := strings.TrimLeft(name, "-!")
			set := attribute == name && value != "false"
			switch attribute {
			case "linguist-generated":
				lines = append(lines, attributeLine{fields[0], generated, set})
			case "linguist-vendored":
				lines = append(lines, attributeLine{fields[0], vendored, set})
			case "binary":
				lines = append(lines, attributeLine{fields[0], binary, set})
			case "diff":
				lines = append(lines, attributeLine{fields[0], binary, name == "-diff"})
			}
		}
	}
	return lines
}

// hasAttribute reports whether the attributes give a file a reason to be skipped, or
// else what the caller guessed. As in git, the nearest folder and in it the last
// line win.
func (r *Rules) hasAttribute(file, reason string, guess bool) bool {
	if r == nil {
		return guess
	}
	for _, folder := range foldersOf(file) {
		for _, line := range slices.Backward(r.attributes[folder]) {
			if line.reason == reason && line.matches(strings.TrimPrefix(file, folder+"/")) {
				return line.set
			}
		}
	}
	return guess
}

func (l attributeLine) matches(relative string) bool {
	if !strings.Contains(l.pattern, "/") {
		relative = path.Base(relative)
	}
	// Git takes braces literally, and ignores a pattern that it cannot read.
	pattern := strings.ReplaceAll(strings.ReplaceAll(l.pattern, "{", `\{`), "}", `\}`)
	matches, _ := doublestar.Match(strings.TrimPrefix(pattern, "/"), relative)
	return matches
}
