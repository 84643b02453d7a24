package review

import (
	"context"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/gh-grippy/gh-grippy/internal/outline"
	"github.com/gh-grippy/gh-grippy/model"
)

// Bounds on finding the definitions for one chunk.
const (
	maxNames       = 24 // looked for in its folder
	maxSearches    = 6  // of those, looked for in the whole repository
	maxCandidates  = 40 // files opened for one name
	maxAttachments = 8
)

// A definition is a symbol in its file.
type definition struct {
	*source
	outline.Symbol
}

// definedIn lists the definitions of a name, or of Type.name, in some files.
func (c *codebase) definedIn(ctx context.Context, paths []string, name string) []definition {
	owner, name := splitName(name)
	var all, owned []definition
	for _, p := range paths[:min(len(paths), maxCandidates)] {
		for _, symbol := range c.symbols(ctx, p) {
			if symbol.Name != name {
				continue
			}
			src := c.open(ctx, p)
			if src == nil {
				break
			}
			if all = append(all, definition{src, symbol}); owner != "" && symbol.Owner == owner {
				owned = append(owned, definition{src, symbol})
			}
		}
	}
	if owned != nil {
		return owned
	}
	return all
}

func splitName(qualified string) (owner, name string) {
	parts := strings.FieldsFunc(qualified, func(r rune) bool { return strings.ContainsRune(".:()* ", r) })
	parts = append([]string{"", ""}, parts...)
	return parts[len(parts)-2], parts[len(parts)-1]
}

// candidates are the files that may define a name, the likeliest first.
func (c *codebase) candidates(ctx context.Context, qualified string) []string {
	_, name := splitName(qualified)
	if name == "" {
		return nil
	}
	var named, others []string
	for _, p := range c.holding(ctx, name).paths {
		switch {
		case !outline.Knows(p):
		case strings.Contains(strings.ToLower(path.Base(p)), strings.ToLower(name)):
			named = append(named, p)
		default:
			others = append(others, p)
		}
	}
	return append(named, others...)
}

// definitionsFor looks up, for a model without tools, the names that a chunk's
// new lines use. It attaches none that could mean several things.
func (e *Engine) definitionsFor(ctx context.Context, c chunk) []lookup {
	if c.source == nil || !outline.Knows(c.file.Path) {
		return nil
	}
	sameLanguage := func(paths []string) []string {
		return slices.DeleteFunc(slices.Clone(paths), func(p string) bool { return language(p) != language(c.file.Path) })
	}
	neighbours := sameLanguage(e.code.beside(ctx, c.file.Path))
	var lookups []lookup
	room, searches := e.budget().lookups, 0
	for _, name := range c.usedNames() {
		found := e.code.definedIn(ctx, []string{c.file.Path}, name)
		if found == nil {
			found = e.code.definedIn(ctx, neighbours, name)
		}
		if found == nil && searches < maxSearches {
			searches++
			found = e.code.definedIn(ctx, sameLanguage(e.code.candidates(ctx, name)), name)
			found = slices.DeleteFunc(found, func(d definition) bool { return !c.source.mayImport(d.path) })
		}
		if len(found) == 0 || found[0].path != found[len(found)-1].path || c.shows(found[0]) {
			continue
		}
		l := e.lookUp(ctx, definitionTool, arguments{Name: name, Path: found[0].path, Why: "the change uses it"})
		if size := tokens(l.text); size <= room && len(lookups) < maxAttachments {
			lookups, room = append(lookups, l), room-size
		}
	}
	return lookups
}

// mayImport keeps a namesake from standing in for a library's function: a file
// names the module or folder of what it uses. C has no such habit.
func (s *source) mayImport(other string) bool {
	if language(other) == ".c" {
		return true
	}
	module, _, _ := strings.Cut(path.Base(other), ".")
	return slices.ContainsFunc(s.lines, func(line string) bool {
		words := strings.FieldsFunc(line, func(r rune) bool { return strings.ContainsRune(" \t\r/.:;,\"'{}()", r) })
		return slices.Contains(words, path.Base(path.Dir(other))) || language(other) != ".go" && slices.Contains(words, module)
	})
}

// language is the same for files that can use each other's names.
func language(file string) string {
	switch extension := path.Ext(file); extension {
	case ".jsx", ".mjs", ".cjs", ".ts", ".tsx", ".mts", ".cts":
		return ".js"
	case ".h", ".cc", ".cpp", ".cxx", ".hpp":
		return ".c"
	default:
		return extension
	}
}

func (c chunk) shows(d definition) bool {
	return d.path == c.file.Path && slices.ContainsFunc(c.rows, func(r row) bool {
		return r.side() == model.Right && r.number == d.Start
	})
}

// codeWord matches a string or a comment, which are passed over, or a name with
// the bracket that calls it.
var codeWord = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`"[^"]*"|//.*|# .*|\b([A-Za-z_]\w{2,})(\()?`)
})

// usedNames lists what the added lines call, then their types and constants.
func (c chunk) usedNames() []string {
	var called, capitalised []string
	for _, r := range c.rows {
		if r.mark != addedMark {
			continue
		}
		for _, match := range codeWord().FindAllStringSubmatch(r.text[:min(len(r.text), longestLine)], -1) {
			switch name := match[1]; {
			case slices.Contains(called, name) || slices.Contains(capitalised, name) || slices.Contains(builtIns, name):
			case match[2] != "":
				called = append(called, name)
			case strings.ContainsFunc(name, unicode.IsUpper):
				capitalised = append(capitalised, name)
			}
		}
	}
	names := slices.Concat(called, capitalised)
	return names[:min(len(names), maxNames)]
}

// builtIns are so common that a search for them is time lost.
var builtIns = strings.Fields(`for while switch catch return func function sizeof len make append new
	int str string print range list dict set super require None True False NULL String Some Err Error Errorf`)
