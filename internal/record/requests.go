package record

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/gh-grippy/gh-grippy/internal/store"
	"github.com/gh-grippy/gh-grippy/model"
)

// requestsDocument holds the requests for another review that have not arrived.
var requestsDocument = store.Document[[]model.ReviewRequest]{Scope: store.PerRecord, Name: "review_requests"}

// RequestsIn lists the record's queued requests for another review.
func RequestsIn(tx *store.Tx) ([]model.ReviewRequest, error) { return requestsDocument.Get(tx) }

// ChangeRequests replaces the queued requests with what change makes of them.
func ChangeRequests(tx *store.Tx, change func([]model.ReviewRequest) []model.ReviewRequest) error {
	queued, err := requestsDocument.Get(tx)
	if err != nil {
		return err
	}
	changed := change(slices.Clone(queued))
	if slices.Equal(changed, queued) {
		return nil
	}
	return requestsDocument.Put(tx, changed)
}

// Reviewers gives one review for each person who can be asked again: their last
// verdict, or else their last review.
func Reviewers(pr model.PullRequest) []model.Review {
	var last []model.Review
	for _, r := range pr.Reviews {
		ownReview := r.Mine || r.Author == pr.Author
		if ownReview || r.ReviewerID == "" {
			continue
		}
		i := slices.IndexFunc(last, func(earlier model.Review) bool { return earlier.Author == r.Author })
		switch {
		case i < 0:
			last = append(last, r)
		case r.State != "COMMENTED" || last[i].State == "COMMENTED":
			last[i] = r
		}
	}
	return last
}

// RequestReviews queues a request to each of some earlier reviewers, and returns
// their logins. With no names it means all whose approval does not stand.
func (r *Record) RequestReviews(ctx context.Context, names ...string) (logins []string, err error) {
	err = r.Update(ctx, func(tx *store.Tx) error {
		pr, err := pullRequestDocument.Get(tx)
		if err != nil {
			return err
		}
		chosen, err := chooseReviewers(pr, names)
		if err != nil {
			return err
		}
		return ChangeRequests(tx, func(queued []model.ReviewRequest) []model.ReviewRequest {
			for _, review := range chosen {
				logins = append(logins, review.Author)
				if !slices.ContainsFunc(queued, func(q model.ReviewRequest) bool { return q.Reviewer == review.Author }) {
					queued = append(queued, model.ReviewRequest{UID: store.NewUID(), Reviewer: review.Author, ReviewerID: review.ReviewerID})
				}
			}
			return queued
		})
	})
	return logins, err
}

// CancelRequests takes requests out of the pending review: all of them, given no names.
func (r *Record) CancelRequests(ctx context.Context, names ...string) error {
	found := false
	err := r.Update(ctx, func(tx *store.Tx) error {
		return ChangeRequests(tx, func(queued []model.ReviewRequest) []model.ReviewRequest {
			kept := slices.DeleteFunc(queued, func(q model.ReviewRequest) bool {
				return len(names) == 0 || slices.ContainsFunc(names, func(name string) bool { return isLogin(name, q.Reviewer) })
			})
			found = len(kept) < len(queued)
			return kept
		})
	})
	if err == nil && !found {
		return errors.New("no such request for a review is pending")
	}
	return err
}

func isLogin(typed, login string) bool {
	return strings.EqualFold(strings.TrimPrefix(strings.TrimSpace(typed), "@"), login)
}

func chooseReviewers(pr model.PullRequest, names []string) ([]model.Review, error) {
	reviewers := Reviewers(pr)
	if len(reviewers) == 0 {
		return nil, fmt.Errorf("nobody has reviewed %s yet, so nobody can be asked again", pr.Ref)
	}
	var chosen []model.Review
	var all []string
	for _, r := range reviewers {
		all = append(all, r.Author)
		if len(names) == 0 && r.State != "APPROVED" {
			chosen = append(chosen, r)
		}
	}
	for _, name := range names {
		i := slices.IndexFunc(all, func(login string) bool { return isLogin(name, login) })
		if i < 0 {
			return nil, fmt.Errorf("%q has not reviewed %s; its reviewers are %s", name, pr.Ref, strings.Join(all, ", "))
		}
		chosen = append(chosen, reviewers[i])
	}
	if len(chosen) == 0 {
		return nil, fmt.Errorf("every reviewer has approved %s; name the one to ask again: %s", pr.Ref, strings.Join(all, ", "))
	}
	return chosen, nil
}
