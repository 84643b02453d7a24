package submission

import (
	"context"
	"errors"
	"slices"

	"github.com/gh-grippy/gh-grippy/forge"
	"github.com/gh-grippy/gh-grippy/model"
)

// errNotShown says that the host's reads are behind its writes.
var errNotShown = errors.New("the host does not yet show what it accepted")

// CatchUp reads the pull request until it shows the draft that an interrupted
// submit sealed, or that submit's review. Going by an older reading would make
// the review a second time. It reports false if the draft stays away for as long
// as a submit waits, and so must have been deleted.
func (s Sender) CatchUp(ctx context.Context, pr model.PullRequest, submissionID string, sealed []string) (model.PullRequest, bool, error) {
	r := run{Sender: s, queue: Queue{ID: submissionID, Sealed: sealed}, host: indexHost(pr)}
	err := r.checkLag()
	if err != nil {
		err = r.readBack(ctx, err)
	}
	if errors.Is(err, errNotShown) {
		return r.host.PullRequest, false, nil
	}
	return r.host.PullRequest, true, err
}

// checkLag fails for a reading that is older than our last write. It goes by ids and
// not by markers: after a lost reply, a marker may be that of the earlier try,
// and hide that there are two. A reading can also be older than the one before it.
func (r *run) checkLag() error {
	shown := func(id string) bool { return r.host.ids[id] }
	r.awaited = slices.DeleteFunc(r.awaited, shown)
	if r.reviewShown() {
		r.submitted = true
		r.queue.Sealed = nil
	}
	lacksSealed := slices.ContainsFunc(r.queue.Sealed, func(id string) bool { return !shown(id) })
	lacksReview := r.submitted && !r.reviewShown()
	if len(r.awaited) > 0 || lacksSealed || lacksReview {
		return errNotShown
	}
	return nil
}

// seal stores the ids in a draft that is about to be submitted. From then on
// the draft is sealed: whatever a reading says, it may be published.
func (r *run) seal(d *draft) error {
	r.queue.Sealed = []string{d.ID}
	for _, c := range d.comments {
		r.queue.Sealed = append(r.queue.Sealed, c.ID)
	}
	return r.Seal(r.queue.Sealed)
}

func (r *run) unseal() error {
	if r.queue.Sealed == nil {
		return nil
	}
	r.queue.Sealed = nil
	return r.Seal(nil)
}

// discard deletes a draft. The host refuses that once a draft is submitted, so
// for a sealed one it tells what no reading can.
func (r *run) discard(ctx context.Context, draftID string) error {
	err := r.send(ctx, step{Write: forge.DiscardReview(draftID)})[0].Err
	if !slices.Contains(r.queue.Sealed, draftID) {
		return err
	}
	if isRefusal(err) && errors.Is(err, forge.ErrRefused) {
		r.submitted = true
		return nil
	}
	if err != nil {
		return err
	}
	return r.unseal()
}
