package model

import (
	"fmt"
	"strings"
	"time"
)

// A Repository is a repository on a code host.
type Repository struct {
	// Host is NAME[:PORT][/PREFIX].
	Host string `json:"host"`
	// Owner may be nested: GROUP/SUBGROUP, or ORGANISATION/PROJECT.
	Owner string `json:"owner"`
	Name  string `json:"name"`

	Kind HostKind `json:"kind,omitempty"`
	// PlainHTTP says that the host is reached without TLS.
	PlainHTTP bool `json:"plain_http,omitempty"`
}

func (r Repository) String() string { return r.Owner + "/" + r.Name }

// Is reports whether two names are of one repository. Letter case does not count.
func (r Repository) Is(other Repository) bool {
	return strings.EqualFold(r.Host, other.Host) && strings.EqualFold(r.String(), other.String())
}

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
	Draft  bool           `json:"draft,omitempty"`

	BaseBranch string `json:"base_branch"`
	HeadBranch string `json:"head_branch"`
	// HeadRepository is nil when the fork was deleted.
	HeadRepository *Repository `json:"head_repository,omitempty"`
	// Base is a commit of the base branch, not necessarily the merge base.
	Base string `json:"base,omitempty"`
	Head string `json:"head"`
	// MergeBase is where the change begins. Only a submit's readings have it.
	MergeBase string `json:"-"`

	ChangedFiles int `json:"changed_files,omitempty"`
	Additions    int `json:"additions,omitempty"`
	Deletions    int `json:"deletions,omitempty"`

	// Each list is oldest first. Reviews and Threads include the viewer's own
	// pending ones.
	Commits  []Commit  `json:"commits,omitempty"`
	Reviews  []Review  `json:"reviews,omitempty"`
	Threads  []Thread  `json:"threads,omitempty"`
	Comments []Comment `json:"comments,omitempty"` // those on no line or file
	Checks   []Check   `json:"checks,omitempty"`   // of Head
	// ChecksProblem is a sentence on why Checks may be missing or behind.
	ChecksProblem string `json:"checks_problem,omitempty"`
	// Requested holds the logins of the people who are asked for a review now.
	Requested []string `json:"requested,omitempty"`
	// Reactions holds those on each comment or review, by its ID.
	Reactions map[string][]Reaction `json:"reactions,omitempty"`
	// Standing is read apart, like Checks, and is nil until then.
	Standing *Standing `json:"standing,omitempty"`

	// Traits are those of its host.
	Traits Traits `json:"traits,omitzero"`

	FetchedAt time.Time `json:"fetched_at"`
}

// Open reports whether the pull request is neither closed nor merged.
func (p PullRequest) Open() bool { return p.State == "OPEN" }

// A Review is a body and a verdict, under which comments were sent together.
type Review struct {
	Comment
	// State is PENDING, COMMENTED, APPROVED, CHANGES_REQUESTED or DISMISSED.
	State string `json:"state"`
	// Commit can be re-pointed by a force-push, so it does not prove what was read.
	Commit      string    `json:"commit,omitempty"`
	SubmittedAt time.Time `json:"submitted_at,omitzero"`
	// ReviewerID is the host's id of Author, and is empty unless that is a person.
	ReviewerID string `json:"reviewer_id,omitempty"`
}

// A CheckState is the outcome of one check, or of all the checks of a commit.
type CheckState string

// The check states. A commit that has no checks has the empty state.
const (
	CheckPending CheckState = "pending"
	CheckPassed  CheckState = "passed"
	CheckFailed  CheckState = "failed"
	CheckSkipped CheckState = "skipped"
)

// A Check is one job or status that ran on a commit.
type Check struct {
	ID      string     `json:"id"` // the host's node id
	Name    string     `json:"name"`
	State   CheckState `json:"state"`
	URL     string     `json:"url,omitempty"`
	Summary string     `json:"summary,omitempty"`
	// Job is the host's id for running it again, and is empty if it cannot be.
	Job string `json:"job,omitempty"`

	// A check that did not fail has only its first annotations, and no Log, which
	// is the end of its log.
	Annotations []Annotation `json:"annotations,omitempty"`
	Log         string       `json:"log,omitempty"`
}

// An Annotation is a check's remark on a line.
type Annotation struct {
	Path    string `json:"path"`
	Line    int    `json:"line"`
	Level   string `json:"level"` // FAILURE, WARNING or NOTICE
	Title   string `json:"title,omitempty"`
	Message string `json:"message"`
}
