package review

import (
	"context"
	"slices"

	"github.com/gh-grippy/gh-grippy/internal/codenav"
	"github.com/gh-grippy/gh-grippy/internal/lookups"
	"github.com/gh-grippy/gh-grippy/model"
)

// Bounds on the definitions that go with one chunk.
const (
	maxNames       = 24 // that are looked for
	maxAttachments = 8
)

// definitionsFor looks up, for a model without tools, the names that a chunk's
// new lines use.
func (e *Engine) definitionsFor(ctx context.Context, c chunk) []lookups.Lookup {
	if c.source == nil {
		return nil
	}
	names := codenav.UsedNames(c.addedLines())
	names = names[:min(len(names), maxNames)]

	var attached []lookups.Lookup
	room := e.budget().lookups
	for d := range e.code.Resolve(ctx, c.source, names) {
		if c.shows(d) {
			continue
		}
		args := lookups.Arguments{Name: d.Name, Path: d.Path, Why: "the change uses it"}
		lookup := e.code.LookUp(ctx, lookups.DefinitionTool, args)
		if size := lookups.Tokens(lookup.Text); size <= room && len(attached) < maxAttachments {
			attached = append(attached, lookup)
			room -= size
		}
	}
	return attached
}

func (c chunk) addedLines() []string {
	var lines []string
	for _, r := range c.rows {
		if r.Mark == lookups.Added {
			lines = append(lines, r.Text)
		}
	}
	return lines
}

func (c chunk) shows(d codenav.Definition) bool {
	return d.Path == c.file.Path && slices.ContainsFunc(c.rows, func(r lookups.Row) bool {
		return r.Side() == model.Right && r.Number == d.Start
	})
}

// describeLookups words lookups for the user.
func describeLookups(all []lookups.Lookup) []model.Lookup {
	var described []model.Lookup
	for _, l := range all {
		described = append(described, model.Lookup{
			What: cleanText(l.Describe(), longestTitle),
			Why:  cleanText(l.Arguments.Why, longestTitle),
		})
	}
	return described
}
