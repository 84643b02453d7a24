package lookups

import (
	"strconv"
	"strings"
)

// Passages reads back the head's rows from what a lookup showed.
func (l Lookup) Passages() []Passage {
	var all []Passage
	for line := range strings.Lines(l.Text) {
		line = strings.TrimSuffix(line, "\n")
		if path, err := strconv.Unquote(strings.TrimSuffix(line, ":")); err == nil {
			all = append(all, Passage{Path: path})
			continue
		}
		digits, rest, _ := strings.Cut(line, " ")
		mark, text, _ := strings.Cut(rest, " ")
		number, err := strconv.Atoi(digits)
		onRight := mark == string(Added) || mark == string(Unchanged)
		if err == nil && onRight && len(all) > 0 {
			last := &all[len(all)-1]
			last.Rows = append(last.Rows, Row{Mark: mark[0], Number: number, Text: text})
		}
	}
	return all
}
