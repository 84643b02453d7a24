package record

import (
	"github.com/gh-grippy/gh-grippy/internal/store"
	"github.com/gh-grippy/gh-grippy/model"
)

// MarkPosted records where findings have arrived, by their UIDs.
func MarkPosted(tx *store.Tx, postings map[string]model.Posting) error {
	findings, err := tx.Findings()
	for _, f := range findings {
		if posting, ok := postings[f.UID]; ok && f.Posting == nil && err == nil {
			f.Posting = &posting
			err = tx.SaveFinding(&f)
		}
	}
	return err
}

// ChangeActions saves each of a view's thread actions that change alters.
func ChangeActions(tx *store.Tx, change func(*model.Action)) error {
	actions, err := tx.Actions()
	for _, before := range actions {
		after := before
		change(&after)
		if after != before && err == nil {
			err = tx.SaveAction(&after)
		}
	}
	return err
}
