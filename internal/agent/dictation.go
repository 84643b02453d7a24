package agent

import (
	"context"
	"errors"

	"github.com/gh-grippy/gh-grippy/internal/app"
	"github.com/gh-grippy/gh-grippy/internal/brief/voice"
	"github.com/gh-grippy/gh-grippy/internal/record"
	"github.com/gh-grippy/gh-grippy/model"
)

// KeepDictation saves the words of a dictation that has no editor left to go
// to as a draft comment.
func KeepDictation(ctx context.Context, s *app.Session, at model.Anchor, words func() (string, error)) error {
	text, err := words()
	if errors.Is(err, voice.ErrNoSpeech) {
		return nil
	} else if err != nil {
		return err
	}
	draft := model.Draft{Kind: model.DraftComment, Wording: model.Wording{Body: text}}
	draft.Anchor, draft.Placement, err = s.Record.Anchor(ctx, record.PlaceOf(at))
	if err != nil {
		draft.Anchor = at
		draft.Placement = model.Outdated
	}
	_, err = s.Record.SaveDraft(ctx, draft)
	return err
}
