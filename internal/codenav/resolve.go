package codenav

import (
	"context"
	"iter"
	"path"
	"slices"
	"strings"
)

// Resolve yields the definition that each name stands for in a file. A name
// that could mean things in several files is left out.
func (c *Codebase) Resolve(ctx context.Context, from *File, names []string) iter.Seq[Definition] {
	return func(yield func(Definition) bool) {
		_ = c.index(ctx, names, nil)
		for _, name := range names {
			found := c.Definitions(ctx, Query{Name: name, From: Place{Path: from.Path}})
			found = slices.DeleteFunc(found, func(d Definition) bool {
				return language(d.Path) != language(from.Path) || (path.Dir(d.Path) != path.Dir(from.Path) && !from.mayImport(d.Path))
			})
			if len(found) > 0 && !yield(found[0]) {
				return
			}
		}
	}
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
