package gitlab

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/gh-grippy/gh-grippy/forge/internal/host"
	"github.com/gh-grippy/gh-grippy/model"
)

// GitLab prepares a merge request's diff a moment after each push.
const (
	firstPreparationWait = 50 * time.Millisecond
	lastPreparationWait  = 4 * time.Second
)

func traits() model.Traits {
	return model.Traits{Publishing: model.PublishNotes, Suggestions: model.SuggestOffsets, OwnVerdicts: true, SlashCommands: true}
}

// A reading is all that GitLab said of one merge request.
type reading struct {
	address
	mr          mergeRequest
	viewer      user
	commits     []commit
	drafts      []draftNote
	discussions []discussion
	reviewers   []reviewer
	approvers   []user
	details     details
	// source is nil when the fork was deleted, or is hidden.
	source *model.Repository
}

func (c *client) PullRequest(ctx context.Context, ref model.PullRequestRef) (model.PullRequest, error) {
	asked := time.Now()
	mr, err := c.preparedMergeRequest(ctx, ref)
	if errors.Is(err, host.ErrNotFound) {
		return model.PullRequest{}, fmt.Errorf(
			"merge request %s was %w on %s; check the number and the project (--repo), and that your account can see it",
			ref, host.ErrNotFound, c.site.Host)
	}
	if err != nil {
		return model.PullRequest{}, fmt.Errorf("read %s: %w", ref, err)
	}
	r := reading{address: addressOf(mr), mr: mr, viewer: user{ID: -1}}
	if !mr.fromFork() {
		r.source = new(c.repository(projectPath(mr, ref)))
	}
	if !c.asJob {
		err = c.readRest(ctx, &r, projectPath(mr, ref))
	}
	if err != nil {
		return model.PullRequest{}, fmt.Errorf("read %s: %w", ref, err)
	}
	pr := r.pullRequest(ref)
	pr.FetchedAt = asked
	if err := c.addHunks(ctx, &r, pr); err != nil {
		return model.PullRequest{}, fmt.Errorf("read %s: %w", ref, err)
	}
	return pr, nil
}

// projectPath is the project's present name, which may not be the one asked for.
func projectPath(mr mergeRequest, ref model.PullRequestRef) string {
	path, _, _ := strings.Cut(mr.References.Full, "!")
	return cmp.Or(path, ref.Repository.String())
}

func (c *client) mergeRequest(ctx context.Context, route string) (mergeRequest, error) {
	mr, err := get[mergeRequest](ctx, c, route)
	if err == nil {
		c.versions.Store(versionKey{addressOf(mr), mr.DiffRefs.HeadSHA}, mr.DiffRefs)
	}
	return mr, err
}

func (c *client) preparedMergeRequest(ctx context.Context, ref model.PullRequestRef) (mergeRequest, error) {
	for wait := firstPreparationWait; ; wait *= 2 {
		mr, err := c.mergeRequest(ctx, fmt.Sprint(projectRoute(ref.Repository), "/merge_requests/", ref.Number))
		if err != nil || (mr.DiffRefs.BaseSHA != "" && mr.DiffRefs.HeadSHA == mr.SHA) {
			return mr, err
		}
		if wait > lastPreparationWait {
			return mr, errors.New("GitLab has no diff of it yet; try again in a moment, and check that its branch has commits")
		}
		select {
		case <-ctx.Done():
			return mr, ctx.Err()
		case <-time.After(wait):
		}
	}
}

func (c *client) readRest(ctx context.Context, r *reading, fullPath string) error {
	group, ctx := errgroup.WithContext(ctx)
	group.Go(func() error { return c.readNotes(ctx, r) })
	group.Go(func() (err error) {
		r.viewer, err = c.user(ctx)
		return err
	})
	group.Go(func() (err error) {
		r.commits, err = list[commit](ctx, c, r.route("commits"), nil)
		return err
	})
	group.Go(func() (err error) {
		r.reviewers, err = c.reviewers(ctx, r.address)
		return unlessHidden(err)
	})
	group.Go(func() (err error) {
		r.approvers, err = c.approvers(ctx, r.address)
		return unlessHidden(err)
	})
	group.Go(func() (err error) {
		r.details, err = c.readDetails(ctx, fullPath, r.iid)
		if errors.Is(err, host.ErrOffline) { // GraphQL can time out on a change that REST still serves
			return nil
		}
		return unlessHidden(err)
	})
	if r.source == nil && r.mr.SourceProjectID != 0 {
		group.Go(func() error {
			fork, err := c.project(ctx, r.mr.SourceProjectID)
			if err == nil {
				r.source = new(c.repository(fork.PathWithNamespace))
			}
			return unlessHidden(err)
		})
	}
	return group.Wait()
}

// readNotes reads the drafts first. The other way round, a note that is published
// in between would be in neither list, and would be posted again.
func (c *client) readNotes(ctx context.Context, r *reading) (err error) {
	r.drafts, err = get[[]draftNote](ctx, c, r.route("draft_notes"))
	if err != nil {
		return err
	}
	r.discussions, err = list[discussion](ctx, c, r.route("discussions"), nil)
	return err
}

func (r *reading) pullRequest(ref model.PullRequestRef) model.PullRequest {
	mr := r.mr
	author := mr.Author
	counted, _ := strconv.Atoi(strings.TrimSuffix(mr.ChangesCount, "+"))
	pr := model.PullRequest{
		Ref: ref, ID: r.mergeRequestID(), URL: mr.WebURL, Title: mr.Title, Body: mr.Description, State: state(mr.State), Draft: mr.Draft,
		Author: author.Username, Mine: author.ID == r.viewer.ID, Traits: traits(),
		BaseBranch: mr.TargetBranch, Base: mr.DiffRefs.BaseSHA, HeadBranch: mr.SourceBranch, Head: mr.DiffRefs.HeadSHA, HeadRepository: r.source,
		ChangedFiles: max(counted, r.details.size.FileCount), Additions: r.details.size.Additions, Deletions: r.details.size.Deletions,
		Commits: host.Convert(r.commits, commit.model),
	}
	slices.Reverse(pr.Commits)
	r.addConversation(&pr)
	return pr
}

// state counts locked, which a merge request is while it is being merged, as open.
func state(word string) string {
	if word == "closed" || word == "merged" {
		return strings.ToUpper(word)
	}
	return "OPEN"
}

func (c commit) model() model.Commit {
	subject, body, _ := strings.Cut(c.Message, "\n")
	return model.Commit{
		ID: c.ID, Author: c.AuthorName, Date: c.AuthoredDate, Subject: strings.TrimSpace(subject), Body: strings.TrimSpace(body),
	}
}

func (c *client) Head(ctx context.Context, pullRequestID string) (string, error) {
	id, err := parseID(pullRequestID)
	if err != nil {
		return "", err
	}
	mr, err := c.mergeRequest(ctx, id.route())
	return mr.SHA, err
}

// openMergeRequests are newest first. The end is source_branch or target_branch.
func (c *client) openMergeRequests(ctx context.Context, project any, end, branch string) ([]mergeRequest, error) {
	return list[mergeRequest](ctx, c, projectRoute(project)+"/merge_requests", url.Values{"state": {"opened"}, end: {branch}})
}

func (c *client) PullRequestFrom(ctx context.Context, repo model.Repository, owner, branch string) (model.PullRequestRef, error) {
	open, err := c.openMergeRequests(ctx, repo, "source_branch", branch)
	for i := 0; err == nil && i < len(open); i++ {
		var wanted bool
		wanted, err = c.isFrom(ctx, open[i], owner)
		if wanted {
			return model.PullRequestRef{Repository: repo, Number: int(open[i].IID)}, nil
		}
	}
	if err != nil {
		return model.PullRequestRef{}, fmt.Errorf("look for the merge request of %s: %w", branch, err)
	}
	return model.PullRequestRef{}, fmt.Errorf("an open merge request of %s: %w", branch, host.ErrNotFound)
}

// isFrom takes no owner to mean the project itself, or the user.
func (c *client) isFrom(ctx context.Context, mr mergeRequest, owner string) (bool, error) {
	if owner != "" {
		fork, err := c.project(ctx, mr.SourceProjectID)
		return strings.EqualFold(c.repository(fork.PathWithNamespace).Owner, owner), unlessHidden(err)
	}
	if !mr.fromFork() {
		return true, nil
	}
	viewer, err := c.user(ctx)
	return err == nil && mr.Author.ID == viewer.ID, err
}

func (c *client) CanWrite(ctx context.Context, repo model.Repository, login string) (bool, error) {
	const developer = 30
	type member struct {
		Username    string
		AccessLevel int `json:"access_level"`
	}
	members, err := list[member](ctx, c, projectRoute(repo)+"/members/all", url.Values{"query": {login}})
	if err != nil {
		return false, fmt.Errorf("ask whether %s may write to %s: %w", login, repo, err)
	}
	return slices.ContainsFunc(members, func(m member) bool {
		return strings.EqualFold(m.Username, login) && m.AccessLevel >= developer
	}), nil
}
