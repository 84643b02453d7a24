package config

import (
	"fmt"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"
)

// An Error is a mistake in settings or in another YAML file. It never repeats a
// value, which could be a secret in the wrong place, so it is safe to post.
type Error struct {
	Source  string // a file or a variable; empty for a command line
	Line    int    // 0 when there is none
	Name    string // the key, with dots between its levels
	Problem string
	Nearest string   // the valid key or value that is most like the given one
	Valid   []string // every valid key or value, when they can be listed
}

func (e *Error) Error() string {
	place := e.Source
	if e.Line > 0 {
		place = fmt.Sprintf("%s:%d", e.Source, e.Line)
	}
	parts := slices.DeleteFunc([]string{place, e.Name, e.Problem}, func(s string) bool { return s == "" })
	text := strings.Join(parts, ": ")
	if e.Nearest != "" {
		text += fmt.Sprintf("; the nearest is %q", e.Nearest)
	}
	if len(e.Valid) > 0 {
		text += " (valid: " + strings.Join(e.Valid, ", ") + ")"
	}
	return text
}

// longestName is well above any name of ours, and below any API key.
const longestName = 32

// Nearest returns the candidate that is the fewest edits away from name. With
// dotted candidates, the last part alone counts too.
func Nearest(name string, candidates []string) string {
	if len(candidates) == 0 {
		return ""
	}
	name = canonical(name[:min(len(name), 2*longestName)])
	distance := func(candidate string) int {
		last := candidate[strings.LastIndex(candidate, ".")+1:]
		return min(levenshtein.ComputeDistance(name, candidate), levenshtein.ComputeDistance(name, last)+1)
	}
	return slices.MinFunc(candidates, func(a, b string) int { return distance(a) - distance(b) })
}

// resembles reports whether typed could be a slip for name.
func resembles(typed, name string) bool {
	return len(typed) <= longestName && 2*levenshtein.ComputeDistance(canonical(typed), name) <= len(name)
}

// canonical forgives letter case, and dashes in place of underscores.
func canonical(name string) string {
	return strings.ReplaceAll(strings.ToLower(strings.TrimSpace(name)), "-", "_")
}

// join adds a key to a dotted name, unless it looks more like a pasted secret
// or terminal noise than like a key.
func join(parent, key string) string {
	odd := func(r rune) bool { return r < ' ' || r > '~' }
	if len(key) > longestName || strings.ContainsFunc(key, odd) {
		key = "…"
	}
	if parent == "" {
		return key
	}
	return parent + "." + key
}
