package fakegithub

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/gh-grippy/gh-grippy/internal/testkit/barerepo"
	"github.com/gh-grippy/gh-grippy/internal/testkit/fakehost"
	"github.com/gh-grippy/gh-grippy/model"
)

// A Proposal describes a pull request to open. Only Author is required.
type Proposal struct {
	Author, Title, Body string
	// Files are committed to Branch first, unless there are none.
	Files Files
	// Branch defaults to a new one, and Base to main.
	Branch, Base string
	// Fork is the OWNER/REPO that the branch is said to be in.
	Fork  string
	Draft bool
}

// A PullRequest follows its branch, whether that moves by Push or by git.
type PullRequest struct {
	Number int
	ID     string
	Branch string
	Repo   *Repository

	s          *Server
	proposal   Proposal
	state      string
	forkGone   bool
	base, head string
	created    time.Time
	updated    time.Time
	requested  []string
	reviews    []*Review
	threads    []*thread
	comments   []*Comment
	checks     map[string][]Check // by commit

	labels  []string
	issues  []issue
	stack   []*PullRequest
	merging Merging
	// asyncResult is what became of the last asynchronous merge.
	asyncResult object
}

// Open opens a pull request by "author" that changes files on a new branch.
func (r *Repository) Open(title string, files Files) *PullRequest {
	return r.Propose(Proposal{Author: "author", Title: title, Files: files})
}

// Propose opens a pull request.
func (r *Repository) Propose(p Proposal) *PullRequest {
	defer r.s.lock()()
	number := len(r.pulls) + 1
	p.Base = cmp.Or(p.Base, "main")
	p.Branch = cmp.Or(p.Branch, fmt.Sprintf("topic-%d", number))
	pr := &PullRequest{
		Number: number, ID: r.s.newID("PR"), Branch: p.Branch, Repo: r,
		s: r.s, proposal: p, state: "OPEN", created: r.s.now(), checks: map[string][]Check{},
	}
	if len(p.Files) > 0 {
		r.commit(pr.source(), cmp.Or(r.git.Tip(pr.source()), r.git.Tip(p.Base)), p.Title, p.Files)
	}
	r.pulls = append(r.pulls, pr)
	pr.follow()
	return pr
}

// Ref names the pull request as the product does.
func (p *PullRequest) Ref() model.PullRequestRef {
	owner, name, _ := strings.Cut(p.Repo.Name, "/")
	return model.PullRequestRef{Repository: model.Repository{Host: p.s.Host, Owner: owner, Name: name}, Number: p.Number}
}

// String is OWNER/REPO#NUMBER.
func (p *PullRequest) String() string { return p.Ref().String() }

// URL is the pull request's page.
func (p *PullRequest) URL() string {
	return fmt.Sprintf("https://%s/%s/pull/%d", p.s.Host, p.Repo.Name, p.Number)
}

// Head is the id of the head commit.
func (p *PullRequest) Head() string {
	defer p.s.lock()()
	return p.head
}

// Push adds a commit, and returns its id.
func (p *PullRequest) Push(message string, files Files) string {
	defer p.s.lock()()
	p.Repo.commit(p.source(), p.head, message, files)
	p.follow()
	return p.head
}

// Retarget gives the pull request another base branch, and leaves its head alone.
func (p *PullRequest) Retarget(branch string) {
	defer p.s.lock()()
	p.retarget(branch)
}

func (p *PullRequest) retarget(branch string) {
	p.proposal.Base = branch
	p.base = p.Repo.git.Tip(branch)
	p.updated = p.s.now()
}

// ForcePush replaces the branch with one commit on the tip of its base, as a
// rebase and squash would, and returns its id. The old commits are gone.
func (p *PullRequest) ForcePush(message string, files Files) string {
	defer p.s.lock()()
	old := p.head
	p.Repo.commit(p.source(), p.Repo.git.Tip(p.proposal.Base), message, files)
	p.follow()
	for _, review := range p.reviews {
		if review.Commit == old && review.State != pending {
			review.Commit = p.head // GitHub has been seen to do this
		}
	}
	p.Repo.git.Prune()
	return p.head
}

// Close closes the pull request and deletes its branch.
func (p *PullRequest) Close() {
	defer p.s.lock()()
	p.end("CLOSED")
}

// Merge moves the base branch to the head and deletes the pull request's branch.
func (p *PullRequest) Merge() {
	defer p.s.lock()()
	p.Repo.git.Write("refs/heads/"+p.proposal.Base, p.head)
	p.end("MERGED")
}

func (p *PullRequest) end(state string) {
	p.state = state
	p.updated = p.s.now()
	if state == "MERGED" {
		p.retargetChildren()
	}
	p.s.check(os.Remove(filepath.Join(p.Repo.Dir, "refs", "heads", p.source())))
}

// DeleteFork deletes the repository that the pull request came from.
func (p *PullRequest) DeleteFork() {
	defer p.s.lock()()
	p.forkGone = true
}

// Describe replaces the description.
func (p *PullRequest) Describe(body string) {
	defer p.s.lock()()
	p.proposal.Body = body
}

// RequestReview asks someone for a review, until they submit one.
func (p *PullRequest) RequestReview(login string) {
	defer p.s.lock()()
	p.requested = append(p.requested, login)
	p.updated = p.s.now()
}

// source is the ref that holds the branch. A fork's is set apart.
func (p *PullRequest) source() string {
	if p.proposal.Fork != "" {
		return "forks/" + p.proposal.Fork + "/" + p.Branch
	}
	return p.Branch
}

func (p *PullRequest) mergeBase() string { return p.Repo.git.MergeBase(p.base, p.head) }

func (p *PullRequest) files() []barerepo.ChangedFile { return p.Repo.git.Diff(p.mergeBase(), p.head) }

// follow takes in a push: threads move with their lines or become outdated.
func (p *PullRequest) follow() {
	tip := p.Repo.git.Tip(p.source())
	if tip == p.head || tip == "" || p.state != "OPEN" {
		return
	}
	oldBase := p.base
	oldHead := p.head
	p.base = p.Repo.git.Tip(p.proposal.Base)
	p.head = tip
	p.updated = p.s.now()
	p.Repo.git.Write(fmt.Sprintf("refs/pull/%d/head", p.Number), tip)
	for _, t := range p.threads {
		if t.Side == "LEFT" {
			p.carry(t, p.Repo.git.Diff(p.Repo.git.MergeBase(oldBase, oldHead), p.mergeBase()))
		} else {
			p.carry(t, p.Repo.git.Diff(oldHead, p.head))
		}
	}
}

func (p *PullRequest) carry(t *thread, pushed []barerepo.ChangedFile) {
	now, stillChanged := barerepo.FileAt(p.files(), t.Path)
	if t.Outdated || t.Line == 0 {
		t.Outdated = t.Outdated || !stillChanged
		return
	}
	edit, _ := barerepo.FileAt(pushed, t.Path)
	var lines []int
	for line := cmp.Or(t.StartLine, t.Line); line <= t.Line; line++ {
		lines = append(lines, edit.Carry(line))
	}
	if slices.ContainsFunc(lines, func(line int) bool { return now.Find(t.Side, line) < 0 }) {
		t.Outdated = true
		t.StartLine = 0
		t.Line = 0
		return
	}
	if t.StartLine > 0 {
		t.StartLine = lines[0]
	}
	t.Line = lines[len(lines)-1]
}

// A Check is a job on the head commit.
type Check struct {
	Name string
	// State is SUCCESS, FAILURE, PENDING or another of GitHub's conclusions.
	State string
	// Status makes it a commit status, which has neither annotations nor a log.
	Status      bool
	Title, Log  string
	Annotations []model.Annotation
	// Run counts the earlier runs of its workflow, whose checks stay listed.
	Run int

	id int64
}

// SetCheck adds a check to the head commit, or runs one of that name again.
func (p *PullRequest) SetCheck(check Check) {
	defer p.s.lock()()
	p.s.lastID++
	check.id = p.s.lastID
	others := fakehost.Filter(p.checks[p.head], func(c Check) bool { return c.Name != check.Name || c.Run != check.Run })
	p.checks[p.head] = append(others, check)
}
