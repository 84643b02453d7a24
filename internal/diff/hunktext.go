package diff

import (
	"bytes"
	"fmt"
	"strings"

	godiff "github.com/sourcegraph/go-diff/diff"

	"github.com/gh-grippy/gh-grippy/model"
)

// ParseHunks reads one file's hunks as a host gives them, such as in GitHub's
// "patch" field. Package scan reads saved patches and git's stream.
func ParseHunks(text []byte) ([]model.Hunk, error) {
	parsed, err := godiff.ParseHunksOptions(text, godiff.ParseOptions{KeepCR: true})
	if err != nil {
		return nil, err
	}
	var hunks []model.Hunk
	for i, p := range parsed {
		h, complete := numberLines(p)
		if !complete {
			return nil, fmt.Errorf("hunk %d does not have the %d old and %d new lines that its header counts",
				i+1, h.OldLines, h.NewLines)
		}
		hunks = append(hunks, h)
	}
	return hunks, nil
}

// numberLines splits a hunk's body into numbered lines. It reports whether they
// are the lines that the header counts, which go-diff does not check.
func numberLines(p *godiff.Hunk) (h model.Hunk, complete bool) {
	h = model.Hunk{
		OldStart: int(p.OrigStartLine), OldLines: int(p.OrigLines),
		NewStart: int(p.NewStartLine), NewLines: int(p.NewLines),
		Section: strings.Clone(p.Section),
		Lines:   make([]model.Line, 0, bytes.Count(p.Body, []byte("\n"))+1),
	}
	if !validRange(h.OldStart, h.OldLines) || !validRange(h.NewStart, h.NewLines) {
		return h, false
	}
	var oldCount, newCount, offset int
	for whole := range strings.Lines(string(p.Body)) {
		offset += len(whole)
		text, ended := strings.CutSuffix(whole, "\n")
		if text == "" { // an empty line of context may lack its space
			text = " "
		}
		line := model.Line{Text: text[1:], NoNewline: !ended || offset == int(p.OrigNoNewlineAt)}
		if text[0] != '+' {
			line.Old = h.OldStart + oldCount
			oldCount++
		}
		if text[0] != '-' {
			line.New = h.NewStart + newCount
			newCount++
		}
		if text[0] == '\\' { // a note that go-diff does not know
			return h, false
		}
		h.Lines = append(h.Lines, line)
	}
	return h, oldCount == h.OldLines && newCount == h.NewLines
}

// validRange reports whether a header's range is possible: only an empty one
// starts at line 0.
func validRange(start, lines int) bool { return start > 0 || (start == 0 && lines == 0) }

// FormatHunks writes hunks as git does, without a file header.
func FormatHunks(hunks []model.Hunk) []byte {
	printable := make([]*godiff.Hunk, len(hunks))
	for i, h := range hunks {
		printable[i] = &godiff.Hunk{
			OrigStartLine: int32(h.OldStart), OrigLines: int32(h.OldLines),
			NewStartLine: int32(h.NewStart), NewLines: int32(h.NewLines),
			Section: h.Section,
			Body:    formatLines(h.Lines),
		}
	}
	text, _ := godiff.PrintHunks(printable) // writing to memory cannot fail
	return dropCountsOfOne(text)
}

const noNewlineNote = "\\ No newline at end of file\n"

// formatLines writes a hunk's body. It holds the notes too, since a saved patch
// may have one where go-diff's own fields cannot put it.
func formatLines(lines []model.Line) []byte {
	size := 0
	for _, l := range lines {
		size += len("+\n") + len(l.Text)
	}
	body := make([]byte, 0, size)
	for _, l := range lines {
		body = append(body, sign(l))
		body = append(body, l.Text...)
		body = append(body, '\n')
		if l.NoNewline {
			body = append(body, noNewlineNote...)
		}
	}
	return body
}

func sign(l model.Line) byte {
	switch {
	case l.Added():
		return '+'
	case l.Deleted():
		return '-'
	}
	return ' '
}

// dropCountsOfOne turns go-diff's "@@ -7,1 +7,1 @@" into git's "@@ -7 +7 @@",
// in place.
func dropCountsOfOne(text []byte) []byte {
	out := text[:0]
	for line := range bytes.Lines(text) {
		if line[0] == '@' {
			rangesEnd := bytes.Index(line, []byte(" @@")) + len(" ")
			out = append(out, bytes.ReplaceAll(line[:rangesEnd], []byte(",1 "), []byte(" "))...)
			line = line[rangesEnd:]
		}
		out = append(out, line...)
	}
	return out
}
