package folds

import (
	"bytes"
	"cmp"
	"context"

	"github.com/gh-grippy/gh-grippy/model"
)

// A fate is what has been decided about a changed line.
type fate uint8

const (
	shown fate = iota
	moved
	bridged // moved, to or from a line that the diff calls unchanged
	reordered
	formatted
	renamed
)

// A line is a deleted or an added one.
type line struct {
	*model.Line
	unit *unit
	// block indexes finder.blocks.
	block int32
	// partner is the line on the other side that it may have moved from or to. If
	// it is bridged, it is the one above that. If renamed, it indexes finder.renames.
	partner int32
	traits  traits
	weight  uint8
	fate    fate
}

// A block is the changed lines between two unchanged ones.
type block struct {
	file *source
	// Blocks are at one station when no unchanged word lies between them.
	station     int32
	left, right stretch
	// below is the rest of its hunk.
	below []model.Line
}

// A stretch is the lines of one side from start up to end.
type stretch struct{ start, end int32 }

func (s stretch) size() int32 { return s.end - s.start }

// A source is a changed file.
type source struct {
	model.File
	oldLang, newLang *language
	// hasMarkup is set for JSX, in whose text spaces count.
	hasMarkup bool
}

// A scanner adds one file's changed lines to a finder.
type scanner struct {
	*finder
	file          *source
	before, after *outliner
	// base is the old content from line baseLine on, once it has been asked for.
	base     []byte
	baseLine int
	asked    bool
	inBlock  bool
}

func (f *finder) scan(ctx context.Context, file model.File) {
	src := &source{File: file, oldLang: languageOf(cmp.Or(file.OldPath, file.Path)), newLang: languageOf(file.Path)}
	s := scanner{finder: f, file: src, before: newOutliner(src.oldLang), after: newOutliner(src.newLang), baseLine: 1}
	f.station++
	next := 1
	for _, hunk := range file.Hunks {
		above := hunk.Above(model.Left)
		for ; next <= above; next++ {
			text, ok := s.baseText(ctx, next)
			if !ok {
				s.loseTrack()
				break
			}
			s.unchanged(text)
		}
		s.inBlock = false
		for i := range hunk.Lines {
			s.add(&hunk.Lines[i], hunk.Lines[i+1:])
		}
		next = above + hunk.OldLines + 1
	}
	// The last units are read to their ends.
	for file.Status != model.Added && file.Status != model.Deleted && s.inChangedUnit() {
		text, ok := s.baseText(ctx, next)
		if !ok {
			break
		}
		s.unchanged(text)
		next++
	}
	src.hasMarkup = src.hasMarkup || s.before.sawMarkup || s.after.sawMarkup
}

func (s *scanner) loseTrack() {
	s.file.hasMarkup = s.file.hasMarkup || s.before.sawMarkup || s.after.sawMarkup
	s.before.loseTrack()
	s.after.loseTrack()
	s.station++
}

func (s *scanner) inChangedUnit() bool { return s.before.unit.end > 0 || s.after.unit.end > 0 }

// baseText gives a line of the old content. It is asked for in order.
func (s *scanner) baseText(ctx context.Context, number int) (string, bool) {
	if !s.asked && s.code.Content != nil {
		s.asked = true
		// Content that cannot be read leaves the lines unsure.
		s.base, _ = s.code.Content(ctx, s.file.File, model.Left)
	}
	var text []byte
	for ; s.baseLine <= number; s.baseLine++ {
		if len(s.base) == 0 {
			return "", false
		}
		text, s.base, _ = bytes.Cut(s.base, []byte("\n"))
	}
	return string(text), true
}

func (s *scanner) unchanged(text string) {
	s.inBlock = false
	s.before.next(text)
	s.after.next(text)
	if weightOf(text) == 0 {
		return
	}
	s.station++
	s.before.unit.twin = cmp.Or(s.before.unit.twin, s.after.unit)
	s.after.unit.twin = s.before.unit
}

func (s *scanner) add(l *model.Line, below []model.Line) {
	if !l.Added() && !l.Deleted() {
		s.unchanged(l.Text)
		return
	}
	if !s.inBlock {
		s.inBlock = true
		left := int32(len(s.left))
		right := int32(len(s.right))
		s.blocks = append(s.blocks, block{s.file, s.station, stretch{left, left}, stretch{right, right}, nil})
	}
	last := len(s.blocks) - 1
	s.blocks[last].below = below
	if l.Added() {
		s.right = appendLine(s.right, l, s.after, last)
		s.blocks[last].right.end++
	} else {
		s.left = appendLine(s.left, l, s.before, last)
		s.blocks[last].left.end++
	}
}

func appendLine(lines []line, l *model.Line, o *outliner, block int) []line {
	index := int32(len(lines))
	found, isHead := o.next(l.Text)
	u := o.unit
	if u.end == 0 {
		u.first = index
	}
	u.end = index + 1
	if isHead {
		u.head = index
	}
	return append(lines, line{Line: l, unit: u, block: int32(block), partner: none, traits: found, weight: weightOf(l.Text)})
}
