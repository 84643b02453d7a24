package codenav

import (
	"context"
	"iter"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/gh-grippy/gh-grippy/internal/readorder"
	"github.com/gh-grippy/gh-grippy/internal/source"
)

// Bounds on a Concordance.
const (
	// maxMentions is how many lines are listed for a word. One on more is common.
	maxMentions = 300
	// After crowdedSearch files, a search starts again without the common words.
	crowdedSearch = 1000
	maxReadFiles  = 6000
	maxKeptWords  = 20_000
)

// A Concordance says on which lines of the product's code some words stand. It
// parses no file to learn that, so one search can serve hundreds of words. It is
// safe for concurrent use.
type Concordance struct {
	code *Codebase

	mu    sync.Mutex
	words map[string]*Mentions
}

// Mentions are the lines that hold a word, in code or in a string.
type Mentions struct {
	// Places has those in the files that were named first, then the others. A line
	// that the change removed has the place of the next one, and no Column.
	Places []Place
	// Common is set when there are more.
	Common bool
}

// Concordance begins one, and reads nothing yet.
func (c *Codebase) Concordance() *Concordance { return &Concordance{code: c} }

// Of gives the mentions of a word that has been added. Callers share its slice.
func (x *Concordance) Of(word string) Mentions {
	x.mu.Lock()
	defer x.mu.Unlock()
	if found := x.words[word]; found != nil {
		return *found
	}
	return Mentions{}
}

// Add finds the words that are not known yet, reading some files before the rest.
func (x *Concordance) Add(ctx context.Context, words, first []string) {
	x.mu.Lock()
	defer x.mu.Unlock()
	if x.words == nil || len(x.words) > maxKeptWords {
		x.words = map[string]*Mentions{}
	}
	fresh := map[string]*Mentions{}
	for _, word := range words {
		if x.words[word] == nil {
			fresh[strings.Clone(word)] = &Mentions{}
		}
	}
	if len(fresh) > 0 {
		x.search(ctx, fresh, first)
	}
	if ctx.Err() == nil {
		maps.Copy(x.words, fresh)
	}
}

func (x *Concordance) search(ctx context.Context, fresh map[string]*Mentions, first []string) {
	read := map[string]bool{}
	wanted := func(path string) bool { return !read[path] && isProductCode(path) }
	note := func(path, text string) {
		read[path] = true
		x.noteFile(path, text, fresh)
	}
	for _, path := range first {
		if wanted(path) && !x.code.filter.keepsFromSearch(path) {
			text, _ := x.code.text(ctx, path)
			note(path, text)
		}
	}
	for crowded := true; crowded && len(read) < maxReadFiles; {
		rare := rareWords(fresh)
		if len(rare) == 0 {
			return
		}
		crowded = false
		start := len(read)
		search := scan{pattern: source.Pattern{Texts: rare, WholeWords: true}, wanted: wanted}
		search.visit = func(path, text string) bool {
			note(path, text)
			atPause := (len(read)-start)%crowdedSearch == 0
			crowded = atPause && len(rareWords(fresh)) < len(rare)
			return !crowded && len(read) < maxReadFiles
		}
		search.run(ctx, x.code)
	}
}

func rareWords(words map[string]*Mentions) []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(words)), func(word string) bool { return words[word].Common })
}

func isProductCode(path string) bool {
	return readorder.KindOf(path) == readorder.Source && !isTestPath(path)
}

func (x *Concordance) noteFile(path, text string, wanted map[string]*Mentions) {
	noteLine := func(number int, line string, removed bool) {
		if len(line) > longestText || IsComment(line) {
			return
		}
		for at, word := range Words(line) {
			if found := wanted[word]; found != nil && removed {
				found.add(Place{Path: path, Line: number})
			} else if found != nil {
				found.add(Place{path, number, at + 1})
			}
		}
	}
	number := 0
	for line := range strings.Lines(text) {
		number++
		noteLine(number, line, false)
	}
	f, _ := x.code.Changed(path)
	for _, hunk := range f.Hunks {
		next := hunk.Above(x.code.side) + 1
		for _, line := range hunk.Lines {
			if line.Number(x.code.side) > 0 {
				next++
			} else {
				noteLine(min(next, number), line.Text, true)
			}
		}
	}
}

func (m *Mentions) add(place Place) {
	last := len(m.Places) - 1
	switch {
	case last >= 0 && m.Places[last].Line == place.Line && m.Places[last].Path == place.Path:
	case len(m.Places) == maxMentions:
		m.Common = true
	default:
		m.Places = append(m.Places, place)
	}
}

// Words yields a text's runs of letters, digits and underscores, with their offsets.
func Words(text string) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		start := 0
		for i := range len(text) + 1 {
			if i < len(text) && (boundary(text[i]) != "" || text[i] >= 0x80) {
				continue
			}
			if i > start && !yield(start, text[start:i]) {
				return
			}
			start = i + 1
		}
	}
}

// IsComment reports whether a line begins as a comment does in most languages.
func IsComment(line string) bool {
	line = strings.TrimSpace(line) + " "
	return slices.ContainsFunc([]string{"//", "/*", "* ", "*/", "# ", "-- "}, func(start string) bool {
		return strings.HasPrefix(line, start)
	})
}
