package markdown

import "strings"

// Markdown is drawn on the update loop, and anyone may have written it. These
// limits keep the worst text to a fraction of a second; past them it is shown
// as it was written, or its code without colours.
const (
	maxFormattedBytes = 32 << 10
	// maxEffort is about 500 list items, or 2,000 plain lines.
	maxEffort  = 2000
	usualWidth = 80
	// Chroma takes milliseconds to choose a lexer, and does so for every block.
	maxHighlightedLines = 120
)

// worthFormatting weighs each row by the square of its depth in quotes and
// lists, as Glamour indents it again at every level.
func worthFormatting(text string) bool {
	if len(text) > maxFormattedBytes {
		return false
	}
	effort := 0
	for line := range strings.Lines(text) {
		rows := 1 + len(line)/usualWidth
		levels := 1 + depth(line)
		effort += rows * levels * levels
	}
	return effort <= maxEffort
}

func depth(line string) int {
	markers := line[:len(line)-len(strings.TrimLeft(line, " >*+-0123456789.)"))]
	markers = markers[:strings.LastIndexAny(markers, " >")+1] // not a rule, bold text or a number
	levels := strings.Count(markers, ">") + len(strings.Fields(strings.ReplaceAll(markers, ">", " ")))
	if levels == 0 {
		return 0
	}
	return levels + strings.Count(markers, "  ")
}

func worthHighlighting(text string) bool { return strings.Count(text, "\n") <= maxHighlightedLines }
