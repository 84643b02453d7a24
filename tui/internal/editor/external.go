package editor

import (
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	tea "charm.land/bubbletea/v2"

	"github.com/gh-grippy/gh-grippy/internal/app"
	"github.com/gh-grippy/gh-grippy/internal/safetext"
	"github.com/gh-grippy/gh-grippy/tui/internal/launch"
)

// externalMsg says that the user's own editor has ended.
type externalMsg struct {
	form *form
	path string
	err  error
}

func (f *form) openExternal() {
	doc := f.draft.Body + "\n"
	if f.needFinding() == "" {
		doc = formatDocument(f.draft)
	}
	file, err := os.CreateTemp("", "grippy-*.md")
	if err != nil {
		f.w.Fail(err)
		return
	}
	path := file.Name()
	_, writeErr := file.WriteString(doc)
	cmd, err := launch.Editor(path, 0)
	if err := errors.Join(writeErr, file.Close(), err); err != nil {
		f.w.Fail(errors.Join(err, os.Remove(path)))
		return
	}
	f.w.Command(tea.ExecProcess(cmd, func(err error) tea.Msg { return externalMsg{f, path, err} }))
}

// takeExternal takes what was saved even from an editor that failed afterwards.
func (f *form) takeExternal(msg externalMsg) {
	doc, err := readDocument(msg.path)
	if err != nil {
		f.w.Fail(fmt.Errorf("your text could not be read back from %s: %w", msg.path, err))
		return
	}
	if msg.err != nil {
		f.w.Fail(launch.EditorFailed(msg.err))
	}
	whole := f.draft
	whole.Body = strings.Trim(strings.ReplaceAll(doc, "\r\n", "\n"), "\n")
	draft := whole
	if f.needFinding() == "" {
		if draft, err = parseDocument(doc, f.draft); err != nil {
			draft = whole
			f.w.Fail(fmt.Errorf("%w; all that you wrote is now in the text", err))
		}
	}
	place := app.PlaceOf(draft.Anchor)
	draft.Anchor = f.draft.Anchor
	f.preview = nil
	f.load(draft)
	f.keeper.keep(draft)
	f.w.Write(f.keeper.flush, func() { f.w.Fail(os.Remove(msg.path)) })
	if place != app.PlaceOf(draft.Anchor) {
		f.moveTo(place)
	}
}

func readDocument(path string) (string, error) {
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer file.Close()
	text, err := io.ReadAll(safetext.Decode(file))
	return string(text), err
}
