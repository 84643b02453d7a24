package codenav

import (
	"context"
	"path"
	"strings"

	"github.com/gh-grippy/gh-grippy/internal/codenav/outline"
)

// maxCandidates is how many files are opened for one name.
const maxCandidates = 40

// A Definition is a symbol in its file.
type Definition struct {
	File *File
	outline.Symbol
}

// Candidates are the files that may define a name or Type.name, the likeliest first.
func (c *Codebase) Candidates(ctx context.Context, qualified string) []string {
	_, name := splitName(qualified)
	if name == "" {
		return nil
	}
	var namedAlike, others []string
	for _, p := range c.Search(ctx, name).Paths {
		if !outline.Knows(p) {
			continue
		}
		if strings.Contains(strings.ToLower(path.Base(p)), strings.ToLower(name)) {
			namedAlike = append(namedAlike, p)
		} else {
			others = append(others, p)
		}
	}
	return append(namedAlike, others...)
}

// Definitions lists the definitions of a name in some files. For Type.name it
// lists only those of that type, if there are any.
func (c *Codebase) Definitions(ctx context.Context, paths []string, qualified string) []Definition {
	owner, name := splitName(qualified)
	var all, owned []Definition
	for _, p := range paths[:min(len(paths), maxCandidates)] {
		for _, symbol := range c.symbols(ctx, p) {
			if symbol.Name != name {
				continue
			}
			file := c.Open(ctx, p)
			if file == nil {
				break
			}
			definition := Definition{file, symbol}
			all = append(all, definition)
			if owner != "" && symbol.Owner == owner {
				owned = append(owned, definition)
			}
		}
	}
	if owned != nil {
		return owned
	}
	return all
}

// A Method is a function of a type, with the path of its file.
type Method struct {
	Path string
	outline.Symbol
}

// Methods lists a type's methods in some files.
func (c *Codebase) Methods(ctx context.Context, paths []string, typeName string) []Method {
	var methods []Method
	for _, p := range paths[:min(len(paths), maxCandidates)] {
		for _, symbol := range c.symbols(ctx, p) {
			if symbol.Owner == typeName && symbol.Kind == outline.Function {
				methods = append(methods, Method{p, symbol})
			}
		}
	}
	return methods
}

// splitName reads name, Type.name, Type::name and (*Type).name.
func splitName(qualified string) (owner, name string) {
	parts := strings.FieldsFunc(qualified, func(r rune) bool { return strings.ContainsRune(".:()* ", r) })
	parts = append([]string{"", ""}, parts...)
	return parts[len(parts)-2], parts[len(parts)-1]
}
