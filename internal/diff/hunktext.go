package diff

import (
	"bytes"
	"fmt"
	"strconv"

	"github.com/gh-grippy/gh-grippy/internal/diff/scan"
	"github.com/gh-grippy/gh-grippy/model"
)

const noNewlineNote = `\ No newline at end of file`

// FormatHunks writes hunks as git does, without a file header.
func FormatHunks(hunks []model.Hunk) []byte {
	var out bytes.Buffer
	for _, h := range hunks {
		fmt.Fprintf(&out, "@@ -%s +%s @@", formatRange(h.OldStart, h.OldLines), formatRange(h.NewStart, h.NewLines))
		if h.Section != "" {
			out.WriteString(" " + h.Section)
		}
		out.WriteByte('\n')
		for _, l := range h.Lines {
			out.WriteByte(sign(l))
			out.WriteString(l.Text)
			out.WriteByte('\n')
			if l.NoNewline {
				out.WriteString(noNewlineNote + "\n")
			}
		}
	}
	return out.Bytes()
}

func formatRange(start, lines int) string {
	if lines == 1 {
		return strconv.Itoa(start)
	}
	return fmt.Sprintf("%d,%d", start, lines)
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

// ParseHunks reads one file's hunks, as FormatHunks writes them and as GitHub
// gives them in a file's "patch" field.
func ParseHunks(text []byte) ([]model.Hunk, error) {
	s := scan.New(string(text), scan.Noise{})
	var hunks []model.Hunk
	for !s.Done {
		h, err := s.Hunk()
		if err != nil {
			return nil, err
		}
		hunks = append(hunks, h)
	}
	return hunks, nil
}
