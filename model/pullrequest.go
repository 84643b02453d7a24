package model

import (
	"fmt"
	"time"
)

// A Repository is a repository on a code host.
type Repository struct {
	Host  string `json:"host"`
	Owner string `json:"owner"`
	Name  string `json:"name"`
}

func (r Repository) String() string { return r.Owner + "/" + r.Name }

// A PullRequestRef names a pull request.
type PullRequestRef struct {
	Repository Repository `json:"repository"`
	Number     int        `json:"number"`
}

func (r PullRequestRef) String() string { return fmt.Sprintf("%s#%d", r.Repository, r.Number) }

// A PullRequest is what the code host said of a pull request at FetchedAt.
type PullRequest struct {
	Ref    PullRequestRef `json:"ref"`
	ID     string         `json:"id"` // the host's node id
	URL    string         `json:"url"`
	Title  string         `json:"title"`
	Body   string         `json:"body"`
	Author string         `json:"author"`
	Mine   bool           `json:"mine"`  // the signed-in user opened it
	State  string         `json:"state"` // OPEN, CLOSED or MERGED

	BaseBranch string `json:"base_branch"`
	HeadBranch string `json:"head_branch"`
	// HeadRepository is nil when the fork was deleted.
	HeadRepository *Repository `json:"head_repository,omitempty"`
	Head           string      `json:"head"`

	Commits   []Commit  `json:"commits,omitempty"`
	FetchedAt time.Time `json:"fetched_at"`
}
