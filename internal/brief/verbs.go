package brief

import (
	"cmp"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"
	"unicode"

	"github.com/gh-grippy/gh-grippy/internal/config"
)

//go:embed bundled/*.yml
var bundled embed.FS

const (
	verbsFile     = "verbs.yml"
	workflowsFile = "workflows.yml"
	// plainWorkflow is for a note that has no verb.
	plainWorkflow = "address"
)

// A Pack is the verbs that a mark can have, and the workflows that they name.
type Pack struct {
	Verbs []config.Verb
	// Workflows are instructions for the agent, by id.
	Workflows map[string]string
}

// LoadPack reads the bundled pack, extended by the repository's and then by the
// files in the user's settings folder. A later verb or workflow replaces an
// earlier one of its name.
func LoadPack(repository config.Repository, user fs.FS) (Pack, error) {
	pack := Pack{Workflows: map[string]string{}}
	if err := pack.read(bundled, "bundled"); err != nil {
		return Pack{}, err
	}
	pack.extend(repository.Verbs, repository.Workflows)
	if err := pack.read(user, "."); err != nil {
		return Pack{}, err
	}
	for _, verb := range pack.Verbs {
		if verb.Tag == "" || strings.ContainsFunc(verb.Tag, notInTag) {
			return Pack{}, fmt.Errorf("the verb tag %q may hold only letters, digits, - and _", verb.Tag)
		}
		if pack.Workflows[verb.Workflow] == "" {
			return Pack{}, fmt.Errorf("the verb %q names the workflow %q, which has no instruction; add it to %s or under workflows in %s",
				verb.Tag, verb.Workflow, workflowsFile, config.RepositoryFile)
		}
	}
	return pack, nil
}

func (p *Pack) read(folder fs.FS, dir string) error {
	var pack struct {
		Verbs []config.Verb `yaml:"verbs"`
	}
	var workflows map[string]string
	verbsErr := readYAML(folder, path.Join(dir, verbsFile), &pack)
	workflowsErr := readYAML(folder, path.Join(dir, workflowsFile), &workflows)
	p.extend(pack.Verbs, workflows)
	return errors.Join(verbsErr, workflowsErr)
}

func readYAML(folder fs.FS, name string, into any) error {
	file, err := folder.Open(name)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	defer file.Close()
	return config.DecodeYAML(name, file, into)
}

func (p *Pack) extend(verbs []config.Verb, workflows map[string]string) {
	for _, verb := range verbs {
		tag := normalTag(verb.Tag)
		i := slices.IndexFunc(p.Verbs, func(known config.Verb) bool { return known.Tag == tag })
		if i < 0 {
			i = len(p.Verbs)
			p.Verbs = append(p.Verbs, config.Verb{Tag: tag, Label: tag, Workflow: tag})
		}
		known := &p.Verbs[i]
		known.Emoji = cmp.Or(verb.Emoji, known.Emoji)
		known.Label = cmp.Or(verb.Label, known.Label)
		known.Workflow = cmp.Or(strings.ToLower(verb.Workflow), known.Workflow)
	}
	for _, id := range slices.Sorted(maps.Keys(workflows)) {
		p.Workflows[strings.ToLower(id)] = strings.TrimSpace(workflows[id])
	}
}

// Verb finds a verb by its tag, with or without the #, or by its emoji.
func (p Pack) Verb(name string) (config.Verb, error) {
	var tags []string
	for _, verb := range p.Verbs {
		if verb.Tag == normalTag(name) || (verb.Emoji != "" && normalEmoji(verb.Emoji) == normalEmoji(name)) {
			return verb, nil
		}
		tags = append(tags, verb.Tag)
	}
	return config.Verb{}, fmt.Errorf("%q is not a verb; use one of %s", name, strings.Join(tags, ", "))
}

// Tagged finds the verb that a comment names: by an emoji that begins it, or by
// its first #tag outside code.
func (p Pack) Tagged(comment string) (config.Verb, bool) {
	for _, verb := range p.Verbs {
		if verb.Emoji != "" && strings.HasPrefix(strings.TrimSpace(comment), normalEmoji(verb.Emoji)) {
			return verb, true
		}
	}
	// A fence has an odd number of backticks, as a span does, so prose and code
	// alternate between them.
	for i, stretch := range strings.Split(comment, "`") {
		if i%2 == 1 {
			continue
		}
		for word := range strings.FieldsSeq(stretch) {
			if !strings.HasPrefix(word, "#") {
				continue
			}
			if verb, err := p.Verb(strings.TrimRightFunc(word, notInTag)); err == nil {
				return verb, true
			}
		}
	}
	return config.Verb{}, false
}

func normalTag(tag string) string {
	return strings.ToLower(strings.TrimPrefix(strings.TrimSpace(tag), "#"))
}

// normalEmoji drops the variation selector, which keyboards add or leave out at will.
func normalEmoji(emoji string) string {
	return strings.ReplaceAll(strings.TrimSpace(emoji), "\ufe0f", "")
}

func notInTag(r rune) bool {
	return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("-_", r)
}
