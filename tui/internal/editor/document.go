package editor

import (
	"fmt"
	"strings"

	"github.com/gh-grippy/gh-grippy/internal/record"
	"github.com/gh-grippy/gh-grippy/internal/safetext"
	"github.com/gh-grippy/gh-grippy/model"
)

// A finding goes to $EDITOR as one Markdown document:
//
//	---
//	title: resp is nil when send fails
//	severity: high
//	lines: 58-59
//	---
//	The body.
//
//	```suggestion
//	the new code
//	```
const headerRule, suggestionTag = "---", "suggestion"

func formatDocument(d model.Draft) string {
	doc := fmt.Sprintf("%s\ntitle: %s\nseverity: %s\nlines: %s\n%[1]s\n%[5]s\n",
		headerRule, d.Title, d.Severity, d.Anchor.Lines(), d.Body)
	if d.Suggestion == nil {
		return doc
	}
	code := *d.Suggestion
	if code != "" {
		code += "\n" // or a last line that is empty would be lost
	}
	return doc + "\n" + safetext.Fenced(suggestionTag, code) + "\n"
}

// parseDocument reads a document into a copy of the draft. A header that was
// deleted, or a line of it, changes nothing. Of the anchor it sets only the lines.
func parseDocument(doc string, d model.Draft) (model.Draft, error) {
	lines := strings.Split(strings.Trim(strings.ReplaceAll(doc, "\r\n", "\n"), "\n"), "\n")
	if strings.TrimSpace(lines[0]) == headerRule {
		end := 1
		for ; end < len(lines) && strings.TrimSpace(lines[end]) != headerRule; end++ {
			if err := readField(lines[end], &d); err != nil {
				return d, err
			}
		}
		lines = lines[min(end+1, len(lines)):]
	}
	lines, d.Suggestion = cutSuggestion(lines)
	d.Body = strings.Trim(strings.Join(lines, "\n"), "\n")
	return d, nil
}

func readField(line string, d *model.Draft) (err error) {
	name, value, _ := strings.Cut(line, ":")
	value = strings.TrimSpace(value)
	switch strings.ToLower(strings.TrimSpace(name)) {
	case "title":
		d.Title = value
	case "severity":
		d.Severity, err = record.ParseSeverity(value)
	case "lines":
		d.Anchor.StartLine, d.Anchor.Line, err = parseLines(value)
	default:
		if strings.TrimSpace(line) != "" {
			err = fmt.Errorf("%q is in the header, which takes only title, severity and lines", line)
		}
	}
	return err
}

// cutSuggestion takes out the last fenced block that is tagged as a suggestion.
func cutSuggestion(lines []string) (rest []string, suggestion *string) {
	var fence string
	var opened, start, end int
	for i, line := range lines {
		line = strings.TrimSpace(line)
		tag := strings.TrimLeft(line, "`")
		switch ticks := line[:len(line)-len(tag)]; {
		case fence == "" && len(ticks) >= len("```") && !strings.Contains(tag, "`"):
			fence = ticks
			opened = i
		case fence != "" && len(ticks) >= len(fence) && tag == "":
			if strings.EqualFold(strings.Trim(lines[opened], "` \t"), suggestionTag) {
				start, end = opened, i
			}
			fence = ""
		}
	}
	if end == 0 {
		return lines, nil
	}
	return append(lines[:start:start], lines[end+1:]...), new(strings.Join(lines[start+1:end], "\n"))
}
