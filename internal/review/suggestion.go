package review

import (
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/gh-grippy/gh-grippy/internal/safetext"
	"github.com/gh-grippy/gh-grippy/model"
)

// suggest gives a finding the model's suggestion if that applies cleanly to its
// lines. One that changes nothing is dropped, and any other joins the body.
func suggest(f *model.Finding, text, fragment string) {
	text = unfenced(strings.ReplaceAll(text, "\r\n", "\n"))
	if numbered().MatchString(text) {
		text = withoutGutter(text)
	}
	lines := trimBlank(strings.Split(text, "\n"))
	saysNone := slices.Contains([]string{"", "none", "null", "n/a"}, keyword(text))
	changesNothing := saysNone || withoutSpace(text) == fragment
	showsSecret := strings.Contains(safetext.MaskSecrets(text), safetext.Mask)
	if changesNothing || showsSecret || len(f.Anchor.Text) == 0 {
		return
	}
	if sentence().MatchString(text) {
		f.Body = strings.TrimSpace(f.Body + "\n\n" + cleanText(text, longestBody))
		return
	}
	fitted := indentLike(f.Anchor.Text[0], withoutNeighbours(lines, f.Anchor))
	replacement := strings.Join(fitted, "\n")
	switch {
	case slices.EqualFunc(fitted, f.Anchor.Text, sameLine):
	case f.Anchor.Side == model.Right && fits(fitted, f.Anchor, fragment):
		f.Suggestion = &replacement
	default:
		f.Body = withPerhaps(f.Body, text)
	}
}

// suggestOver is suggest for several lines. The finding takes their place only if
// the suggestion is kept.
func suggestOver(f *model.Finding, lines model.Tracking, text, fragment string) {
	wide := *f
	wide.Tracking = lines
	if holdsSecret(lines.Anchor) {
		return
	}
	if lines.Placement != f.Placement { // past the diff, or past the file
		f.Body = withPerhaps(f.Body, unfenced(text))
		return
	}
	suggest(&wide, text, fragment)
	f.Body = wide.Body
	if wide.Suggestion != nil {
		*f = wide
	}
}

// withPerhaps adds code to a body: indented, since it may hold a fence of its own.
func withPerhaps(body, code string) string {
	lines := trimBlank(strings.Split(code, "\n"))
	if len(lines) == 0 {
		return body
	}
	return strings.TrimSpace(body + "\n\nPerhaps:\n\n    " + cleanText(strings.Join(lines, "\n    "), longestBody))
}

var (
	numbered = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^\s*\d+ [-+|] `) })
	sentence = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^\p{Lu}\p{Ll}+ (?:[^\n]* [^\n]*\.\s*$|(?:[\p{Ll}\x60'][^\s;{=]* ){2})`)
	})
)

func sameLine(a, b string) bool {
	return strings.TrimRight(a, " \t\r") == strings.TrimRight(b, " \t\r")
}

func sameCode(a, b string) bool { return withoutSpace(a) == withoutSpace(b) }

// withoutNeighbours trims copies of the lines around an anchor, which applying
// the suggestion would double. A closing brace that the suggestion itself needs
// is no copy.
func withoutNeighbours(lines []string, a model.Anchor) []string {
	for n := min(len(a.Before), len(lines)-1); n > 0; n-- {
		if slices.EqualFunc(lines[:n], a.Before[len(a.Before)-n:], sameCode) {
			lines = lines[n:]
			break
		}
	}
	for n := min(len(a.After), len(lines)-1); n > 0; n-- {
		kept := lines[:len(lines)-n]
		if slices.EqualFunc(lines[len(kept):], a.After[:n], sameCode) && balance(kept) == balance(a.Text) {
			return kept
		}
	}
	return lines
}

// indentLike restores the indentation that models strip, from the first line
// alone or from all.
func indentLike(original string, lines []string) []string {
	indent := indentOf(original)
	if indentOf(lines[0]) != "" {
		return lines
	}
	restStripped := slices.ContainsFunc(lines[1:], func(line string) bool {
		return line != "" && !strings.HasPrefix(line, indent)
	})
	// The line after an opener lies deeper than it, unless it was stripped too.
	if len(lines) > 1 && strings.ContainsAny(lines[0][max(0, len(lines[0])-1):], "{:") && indentOf(lines[1]) == indent {
		restStripped = true
	}
	indented := slices.Clone(lines)
	for i, line := range lines {
		if line != "" && (i == 0 || restStripped) {
			indented[i] = indent + line
		}
	}
	return indented
}

func indentOf(line string) string { return line[:len(line)-len(strings.TrimLeft(line, " \t"))] }

// fits reports whether lines can stand in for an anchor's: brackets still
// balance, no neighbour is doubled, and the unquoted part of a line is kept.
func fits(lines []string, a model.Anchor, fragment string) bool {
	neighbours := slices.Concat(a.Before[max(0, len(a.Before)-2):], a.After[:min(2, len(a.After))])
	for _, line := range lines {
		same := func(other string) bool { return sameCode(line, other) }
		isNewCode := strings.ContainsFunc(line, unicode.IsLetter) && !slices.ContainsFunc(a.Text, same)
		if isNewCode && slices.ContainsFunc(neighbours, same) {
			return false
		}
	}
	if fragment != "" {
		before, after, _ := strings.Cut(withoutSpace(strings.Join(a.Text, "")), fragment)
		if all := withoutSpace(strings.Join(lines, "")); !strings.Contains(all, before) || !strings.Contains(all, after) {
			return false
		}
	}
	return balance(lines) == balance(a.Text)
}

// balance is how many more brackets of each kind some lines open than close.
func balance(lines []string) (open [3]int) {
	text := strings.Join(lines, "")
	for i, pair := range []string{"()", "[]", "{}"} {
		open[i] = strings.Count(text, pair[:1]) - strings.Count(text, pair[1:])
	}
	return open
}
