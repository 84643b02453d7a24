package codenav

import (
	"context"
	"iter"
	"path"
	"slices"
	"strings"

	"github.com/gh-grippy/gh-grippy/internal/codenav/outline"
)

// maxSearches is how many names one Resolve looks for in the whole repository.
const maxSearches = 6

// Resolve yields the definition that each name stands for in a file. It looks in
// that file, then in its folder, and then in the files that it may import. A name
// that could mean things in several files is left out.
func (c *Codebase) Resolve(ctx context.Context, from *File, names []string) iter.Seq[Definition] {
	return func(yield func(Definition) bool) {
		if !outline.Knows(from.Path) {
			return
		}
		siblings := inLanguageOf(from.Path, c.siblings(ctx, from.Path))
		searches := 0
		for _, name := range names {
			found := c.Definitions(ctx, []string{from.Path}, name)
			if found == nil {
				found = c.Definitions(ctx, siblings, name)
			}
			if found == nil && searches < maxSearches {
				searches++
				found = c.importedDefinitions(ctx, from, name)
			}
			inOneFile := len(found) > 0 && found[0].File.Path == found[len(found)-1].File.Path
			if inOneFile && !yield(found[0]) {
				return
			}
		}
	}
}

func (c *Codebase) importedDefinitions(ctx context.Context, from *File, name string) []Definition {
	candidates := inLanguageOf(from.Path, c.Candidates(ctx, name))
	found := c.Definitions(ctx, candidates, name)
	return slices.DeleteFunc(found, func(d Definition) bool { return !from.mayImport(d.File.Path) })
}

// mayImport keeps a namesake from standing in for a library's function: a file
// names the module or folder of what it uses. C has no such habit.
func (f *File) mayImport(other string) bool {
	if language(other) == ".c" {
		return true
	}
	folder := path.Base(path.Dir(other))
	module, _, _ := strings.Cut(path.Base(other), ".")
	importsFiles := language(other) != ".go" // Go imports only folders
	return slices.ContainsFunc(f.Lines, func(line string) bool {
		words := strings.FieldsFunc(line, func(r rune) bool { return strings.ContainsRune(" \t\r/.:;,\"'{}()", r) })
		return slices.Contains(words, folder) || (importsFiles && slices.Contains(words, module))
	})
}

func inLanguageOf(file string, paths []string) []string {
	return slices.DeleteFunc(slices.Clone(paths), func(p string) bool { return language(p) != language(file) })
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
