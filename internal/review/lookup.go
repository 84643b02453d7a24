package review

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/gh-grippy/gh-grippy/internal/outline"
	"github.com/gh-grippy/gh-grippy/model"
)

// The tools' names.
const (
	definitionTool = "definition"
	signatureTool  = "signature"
	bodyTool       = "function_body"
	membersTool    = "type_members"
	readTool       = "read_file"
	searchTool     = "search"
	commitTool     = "commit_diff"
)

// Bounds on what one lookup gives.
const (
	pageLines       = 100
	definitionLines = 25
	maxDefinitions  = 3
	maxMatches      = 30
	lookupTokens    = 3000
)

// arguments are those of any tool.
type arguments struct {
	Name   string `json:"name,omitempty"`
	Path   string `json:"path,omitempty"`
	Line   int    `json:"line,omitempty"`
	Word   string `json:"word,omitempty"`
	Commit string `json:"commit,omitempty"`
	Why    string `json:"why,omitempty"`
}

// A lookup is one use of a tool, by the model or on its behalf.
type lookup struct {
	Tool      string    `json:"tool"`
	Arguments arguments `json:"arguments"`
	// Digest is of the text without line numbers. The cache keeps it in the
	// text's place.
	Digest string `json:"digest"`
	text   string
}

func (e *Engine) lookUp(ctx context.Context, tool string, args arguments) lookup {
	text := clip(e.code.answer(ctx, tool, args), lookupTokens)
	return lookup{tool, args, digest(withoutNumbers(text)), text}
}

// stillHold repeats cached lookups, which gives them back their texts, and
// reports whether the model would read the same again.
func (e *Engine) stillHold(ctx context.Context, lookups []lookup) bool {
	for i, old := range lookups {
		if lookups[i] = e.lookUp(ctx, old.Tool, old.Arguments); lookups[i].Digest != old.Digest {
			return false
		}
	}
	return true
}

var lineNumber = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?m)^\d+ `) })

func withoutNumbers(text string) string { return lineNumber().ReplaceAllString(text, "") }

// shown are lookups as the user reads them.
func shown(lookups []lookup) []model.Lookup {
	var all []model.Lookup
	for _, l := range lookups {
		all = append(all, model.Lookup{What: prose(l.what(), longestTitle), Why: prose(l.Arguments.Why, longestTitle)})
	}
	return all
}

func (l lookup) what() string {
	args := l.Arguments
	what := strings.ReplaceAll(l.Tool, "_", " ") + " of " + args.Name
	switch l.Tool {
	case readTool:
		what = fmt.Sprintf("%s from line %d", args.Path, max(args.Line, 1))
	case searchTool:
		what = "search for " + args.Word
	case commitTool:
		what = "commit " + args.Commit
	default:
		if args.Path != "" {
			what += " in " + args.Path
		}
	}
	return what
}

// answer runs a tool. What goes wrong is told to the model as text.
func (c *codebase) answer(ctx context.Context, tool string, args arguments) string {
	switch tool {
	case readTool:
		return c.page(ctx, args.Path, max(args.Line, 1))
	case searchTool:
		return c.matches(ctx, args.Word)
	case commitTool:
		return c.commit(ctx, args.Commit)
	}
	paths := []string{args.Path}
	if args.Path == "" {
		paths = c.candidates(ctx, args.Name)
	}
	found := c.definedIn(ctx, paths, args.Name)
	if found == nil {
		return fmt.Sprintf("No definition of %q was found.\n", args.Name)
	}
	var out strings.Builder
	for _, d := range found[:min(len(found), maxDefinitions)] {
		switch tool {
		case signatureTool:
			fmt.Fprintf(&out, "%q:\n%d | %s\n", d.path, d.Start, d.Signature)
		case bodyTool:
			out.WriteString(d.show(pageLines))
		default:
			out.WriteString(d.show(definitionLines))
		}
	}
	if tool == membersTool {
		out.WriteString(c.methods(ctx, paths, found[0].Name))
	}
	return out.String()
}

// show gives the first lines of a definition, with the comment above it.
func (d definition) show(lines int) string {
	const commentLines = 5
	start := d.Start
	for start > max(1, d.Start-commentLines) && strings.IndexAny(strings.TrimSpace(d.lines[start-2]), "/*@") == 0 {
		start--
	}
	text := d.excerpt(start, min(d.End, d.Start+lines-1))
	if d.End >= d.Start+lines {
		text += "...\n"
	}
	return text
}

func (c *codebase) methods(ctx context.Context, paths []string, owner string) string {
	var out strings.Builder
	for _, p := range paths[:min(len(paths), maxCandidates)] {
		for _, symbol := range c.symbols(ctx, p) {
			if symbol.Owner == owner && symbol.Kind == outline.Function {
				fmt.Fprintf(&out, "method in %q: %s\n", p, symbol.Signature)
			}
		}
	}
	return out.String()
}

func (c *codebase) page(ctx context.Context, name string, from int) string {
	src := c.open(ctx, name)
	switch {
	case src == nil:
		return fmt.Sprintf("%q is not a text file of this repository.\n", name)
	case from > len(src.lines):
		return fmt.Sprintf("%q ends before that line.\n", name)
	case from+pageLines > len(src.lines):
		return src.excerpt(from, len(src.lines)) + "(end of file)\n"
	}
	return src.excerpt(from, from+pageLines-1)
}

func (c *codebase) matches(ctx context.Context, word string) string {
	if strings.TrimSpace(word) == "" {
		return "Name a word to search for.\n"
	}
	var out strings.Builder
	left := maxMatches
	found := c.holding(ctx, word)
	if !found.whole {
		fmt.Fprintf(&out, "Only the changed code could be searched for %q.\n", word)
	}
	for _, p := range found.paths[:min(len(found.paths), maxCandidates)] {
		src := c.open(ctx, p)
		if src == nil {
			continue
		}
		fmt.Fprintf(&out, "%q:\n", p)
		for i, line := range src.lines {
			if !strings.Contains(line, word) {
				continue
			}
			out.WriteString(render([]row{unchangedRow(i+1, line)}, true))
			if left--; left == 0 {
				return out.String() + "(there may be more)\n"
			}
		}
	}
	if out.Len() == 0 {
		return fmt.Sprintf("The search for %q found nothing.\n", word)
	}
	return out.String()
}

// commit shows only the change's own commits, so the model's text never reaches git.
func (c *codebase) commit(ctx context.Context, id string) string {
	at := slices.IndexFunc(c.subject.Commits, func(commit model.Commit) bool { return id != "" && strings.HasPrefix(commit.ID, id) })
	if at < 0 || c.subject.CommitDiff == nil {
		return fmt.Sprintf("%q is not a commit of this change that can be shown.\n", id)
	}
	files, err := c.subject.CommitDiff(ctx, c.subject.Commits[at].ID)
	if err != nil {
		return "That commit could not be read.\n"
	}
	return c.diffText(files, lookupTokens)
}

// diffText shows the files that need reading, until it has about limit tokens.
func (c *codebase) diffText(files []model.File, limit int) string {
	var out strings.Builder
	for _, f := range files {
		if _, skipped := c.subject.Rules.Skip(f); skipped || limit <= 0 {
			continue
		}
		text := clip(fmt.Sprintf("%q:\n%s", f.Path, render(rowsOf(f, nil), true)), limit)
		out.WriteString(strings.TrimSuffix(text, "\n") + "\n")
		limit -= tokens(text)
	}
	return out.String()
}
