package post

import (
	"slices"
	"strings"
)

// WaiverReason reads a reply that begins with "/grippy waive". The reason may be empty.
func WaiverReason(body string) (reason string, isWaiver bool) {
	words := strings.Fields(Visible(body))
	if len(words) < 2 || !strings.EqualFold(words[0], "/grippy") || !strings.EqualFold(strings.TrimSuffix(words[1], ":"), "waive") {
		return "", false
	}
	return strings.Join(words[2:], " "), true
}

// Suggestions gives the code of each suggestion block in anyone's comment, in
// the form of model.Wording.Suggestion. Span is as for SplitSuggestions.
func Suggestions(body string, span int) []string {
	var found []string
	for _, part := range SplitSuggestions(body, span) {
		if part.Suggests {
			found = append(found, part.Text)
		}
	}
	return found
}

// A Part is a stretch of a comment: Markdown, or the code that a block suggests.
type Part struct {
	Text     string
	Suggests bool
}

// SplitSuggestions cuts a comment on span lines at its suggestion blocks. A block
// inside another, left open, or with offsets that name other lines, is none.
func SplitSuggestions(body string, span int) []Part {
	if !strings.Contains(body, "```") && !strings.Contains(body, "~~~") {
		return []Part{{Text: body}}
	}
	var parts []Part
	var code []string
	var fence, info string
	var indent, opened, proseFrom int
	lines := strings.Split(strings.ReplaceAll(body, "\r\n", "\n"), "\n")
	for i, line := range lines {
		marks, rest, spaces := cutFence(line)
		switch {
		case fence == "":
			fence = marks
			info = rest
			indent = spaces
			opened = i
			code = nil
		case !strings.HasPrefix(marks, fence) || rest != "":
			code = append(code, line[min(indent, spaces):])
		default:
			if strings.EqualFold(info, "suggestion") || info == suggestionWithOffsets(span-1) {
				parts = append(parts, Part{Text: strings.Join(lines[proseFrom:opened], "\n")}, Part{joinCode(code), true})
				proseFrom = i + 1
			}
			fence = ""
		}
	}
	return append(parts, Part{Text: strings.Join(lines[proseFrom:], "\n")})
}

// cutFence gives the marks with which a line opens or closes a block, if it does,
// what follows them, and the line's indentation.
func cutFence(line string) (marks, rest string, spaces int) {
	text := strings.TrimLeft(line, " ")
	spaces = len(line) - len(text)
	if spaces > 3 || (!strings.HasPrefix(text, "```") && !strings.HasPrefix(text, "~~~")) {
		return "", "", spaces
	}
	rest = strings.TrimLeft(text, text[:1])
	if strings.Contains(rest, "`") { // a code span
		return "", "", spaces
	}
	return text[:len(text)-len(rest)], strings.TrimSpace(rest), spaces
}

func joinCode(lines []string) string {
	if slices.Equal(lines, []string{""}) { // one blank line is not the same as none
		return "\n"
	}
	return strings.Join(lines, "\n")
}
