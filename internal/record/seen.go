package record

import "github.com/gh-grippy/gh-grippy/internal/store"

// A Sighting is a pull request as the user last had it before them. A merge is of
// this head into this branch, or of nothing.
type Sighting struct {
	Head       string `json:"head"`
	BaseBranch string `json:"base_branch"`
}

var sightingDocument = store.Document[Sighting]{Scope: store.PerView, Name: "sighting"}

// SightingIn is zero for a pull request that the user has not seen.
func SightingIn(tx *store.Tx) (Sighting, error) { return sightingDocument.Get(tx) }

// noteSighting takes a new base branch only with a new change or a new reading. One
// that arrived behind the same diff has not been seen.
func (r *Record) noteSighting(tx *store.Tx, key string) error {
	if r.view.Kind != store.PullRequestView {
		return nil
	}
	now := Sighting{Head: r.source.Change().Head, BaseBranch: r.baseBranch}
	if now.BaseBranch != "" {
		return sightingDocument.Put(tx, now)
	}
	position, err := r.position(tx)
	if err != nil {
		return err
	}
	last, err := sightingDocument.Get(tx)
	if err != nil || (position.Seen == key && last.Head != "") {
		return err
	}
	pr, err := pullRequestDocument.Get(tx)
	if err != nil {
		return err
	}
	now.BaseBranch = pr.BaseBranch
	return sightingDocument.Put(tx, now)
}
