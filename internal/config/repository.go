package config

import (
	"bytes"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
)

// RepositoryFile is where a repository keeps its own choices.
const RepositoryFile = ".grippy.yml"

// A Repository holds what a repository may choose. Anyone can write one, so it
// has no place for a command, an endpoint or a key.
type Repository struct {
	Rules  []Rule   `yaml:"rules"`
	Ignore []string `yaml:"ignore" format:"glob"`
	Verbs  []Verb   `yaml:"verbs"`
	// Workflows are instructions for an agent, by the id that verbs name.
	Workflows map[string]string `yaml:"workflows"`
}

// A Rule tells the model what to look for in some paths, or in all of them.
type Rule struct {
	Paths []string `yaml:"paths" format:"glob"`
	Text  string   `yaml:"text" required:"true"`
}

// A Verb says what a mark on some lines asks for.
type Verb struct {
	Tag      string `yaml:"tag" required:"true"`
	Emoji    string `yaml:"emoji"`
	Label    string `yaml:"label"`
	Workflow string `yaml:"workflow"`
}

// ParseRepository reads the contents of a RepositoryFile.
func ParseRepository(text []byte) (Repository, error) {
	var r Repository
	if err := DecodeYAML(RepositoryFile, bytes.NewReader(text), &r); err != nil {
		return Repository{}, err
	}
	return r, nil
}

// RulesFor returns the text of every rule that covers path.
func (r Repository) RulesFor(path string) []string {
	var texts []string
	for _, rule := range r.Rules {
		if len(rule.Paths) == 0 || covers(rule.Paths, path) {
			texts = append(texts, strings.TrimSpace(rule.Text))
		}
	}
	return texts
}

// Ignores reports whether the repository keeps path from the model.
func (r Repository) Ignores(path string) bool { return covers(r.Ignore, path) }

// covers reads patterns as .gitignore does: one with no slash inside applies at
// any depth, a folder covers what is in it, and the last match decides, with !
// making an exception.
func covers(patterns []string, path string) bool {
	for _, pattern := range slices.Backward(patterns) {
		pattern, exception := strings.CutPrefix(pattern, "!")
		pattern, folderOnly := strings.CutSuffix(pattern, "/")
		if !strings.Contains(pattern, "/") {
			pattern = "**/" + pattern
		}
		pattern = strings.TrimPrefix(strings.TrimPrefix(pattern, "./"), "/")
		inFolder := doublestar.MatchUnvalidated(pattern+"/**/*", path)
		if inFolder || (!folderOnly && doublestar.MatchUnvalidated(pattern, path)) {
			return !exception
		}
	}
	return false
}
