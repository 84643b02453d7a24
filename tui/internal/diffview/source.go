package diffview

import (
	"cmp"
	"errors"
	"slices"
	"sort"
	"strings"

	"github.com/gh-grippy/gh-grippy/internal/codenav/outline"
	"github.com/gh-grippy/gh-grippy/internal/diff"
	"github.com/gh-grippy/gh-grippy/internal/safetext"
	"github.com/gh-grippy/gh-grippy/model"
	"github.com/gh-grippy/gh-grippy/tui/internal/syntax"
	"github.com/gh-grippy/gh-grippy/tui/internal/theme"
)

const (
	// deepestExact is the last line that is coloured from the top of its file,
	// which is what makes colours right inside a long comment or string.
	deepestExact = 20000
	// colourRun is the number of lines coloured around one that needs it.
	colourRun = 200
	// mostSources is the number of files off the screen that keep their text.
	mostSources = 16
	mostJobs    = 2
)

type sourceState uint8

const (
	unread sourceState = iota
	read
	unreadable // as for a patch: there are only the hunks
)

// A source is what is known of a file beyond its hunks.
type source struct {
	state    sourceState
	err      error
	busy     bool
	length   int // of the new side, or 0; it outlives the text
	text     map[model.Side][]string
	outlines map[model.Side]outline.Outline
	language *syntax.Language
	colours  map[lineKey][]syntax.Span
}

// raw is a line of the new side, or nothing until that is read.
func (s source) raw(line int) string {
	if text := s.text[model.Right]; line <= len(text) {
		return text[line-1]
	}
	return ""
}

// A Job runs off the update loop, and returns what to call back on it.
type Job func() (finish func())

// Work returns the jobs that read and colour the files near the screen. Ask
// again after every frame.
func (v *View) Work() []Job {
	var jobs []Job
	for _, p := range v.nearScreen() {
		if v.working == mostJobs {
			break
		}
		f := v.files[p.file]
		if job := v.jobFor(f, v.row(p)); job != nil {
			jobs = append(jobs, v.track(f, job))
		}
	}
	return jobs
}

func (v *View) track(f *file, job Job) Job {
	f.source.busy = true
	version := f.version
	v.working++
	return func() func() {
		finish := job()
		return func() {
			v.working--
			if f.version == version {
				f.source.busy = false
				finish()
			}
		}
	}
}

// nearScreen lists the rows on screen and a screenful after them.
func (v *View) nearScreen() []position {
	rows := v.frame()
	if len(rows) == 0 {
		return nil
	}
	near := make([]position, 0, 2*v.height)
	for p, ok := rows[0].position, true; ok && len(near) < cap(near); p, ok = v.step(p, 1) {
		near = append(near, p)
	}
	return near
}

func (v *View) jobFor(f *file, r row) Job {
	showsContext := len(f.opened) > 0 && !f.folded
	wantsText := r.isCode() || r.kind == gapRow || showsContext
	switch {
	case f.source.busy || !wantsText || !f.loaded:
		return nil
	case f.source.state == unread:
		return v.readJob(f)
	case f.source.language == nil || v.theme.Syntax == (theme.Syntax{}):
		return nil
	}
	for _, side := range sides {
		key := lineKey{side, r.number(side)}
		shown := key.line > 0 && (side == model.Right || r.old.Deleted())
		if _, done := f.source.colours[key]; shown && !done {
			return v.colourJob(f, key)
		}
	}
	return nil
}

func (v *View) readJob(f *file) Job {
	loaded := f.File
	content := v.content
	if f.asCells {
		// The file's text is JSON, so only the hunks are coloured.
		loaded.Path = notebookLanguage
		content = func(string) ([]byte, error) { return nil, errors.ErrUnsupported }
	}
	return func() func() {
		s := source{state: read, language: syntax.For(loaded.Path), colours: map[lineKey][]syntax.Span{}}
		s.text, s.err = readSides(loaded, content)
		if s.err != nil {
			s.state = unreadable
		}
		s.length = len(s.text[model.Right])
		s.outlines = map[model.Side]outline.Outline{}
		for side, lines := range s.text {
			s.outlines[side] = outline.Parse(loaded.Path, lines[:min(len(lines), deepestExact)])
		}
		return func() {
			v.change(f, func() { f.source = s })
			v.resume(f)
			v.forgetOldSources(f)
		}
	}
}

func readSides(f model.File, content Content) (text map[model.Side][]string, err error) {
	var after []byte
	if f.Exists(model.Right) {
		after, err = content(f.Path)
		if err != nil {
			return nil, err
		}
	}
	text = map[model.Side][]string{model.Right: diff.SplitLines(after)}
	// The old side only colours deleted lines, which their hunk can do at a pinch.
	if before, err := diff.Revert(after, f.Hunks); err == nil && f.Deletions > 0 {
		text[model.Left] = diff.SplitLines(before)
	}
	return text, nil
}

func (v *View) forgetOldSources(newest *file) {
	v.sourced = append(v.sourced, newest)
	near := v.nearScreen()
	spare := len(v.sourced) - mostSources
	v.sourced = slices.DeleteFunc(v.sourced, func(f *file) bool {
		inUse := f.source.busy || slices.ContainsFunc(near, func(p position) bool { return p.file == f.index })
		if spare <= 0 || inUse {
			return false
		}
		spare--
		f.source = source{length: f.source.length}
		return true
	})
}

func (v *View) colourJob(f *file, key lineKey) Job {
	language := f.source.language
	first, lines := f.linesAround(key, colourRun)
	count := len(lines)
	if whole := f.source.text[key.side]; key.line <= min(len(whole), deepestExact) {
		// Each run starts over, so doubling keeps their sum linear.
		first = 1
		lines = whole[:min(len(whole), deepestExact+colourRun)]
		count = 2*key.line + colourRun
	}
	return func() func() {
		shown := make([]string, len(lines))
		for i, line := range lines {
			shown[i] = display(line)
		}
		spans := language.Colour(shown, count)
		return func() {
			f.source.colours[key] = nil // even if the file has fewer lines than its hunks say
			for i, s := range spans {
				f.source.colours[lineKey{key.side, first + i}] = s
			}
			v.drawn.clear()
		}
	}
}

// linesAround returns a line with up to reach lines on either side, and the number
// of the first. Without the file's text, they stop at the edges of the hunk.
func (f *file) linesAround(key lineKey, reach int) (first int, lines []string) {
	if text := f.source.text[key.side]; key.line <= len(text) {
		first = max(1, key.line-reach)
		return first, text[first-1 : min(len(text), key.line+reach)]
	}
	for _, l := range f.hunkAt(key).Lines {
		if n := l.Number(key.side); n > key.line+reach {
			break
		} else if n > 0 && n >= key.line-reach {
			first = cmp.Or(first, n)
			lines = append(lines, l.Text)
		}
	}
	return first, lines
}

func (f *file) hunkAt(key lineKey) model.Hunk {
	i := sort.Search(len(f.Hunks), func(i int) bool {
		h := f.Hunks[i]
		if key.side == model.Left {
			return h.OldStart+h.OldLines > key.line
		}
		return h.NewStart+h.NewLines > key.line
	})
	if i == len(f.Hunks) || !f.Hunks[i].Holds(key.side, key.line) {
		return model.Hunk{}
	}
	return f.Hunks[i]
}

// enclosing names the function or type that a line is in. Without an outline it
// falls back on what the hunk's header says.
func (f *file) enclosing(key lineKey) string {
	if symbols := f.source.outlines[key.side]; len(symbols) > 0 && key.line <= deepestExact {
		symbol, _ := symbols.Enclosing(key.line)
		return safetext.Line(symbol.Signature)
	}
	return safetext.Line(strings.Join(strings.Fields(f.hunkAt(key).Section), " "))
}
