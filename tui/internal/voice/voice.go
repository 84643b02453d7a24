// Package voice turns speech into a comment.
package voice

import (
	"context"
	"sync"
	"time"

	tea "charm.land/bubbletea/v2"

	"github.com/gh-grippy/gh-grippy/internal/agent"
	"github.com/gh-grippy/gh-grippy/internal/brief/voice"
	"github.com/gh-grippy/gh-grippy/model"
	"github.com/gh-grippy/gh-grippy/tui/internal/keys"
	"github.com/gh-grippy/gh-grippy/tui/internal/ui"
)

// name is that of the action and its progress.
const name = "dictate"

// longestTap tells a key that was tapped from one that was held.
const longestTap = 500 * time.Millisecond

type feature struct {
	w    *ui.Workbench
	take *take // nil between dictations
	// reportsReleases is set once the terminal is known to.
	reportsReleases bool
}

// A take is one dictation, from the key to the text.
type take struct {
	dictation *voice.Recording
	anchor    model.Anchor
	began     time.Time
	// down is set until the key that began it comes up, and repeated if it
	// repeated meanwhile.
	down, repeated bool
	// words waits for the recorder to end, and transcribes once.
	words func() (string, error)
}

// New returns the feature.
func New(w *ui.Workbench) ui.Feature { return &feature{w: w} }

func (f *feature) Bindings() []keys.Binding {
	return []keys.Binding{{
		Name: name, Scope: keys.Always, Keys: []string{"ctrl+r"},
		Help: "dictate: tap to start and stop, or hold", Disabled: f.needPlace, Run: f.press,
	}}
}

func (f *feature) needPlace() string {
	if pane := f.w.Focused(); f.take != nil || (pane != nil && pane.Typing) {
		return ""
	}
	return f.w.NeedFile()
}

func (f *feature) Update(msg tea.Msg) {
	switch msg := msg.(type) {
	case tea.KeyboardEnhancementsMsg:
		f.reportsReleases = msg.SupportsEventTypes()
	case tea.KeyReleaseMsg:
		f.reportsReleases = true
		f.release()
	case ui.Leaving:
		if t := f.take; t != nil {
			t.dictation.Stop()
			f.w.Keep(func(ctx context.Context) error { return agent.KeepDictation(ctx, f.w.Session, t.anchor, t.words) })
		}
	}
}

func (f *feature) press() {
	switch {
	case f.take == nil:
		f.start()
	case f.take.down:
		f.take.repeated = true
	default:
		f.take.dictation.Stop()
	}
}

// release takes any key's release for ours, since ctrl may come up first.
func (f *feature) release() {
	if t := f.take; t != nil && t.down {
		t.down = false
		if t.repeated || time.Since(t.began) > longestTap {
			t.dictation.Stop()
		}
	}
}

func (f *feature) start() {
	dictation, err := f.w.App.Voice().Record()
	if err != nil {
		f.w.Fail(err)
		return
	}
	t := &take{dictation: dictation, anchor: f.w.Selection().Anchor, began: time.Now(), down: f.reportsReleases}
	t.words = sync.OnceValues(func() (string, error) {
		<-dictation.Ended()
		f.w.Post(func() { f.w.ShowProgress(ui.Progress{ID: name, Label: "transcribing"}) })
		// Closing the screen does not cancel it: the words then become a draft.
		return dictation.Transcribe(context.Background())
	})
	f.take = t
	f.w.ShowProgress(ui.Progress{ID: name, Label: "● recording", Cancel: name})
	ui.Go(f.w, func(context.Context) (string, error) { return t.words() }, func(text string, err error) {
		f.take = nil
		f.w.EndProgress(name)
		f.w.Fail(err)
		if err == nil {
			f.w.Send(ui.Insert{Text: text, Anchor: t.anchor})
		}
	})
}
