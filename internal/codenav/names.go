package codenav

import (
	"context"
	"iter"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/gh-grippy/gh-grippy/internal/codenav/outline"
)

// longestLine is the most of a line that is read for names.
const longestLine = 2000

// codeWord matches a string or a comment, which are passed over, or a name with
// the bracket that calls it.
var codeWord = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`"[^"]*"|//.*|# .*|\b([A-Za-z_]\w{2,})(\()?`)
})

// builtIns are so common that a search for them is time lost.
var builtIns = strings.Fields(`for while switch catch return func function sizeof len make append new
	int str string print range list dict set super require None True False NULL String Some Err Error Errorf`)

// UsedNames lists what some lines call, then their types and constants.
func UsedNames(lines []string) []string {
	var called, capitalised []string
	for _, line := range lines {
		for _, match := range codeWord().FindAllStringSubmatch(line[:min(len(line), longestLine)], -1) {
			name := match[1]
			isCall := match[2] != ""
			seen := slices.Contains(called, name) || slices.Contains(capitalised, name)
			if seen || slices.Contains(builtIns, name) {
				continue
			}
			if isCall {
				called = append(called, name)
			} else if strings.ContainsFunc(name, unicode.IsUpper) {
				capitalised = append(capitalised, name)
			}
		}
	}
	return slices.Concat(called, capitalised)
}

// Resolve yields the definition that each name stands for in a file, with one
// search for them all. It leaves out a name that may be a library's, or could
// mean several things.
func (c *Codebase) Resolve(ctx context.Context, from *File, names []string) iter.Seq[Definition] {
	return func(yield func(Definition) bool) {
		if !outline.Knows(from.Path) {
			return
		}
		found := c.index(ctx, names, from.Path, nil)
		for _, name := range names {
			q := c.newQuestion(ctx, Query{Name: name, From: Place{Path: from.Path}})
			ranked := q.order(found[name], 0)
			if len(ranked) > 0 && q.isSure(ranked) && !yield(ranked[0].Definition) {
				return
			}
		}
	}
}

// isSure reports whether the code leads to the first definition, or there is no
// other and the file has it within reach.
func (q *question) isSure(ranked []candidate) bool {
	first := ranked[0]
	if first.local || first.Kind == outline.Field {
		return false
	}
	withinReach := folderOf(first.Path) == folderOf(q.from.Path) || mentionsModule(q.from, first.Path)
	isAlone := len(ranked) == 1 && !q.meant.external && !q.isForeign(first.Path)
	return first.Meant || (isAlone && withinReach)
}
