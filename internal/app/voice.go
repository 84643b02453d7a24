package app

import (
	"context"
	"errors"

	"github.com/gh-grippy/gh-grippy/internal/brief/voice"
	"github.com/gh-grippy/gh-grippy/model"
)

// A Dictation is a recording that has begun.
type Dictation = voice.Recording

// Dictate starts recording from the microphone.
func (a *App) Dictate() (*Dictation, error) { return a.voice().Record() }

// Transcribe returns the words in a sound file.
func (a *App) Transcribe(ctx context.Context, file string) (string, error) {
	return a.voice().Transcribe(ctx, file)
}

// KeepDictation saves the words of a dictation that has no editor left to go
// to as a draft comment.
func (s *Session) KeepDictation(ctx context.Context, at model.Anchor, words func() (string, error)) error {
	text, err := words()
	if errors.Is(err, voice.ErrNoSpeech) {
		return nil
	} else if err != nil {
		return err
	}
	draft := model.Draft{Kind: model.DraftComment, Wording: model.Wording{Body: text}}
	if draft.Anchor, draft.Placement, err = s.Anchor(ctx, PlaceOf(at)); err != nil {
		draft.Anchor, draft.Placement = at, model.Outdated
	}
	_, err = s.SaveDraft(ctx, draft)
	return err
}

func (a *App) voice() voice.Tools { return voice.Tools{Settings: a.Settings.Voice, DataDir: a.dataDir} }
