// Package host is what each kind of code host implements for forge.Client, and
// the plain data that passes between them.
//
// A Write carries only ids, so a host whose calls need more puts that in the ids
// of its readings. They are unique within a reading, and outlast a rename.
package host

import (
	"context"
	"time"

	"github.com/gh-grippy/gh-grippy/internal/post"
	"github.com/gh-grippy/gh-grippy/model"
)

// A Site is one server, as Open is given it.
type Site struct {
	Kind model.HostKind
	// Host is NAME[:PORT][/PREFIX].
	Host      string
	PlainHTTP bool
	// Token is empty when the host's own command is to be asked for one.
	Token string
	// TokenEnv names the variable that Token came from, if any.
	TokenEnv string
	// TakenEnv names variables that hold other hosts' tokens.
	TakenEnv []string
	// Socket, if set, takes every connection.
	Socket  string
	Timeout time.Duration
	// Projects is shared with the forge.Client, and is never nil.
	Projects *Projects
}

// URL is the site's front page, without a final slash.
func (s Site) URL() string { return s.Repository("", "").SiteURL() }

// Repository names one on the site.
func (s Site) Repository(owner, name string) model.Repository {
	return model.Repository{Host: s.Host, Owner: owner, Name: name, Kind: s.Kind, PlainHTTP: s.PlainHTTP}
}

// A Host is one site's API. Unless said here, a method is as in forge.Client.
type Host interface {
	Viewer(context.Context) (string, error)
	// PullRequest fills in the Traits too.
	PullRequest(context.Context, model.PullRequestRef) (model.PullRequest, error)
	Head(ctx context.Context, pullRequestID string) (string, error)
	// PullRequestFrom is PullRequestFromFork, or with no owner PullRequestOf.
	PullRequestFrom(ctx context.Context, repo model.Repository, owner, branch string) (model.PullRequestRef, error)
	Checks(context.Context, model.PullRequest) ([]model.Check, error)
	Standing(context.Context, model.PullRequest) (model.Standing, error)
	CanWrite(ctx context.Context, repo model.Repository, login string) (bool, error)
	Involved(context.Context) ([]model.Listing, Hidden, error)
	Files

	// Send gives one outcome for each write.
	Send(context.Context, []Write) []Outcome
	Merge(context.Context, model.PullRequest, MergeOptions) (MergeOutcome, error)
	Rerun(context.Context, model.Repository, model.Check) error
}

// Hidden is what a search found and the token may not see.
type Hidden struct {
	// Count is the least number of results, or 0 if the host gave no sign of it.
	Count int
	// SignOn says that an organisation's SAML single sign-on is the cause.
	SignOn bool
	// SignOnURL is where to authorise the token, if that is known.
	SignOnURL string
}

// IsReviewBody reports whether a general comment stands for a review, on a host
// that has no such thing.
func IsReviewBody(text string) bool { return post.Parse(text).Submission != "" }

// Convert maps a list. It gives nil for an empty one.
func Convert[From, To any](list []From, one func(From) To) []To {
	var converted []To
	for _, item := range list {
		converted = append(converted, one(item))
	}
	return converted
}
