package gitea

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"time"

	sdk "code.gitea.io/sdk/gitea"
	"golang.org/x/sync/errgroup"

	"github.com/gh-grippy/gh-grippy/forge/internal/host"
	"github.com/gh-grippy/gh-grippy/forge/internal/rest"
	"github.com/gh-grippy/gh-grippy/model"
)

// A pullReply is a pull request with the parts that every one has.
type pullReply struct {
	*sdk.PullRequest
	at pull
}

func (c *Client) getPull(ctx context.Context, owner, name string, number int64) (pullReply, error) {
	got, err := read(ctx, c, func(s *sdk.Client) (*sdk.PullRequest, *sdk.Response, error) {
		return s.GetPullRequest(owner, name, number)
	})
	if err != nil {
		return pullReply{}, err
	}
	if got.Head == nil || got.Base == nil || got.Base.Repository == nil {
		return pullReply{}, fmt.Errorf("%s does not answer as Gitea does; check its kind in the hosts setting", c.site.Host)
	}
	c.repository(got.Base.Repository)
	return pullReply{got, pull{got.Base.Repository.ID, number, owner, name}}, nil
}

func (c *Client) pullOf(ctx context.Context, ref model.PullRequestRef) (pullReply, error) {
	return c.getPull(ctx, ref.Repository.Owner, ref.Repository.Name, int64(ref.Number))
}

func (p pullReply) state() string {
	if p.HasMerged {
		return "MERGED"
	}
	return strings.ToUpper(string(p.State))
}

func orZero[T any](p *T) (value T) {
	if p != nil {
		return *p
	}
	return value
}

// bare has none of the lists.
func (c *Client) bare(ref model.PullRequestRef, p pullReply, me *sdk.User) model.PullRequest {
	pr := model.PullRequest{
		Ref: ref, ID: p.at.id(), URL: ref.URL(), Title: p.Title, Body: p.Body, State: p.state(), Draft: p.Draft,
		Author: login(p.Poster), Mine: sameUser(p.Poster, me),
		BaseBranch: p.Base.Name, Base: p.Base.Sha, HeadBranch: p.Head.Name, Head: p.Head.Sha,
		ChangedFiles: orZero(p.ChangedFiles), Additions: orZero(p.Additions), Deletions: orZero(p.Deletions),
	}
	if p.HasMerged || pr.Base == "" { // the branch has taken the head in, or is gone
		pr.Base = p.MergeBase
	}
	if p.Head.Repository != nil {
		pr.HeadRepository = new(c.repository(p.Head.Repository))
	}
	return pr
}

// PullRequest takes five requests, and one more for each review that has comments.
func (c *Client) PullRequest(ctx context.Context, ref model.PullRequestRef) (model.PullRequest, error) {
	asked := time.Now()
	me, err := c.me(ctx)
	if err != nil {
		return model.PullRequest{}, fmt.Errorf("read %s: %w", ref, err)
	}
	p, err := c.pullOf(ctx, ref)
	if errors.Is(err, host.ErrNotFound) {
		return model.PullRequest{}, fmt.Errorf(
			"pull request %s was %w on %s; check the number and the repository (--repo), and that your account can see it",
			ref, host.ErrNotFound, c.site.Host)
	} else if err != nil {
		return model.PullRequest{}, fmt.Errorf("read %s: %w", ref, err)
	}
	pr := c.bare(ref, p, me)
	pr.FetchedAt = asked
	pr.Traits = model.Traits{
		Publishing: model.PublishAtOnce, Suggestions: model.SuggestNothing,
		NoRanges: true, NoFileComments: true, NoReplies: true, LooseApproval: true,
	}
	var talk conversation
	group, ctx := errgroup.WithContext(ctx)
	group.Go(func() error {
		commits, err := list[commit](ctx, c, p.at.path("pulls")+"/commits?"+onlyCommits)
		pr.Commits = host.Convert(commits, commit.model)
		slices.Reverse(pr.Commits)
		return err
	})
	group.Go(func() (err error) {
		talk, err = c.conversation(ctx, p.at, me)
		if err == nil && len(talk.inReviews) > 0 {
			pr.Traits.NoResolving, err = c.lacksResolving(ctx)
		}
		return err
	})
	if err := group.Wait(); err != nil {
		return model.PullRequest{}, fmt.Errorf("read %s: %w", ref, err)
	}
	talk.fill(&pr)
	return pr, nil
}

// onlyCommits spares the server a diff and a signature check for each.
const onlyCommits = "files=false&stat=false&verification=false"

type commit struct {
	SHA     string
	Parents []struct{ SHA string }
	Commit  struct {
		Message string
		Author  struct {
			Name string
			Date time.Time
		}
	}
}

func (c commit) model() model.Commit {
	subject, body, _ := strings.Cut(c.Commit.Message, "\n")
	return model.Commit{
		ID: c.SHA, Author: c.Commit.Author.Name, Date: c.Commit.Author.Date,
		Subject: strings.TrimSpace(subject), Body: strings.TrimSpace(body),
	}
}

// lacksResolving reads the server's description of its API, which is large, unless
// its version settles the matter.
func (c *Client) lacksResolving(ctx context.Context) (bool, error) {
	resolves, err := c.resolves.get(func() (resolves bool, err error) {
		version, err := read(ctx, c, (*sdk.Client).ServerVersion)
		var minor int
		if _, unlike := fmt.Sscanf(version, "1.%d", &minor); err != nil || (unlike == nil && minor <= 25) {
			return false, err
		}
		return c.describes(ctx, "/pulls/comments/{id}/resolve")
	})
	return !resolves, err
}

func (c *Client) describes(ctx context.Context, path string) (found bool, err error) {
	err = c.api.Read(ctx, func(ctx context.Context) error {
		request, err := http.NewRequestWithContext(ctx, http.MethodGet, c.site.URL()+"/swagger.v1.json", nil)
		if err != nil {
			return err
		}
		response, err := c.api.HTTPClient().Do(request)
		if err != nil {
			return err
		}
		defer response.Body.Close()
		description, err := io.ReadAll(response.Body)
		found = bytes.Contains(description, []byte(path))
		return err
	})
	if rest.Status(err) != 0 { // a server can turn it off
		return false, nil
	}
	return found, err
}

// Head returns the commit that a pull request now ends in.
func (c *Client) Head(ctx context.Context, pullRequestID string) (string, error) {
	t, err := c.locate(ctx, pullRequestID)
	if err != nil {
		return "", err
	}
	p, err := c.getPull(ctx, t.owner, t.name, t.number)
	if err != nil {
		return "", err
	}
	return p.Head.Sha, nil
}

// openPulls lists the newest first.
func (c *Client) openPulls(ctx context.Context, repo model.Repository) ([]sdk.PullRequest, error) {
	open, err := list[sdk.PullRequest](ctx, c, fmt.Sprintf("repos/%s/pulls?state=open", repo))
	return slices.DeleteFunc(open, func(p sdk.PullRequest) bool { return p.Head == nil || p.Base == nil }), err
}

// PullRequestFrom goes through the open pull requests, which cannot be asked for by branch.
func (c *Client) PullRequestFrom(ctx context.Context, repo model.Repository, owner, branch string) (model.PullRequestRef, error) {
	open, listErr := c.openPulls(ctx, repo)
	me, err := c.me(ctx)
	if err := cmp.Or(listErr, err); err != nil {
		return model.PullRequestRef{}, fmt.Errorf("look for the pull request of %s: %w", branch, err)
	}
	for _, p := range open {
		wanted := p.Head.RepoID == p.Base.RepoID || sameUser(p.Poster, me)
		if owner != "" {
			wanted = p.Head.Repository != nil && strings.EqualFold(c.repository(p.Head.Repository).Owner, owner)
		}
		if wanted && p.Head.Name == branch {
			return model.PullRequestRef{Repository: repo, Number: int(p.Index)}, nil
		}
	}
	return model.PullRequestRef{}, fmt.Errorf("an open pull request of %s: %w", branch, host.ErrNotFound)
}

// CanWrite is refused unless the user administers the repository, or asks of themselves.
func (c *Client) CanWrite(ctx context.Context, repo model.Repository, login string) (bool, error) {
	var reply struct{ Permission string }
	_, err := c.api.Get(ctx, fmt.Sprintf("repos/%s/collaborators/%s/permission", repo, url.PathEscape(login)), &reply)
	if err != nil && !errors.Is(err, host.ErrNotFound) {
		return false, fmt.Errorf("ask whether %s may write to %s: %w", login, repo, err)
	}
	return slices.Contains([]string{"owner", "admin", "write"}, reply.Permission), nil
}
