package review

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/gh-grippy/gh-grippy/internal/config"
	"github.com/gh-grippy/gh-grippy/internal/safetext"
	"github.com/gh-grippy/gh-grippy/internal/source"
	"github.com/gh-grippy/gh-grippy/model"
)

const (
	attributesFile = ".gitattributes"
	copilotGuide   = ".github/copilot-instructions.md"
)

// guideNames are the files that tell coding agents a folder's conventions.
var guideNames = []string{"AGENTS.md", "CLAUDE.md"}

// Rules are what a repository says about reviewing it. They come from the base,
// so a change cannot excuse itself. A nil *Rules has the built-in ones only.
type Rules struct {
	// Repository is the base's .grippy.yml.
	Repository config.Repository
	// Unknown says why that could not be read, if it could not. Any file may then
	// be one to ignore.
	Unknown error

	base       source.Tree
	attributes map[string][]attributeLine // by folder
	guides     map[string]string          // by file
}

// LoadRules reads the two files at the root of base that say what to skip. Base
// may be nil. The Rules are usable even with an error: they lack what failed.
func LoadRules(ctx context.Context, base source.Tree) (*Rules, error) {
	r := &Rules{base: base, attributes: map[string][]attributeLine{}}
	if base == nil {
		return r, nil
	}
	r.Unknown = r.readRepository(ctx)
	return r, errors.Join(r.Unknown, r.readAttributes(ctx, attributesFile))
}

// Deepen returns the rules with what is too slow to read before the first
// paint: the guides, and the attributes in the folders of the changed files.
func (r *Rules) Deepen(ctx context.Context, files []model.File) (*Rules, error) {
	if r == nil || r.base == nil {
		return r, nil
	}
	tracked, err := r.base.Paths(ctx)
	if err != nil {
		return r, fmt.Errorf("list the base's files: %w", err)
	}
	folders := map[string]bool{}
	for _, f := range files {
		for _, folder := range foldersOf(f.Path) {
			folders[folder] = true
		}
	}
	deep := &Rules{Repository: r.Repository, Unknown: r.Unknown, base: r.base, attributes: maps.Clone(r.attributes), guides: map[string]string{}}
	for _, name := range tracked {
		applies := folders[path.Dir(name)]
		switch {
		case applies && path.Base(name) == attributesFile:
			err = deep.readAttributes(ctx, name)
		case applies && slices.Contains(guideNames, path.Base(name)), name == copilotGuide:
			deep.guides[name], err = deep.read(ctx, name)
		}
		if err != nil {
			return r, err
		}
	}
	return deep, nil
}

// Ignores reports whether .grippy.yml leaves a path out of reviews.
func (r *Rules) Ignores(path string) bool { return r != nil && r.Repository.Ignores(path) }

// guidance is what the repository asks of a file, the most specific first, so
// that a cut for length takes the most general.
func (r *Rules) guidance(file string) string {
	if r == nil {
		return ""
	}
	parts := slices.Clone(r.Repository.RulesFor(file))
	add := func(name string) {
		if guide := strings.TrimSpace(r.guides[name]); guide != "" && !slices.Contains(parts, guide) {
			parts = append(parts, guide)
		}
	}
	for _, folder := range foldersOf(file) {
		for _, name := range guideNames {
			add(path.Join(folder, name))
		}
	}
	add(copilotGuide)
	return strings.Join(parts, "\n\n")
}

// foldersOf lists the folders that hold a file, from its own to ".".
func foldersOf(file string) []string {
	folders := []string{path.Dir(file)}
	for last := folders[0]; path.Dir(last) != last; {
		last = path.Dir(last)
		folders = append(folders, last)
	}
	return folders
}

func (r *Rules) readRepository(ctx context.Context) error {
	data, err := r.readBytes(ctx, config.RepositoryFile)
	if err == nil {
		r.Repository, err = config.ParseRepository(data)
	}
	return err
}

func (r *Rules) readAttributes(ctx context.Context, name string) error {
	text, err := r.read(ctx, name)
	r.attributes[path.Dir(name)] = parseAttributes(text)
	return err
}

func (r *Rules) read(ctx context.Context, name string) (string, error) {
	data, err := r.readBytes(ctx, name)
	if err != nil {
		return "", err
	}
	text, err := io.ReadAll(safetext.Decode(bytes.NewReader(data)))
	return strings.ReplaceAll(string(text), "\r\n", "\n"), err
}

// readBytes takes a missing file for an empty one.
func (r *Rules) readBytes(ctx context.Context, name string) ([]byte, error) {
	data, err := r.base.Read(ctx, name)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("read %s from the base: %w", name, err)
	}
	return data, nil
}
