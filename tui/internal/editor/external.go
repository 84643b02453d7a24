package editor

import (
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"time"

	tea "charm.land/bubbletea/v2"

	"github.com/gh-grippy/gh-grippy/internal/launch"
	"github.com/gh-grippy/gh-grippy/internal/record"
	"github.com/gh-grippy/gh-grippy/internal/safetext"
	"github.com/gh-grippy/gh-grippy/model"
)

// externalMsg says that the user's own editor has ended.
type externalMsg struct {
	form *form
	path string
	// given is what the file held when the editor started.
	given string
	err   error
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
	stop := f.keepSaves(path, doc)
	f.w.Command(tea.ExecProcess(cmd, func(err error) tea.Msg {
		stop()
		return externalMsg{f, path, doc, err}
	}))
}

// saveInterval is how often the file is looked at while the user's editor has it.
const saveInterval = 200 * time.Millisecond

// keepSaves keeps whatever is saved to a file as the draft until it is stopped,
// since the terminal may close with the editor still open.
func (f *form) keepSaves(path, last string) (stop func()) {
	began := f.draft
	whole := f.needFinding() == ""
	done := make(chan struct{})
	go func() {
		for {
			select {
			case <-done:
				return
			case <-time.After(saveInterval):
			}
			if doc, ok := readSave(path, last); ok {
				draft, _ := draftFrom(doc, began, whole) // takeExternal reports a fault in the header
				draft.Anchor = began.Anchor
				last = doc
				f.autosave.write(draft)
			}
		}
	}()
	return func() { done <- struct{}{} }
}

// draftFrom reads a whole finding, or else a text alone. After an error all of the
// document is in the text.
func draftFrom(doc string, began model.Draft, whole bool) (model.Draft, error) {
	text := began
	text.Body = strings.Trim(strings.ReplaceAll(doc, "\r\n", "\n"), "\n")
	if !whole {
		return text, nil
	}
	draft, err := parseDocument(doc, began)
	if err != nil {
		return text, err
	}
	return draft, nil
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
	} else if doc == msg.given {
		f.followDetached(msg.path, doc)
		return
	}
	f.takeDocument(doc)
	f.w.Write(f.autosave.flush, func() { f.w.Fail(os.Remove(msg.path)) })
}

// takeDocument puts what the user's editor saved into the form.
func (f *form) takeDocument(doc string) {
	draft, err := draftFrom(doc, f.draft, f.needFinding() == "")
	if err != nil {
		f.w.Fail(fmt.Errorf("%w; all that you wrote is now in the text", err))
	}
	place := record.PlaceOf(draft.Anchor)
	draft.Anchor = f.draft.Anchor
	f.preview = nil
	f.load(draft)
	f.autosave.keep(draft)
	if place != record.PlaceOf(draft.Anchor) {
		f.moveTo(place)
	}
}

// readSave reads a file, and reports whether it was saved since it held last. An
// editor empties the file before it writes.
func readSave(path, last string) (doc string, saved bool) {
	doc, err := readDocument(path)
	return doc, err == nil && doc != last && doc != ""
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
