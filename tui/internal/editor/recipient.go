package editor

import "github.com/gh-grippy/gh-grippy/model"

func (f *form) needThread() string {
	if on := f.w.Finding(f.draft.FindingID); f.draft.Kind != model.DraftReply || on == nil || on.Thread == nil {
		return "That is for a reply on a finding with a thread."
	}
	return ""
}

func (f *form) toggleRecipient() {
	f.draft.Local = !f.draft.Local
	f.autosave.keep(f.draft)
}
