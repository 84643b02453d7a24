package record

import (
	"bytes"
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/gh-grippy/gh-grippy/internal/diff"
	"github.com/gh-grippy/gh-grippy/internal/post"
	"github.com/gh-grippy/gh-grippy/internal/safetext"
	"github.com/gh-grippy/gh-grippy/model"
)

// A SuggestionPatch is the accepted suggestions as a change to the loaded head.
type SuggestionPatch struct {
	Files []model.File
	// Taken counts the suggestions in Files.
	Taken   int
	LeftOut []LeftOut
}

// A LeftOut is an accepted suggestion that does not fit.
type LeftOut struct {
	model.Finding
	Why string
}

// SuggestionPatch gathers the suggestions of the findings and threads that the user accepted.
func (r *Record) SuggestionPatch(ctx context.Context) (SuggestionPatch, error) {
	state, err := r.State(ctx)
	if err != nil {
		return SuggestionPatch{}, err
	}
	var patch SuggestionPatch
	var paths []string
	byPath := map[string][]model.Finding{}
	for _, f := range state.Findings {
		offered := suggestionsOf(f)
		taken := f.Decision == model.Accepted || f.Private
		if !taken || len(offered) == 0 {
			continue
		}
		f.Suggestion = &offered[0]
		if why := misfit(f, len(offered)); why != "" {
			patch.LeftOut = append(patch.LeftOut, LeftOut{f, why})
			continue
		}
		paths = append(paths, f.Anchor.Path)
		byPath[f.Anchor.Path] = append(byPath[f.Anchor.Path], f)
	}
	slices.Sort(paths)
	for _, path := range slices.Compact(paths) {
		content, why := r.plainContent(ctx, path)
		if why == "" {
			patch.addFile(path, content, byPath[path])
			continue
		}
		for _, f := range byPath[path] {
			patch.LeftOut = append(patch.LeftOut, LeftOut{f, why})
		}
	}
	return patch, ctx.Err()
}

// suggestionsOf is a finding's own suggestion or, for someone else's thread, those
// of its first comment that has any. A later one is not what the user accepted.
func suggestionsOf(f model.Finding) []string {
	if f.Suggestion != nil {
		return []string{*f.Suggestion}
	}
	span := cmp.Or(len(f.Original), len(f.Anchor.Text))
	if f.Source != model.FromThread || f.Thread == nil {
		return post.Suggestions(f.Body, span)
	}
	for _, c := range f.Thread.Comments {
		if found := post.Suggestions(c.Body, span); len(found) > 0 {
			return found
		}
	}
	return nil
}

// remedyOf is the suggestion whose application settles a finding. One in someone
// else's reply, such as the author's, may not be what the reviewer asked for.
func remedyOf(f model.Finding) (suggestion string, ok bool) {
	if f.Source == model.FromThread && f.Thread != nil {
		own := *f.Thread
		own.Comments = slices.DeleteFunc(slices.Clone(own.Comments), func(c model.Comment) bool { return c.Author != f.Thread.Comments[0].Author })
		f.Thread = &own
	}
	if offered := suggestionsOf(f); len(offered) == 1 {
		return offered[0], true
	}
	return "", false
}

func misfit(f model.Finding, offered int) string {
	switch {
	case f.Rewritten():
		return "its lines have changed since it was made"
	case f.Status.Closed():
		return "it is " + string(f.Status) + " already"
	case f.Anchor.Line == 0 || f.Anchor.Side == model.Left:
		return "it is on no line of the new side"
	case offered > 1:
		return "it offers more than one"
	case strings.Contains(*f.Suggestion, safetext.Mask):
		return "a secret in it was hidden"
	}
	return ""
}

// plainContent is a file's very bytes, or says why a patch cannot be made from them.
func (r *Record) plainContent(ctx context.Context, path string) (content []byte, why string) {
	content, err := r.source.Content(ctx, path, model.Right)
	if err != nil {
		return nil, "its whole file is not at hand"
	}
	file, _ := r.source.Change().File(path)
	if id := diff.BlobID(content); len(id) == len(file.NewBlob) && id != file.NewBlob {
		return nil, "its file is not plain text"
	}
	return content, ""
}

// addFile applies suggestions from the top down. Of two on the same lines, the first goes.
func (p *SuggestionPatch) addFile(path string, before []byte, findings []model.Finding) {
	first := func(f model.Finding) int { return cmp.Or(f.Anchor.StartLine, f.Anchor.Line) - 1 }
	slices.SortStableFunc(findings, func(a, b model.Finding) int { return first(a) - first(b) })
	lines := slices.Collect(strings.Lines(string(before)))
	var after bytes.Buffer
	done := 0
	lastID := ""
	for _, f := range findings {
		switch {
		case f.Anchor.Line > len(lines):
			p.LeftOut = append(p.LeftOut, LeftOut{f, "its lines are no longer there"})
		case first(f) < done:
			p.LeftOut = append(p.LeftOut, LeftOut{f, "it overlaps " + lastID})
		default:
			after.WriteString(strings.Join(lines[done:first(f)], ""))
			after.WriteString(inPlaceOf(*f.Suggestion, lines, first(f), f.Anchor.Line))
			done = f.Anchor.Line
			lastID = f.ID
			p.Taken++
		}
	}
	after.WriteString(strings.Join(lines[done:], ""))
	if hunks := diff.Hunks(before, after.Bytes(), diff.Context); len(hunks) > 0 {
		p.Files = append(p.Files, model.File{Path: path, Status: model.Modified, Hunks: hunks})
	}
}

// inPlaceOf gives a suggestion the byte order mark and the line ends of lines[from:to].
func inPlaceOf(suggestion string, lines []string, from, to int) string {
	const mark = "\ufeff"
	if suggestion == "" {
		return ""
	}
	code := strings.TrimSuffix(strings.ReplaceAll(suggestion+"\n", "\r\n", "\n"), "\n")
	code = strings.TrimSuffix(code, "\n")
	if from == 0 && strings.HasPrefix(lines[0], mark) {
		code = mark + strings.TrimPrefix(code, mark)
	}
	last := lines[to-1]
	end := last[len(strings.TrimRight(last, "\r\n")):]
	if end == "\r\n" || (end == "" && strings.HasSuffix(lines[0], "\r\n")) {
		code = strings.ReplaceAll(code, "\n", "\r\n")
	}
	return code + end
}
