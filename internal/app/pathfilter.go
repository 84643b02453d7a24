package app

import (
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/gh-grippy/gh-grippy/model"
)

// Paths are files, folders and patterns, from the repository's root. A nil Paths
// has every file.
type Paths struct{ patterns []string }

// ParsePaths reads paths as git does: from the working directory, if that is in a clone.
func (a *App) ParsePaths(typed []string) (*Paths, error) {
	if len(typed) == 0 {
		return nil, nil
	}
	paths := &Paths{}
	for _, name := range typed {
		pattern := a.fromRoot(name)
		if name == "" || !filepath.IsLocal(pattern) {
			return nil, fmt.Errorf("%q is not a path inside the repository", name)
		}
		paths.patterns = append(paths.patterns, pattern)
	}
	return paths, nil
}

// Has reports whether a file is among the paths.
func (p *Paths) Has(file string) bool {
	return p == nil || slices.ContainsFunc(p.patterns, func(pattern string) bool {
		if pattern == "." || pattern == file || strings.HasPrefix(file, pattern+"/") {
			return true
		}
		// As in git, "*.go" reaches into folders.
		folder, name := path.Split(pattern)
		if strings.HasPrefix(name, "*") {
			pattern = folder + "**/" + name
		}
		return doublestar.MatchUnvalidated(pattern, file)
	})
}

// Files keeps the changed files that are among the paths, or were.
func (p *Paths) Files(files []model.File) []model.File {
	return slices.DeleteFunc(slices.Clone(files), func(f model.File) bool { return !p.HasFile(f) })
}

// HasFile is Has for a changed file, which may have been renamed.
func (p *Paths) HasFile(f model.File) bool {
	return p.Has(f.Path) || (f.OldPath != "" && p.Has(f.OldPath))
}

// Findings keeps those that are among the paths.
func (p *Paths) Findings(findings []model.Finding) []model.Finding {
	return slices.DeleteFunc(slices.Clone(findings), func(f model.Finding) bool { return !p.Has(f.Anchor.Path) })
}

func (p *Paths) String() string { return strings.Join(p.patterns, ", ") }

// Paths is what the user narrowed the session to, or nil.
func (s *Session) Paths() *Paths { return s.request.Paths }
