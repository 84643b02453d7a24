package fakegithub

import (
	"slices"
	"strings"

	"github.com/gh-grippy/gh-grippy/internal/testkit/fakehost"
)

// Settings are a repository's rules for merging. Those of a branch hold for main.
type Settings struct {
	// Methods holds any of MERGE, SQUASH and REBASE. Nil allows all.
	Methods   []string
	AutoMerge bool
	// ReadOnly takes away everyone's right to merge.
	ReadOnly bool

	MergeQueue     bool
	RequiredChecks []string
	// RequireReview asks for an approval, and for no request for changes.
	RequireReview, RequireResolved, RequireUpToDate bool
	// Ruleset publishes the branch's rules as a ruleset, not as its protection.
	Ruleset bool
	// Undecided leaves open whether anything conflicts, as just after a push.
	Undecided bool
}

// Configure replaces the repository's settings.
func (r *Repository) Configure(settings Settings) {
	defer r.s.lock()()
	r.settings = settings
}

func (s Settings) allows(method string) bool {
	return s.Methods == nil || slices.Contains(s.Methods, method)
}

type issue struct {
	number int
	title  string
}

// Label adds labels.
func (p *PullRequest) Label(names ...string) {
	defer p.s.lock()()
	p.labels = append(p.labels, names...)
}

// LinkIssue has the merge close an issue of the same repository.
func (p *PullRequest) LinkIssue(number int, title string) {
	defer p.s.lock()()
	p.issues = append(p.issues, issue{number, title})
}

// Stack makes pull requests, bottom first, one of GitHub's own stacks.
func (r *Repository) Stack(members ...*PullRequest) {
	defer r.s.lock()()
	for _, p := range members {
		p.stack = members
	}
}

// rules are those of the branch that the pull request, or its stack, goes into.
func (p *PullRequest) rules() Settings {
	if p.proposal.Base != "main" && p.stack == nil {
		return Settings{}
	}
	return p.Repo.settings
}

func (p *PullRequest) decision() string {
	has := func(state string) bool {
		return slices.ContainsFunc(p.opinions(), func(r *Review) bool { return r.State == state })
	}
	switch {
	case !p.rules().RequireReview:
		return ""
	case has("CHANGES_REQUESTED"):
		return "CHANGES_REQUESTED"
	case has("APPROVED"):
		return "APPROVED"
	}
	return "REVIEW_REQUIRED"
}

func (p *PullRequest) behind() bool {
	tip := p.Repo.git.Tip(p.proposal.Base)
	return tip != "" && p.Repo.git.MergeBase(tip, p.head) != tip
}

// mergedTree is what a merge would give, and is empty for a conflict.
func (p *PullRequest) mergedTree() string {
	if !p.behind() {
		return p.head + "^{tree}"
	}
	tree, _ := p.Repo.git.TryGit("", "merge-tree", "--write-tree", p.Repo.git.Tip(p.proposal.Base), p.head)
	return strings.TrimSpace(tree)
}

func (p *PullRequest) mergeable() string {
	switch {
	case p.state != "OPEN" || p.Repo.settings.Undecided:
		return "UNKNOWN"
	case p.mergedTree() == "":
		return "CONFLICTING"
	}
	return "MERGEABLE"
}

// obstacle is why GitHub would not merge, as a state and in its words.
func (p *PullRequest) obstacle() (state, reason string) {
	rules := p.rules()
	unresolved := slices.ContainsFunc(p.threads, func(t *thread) bool { return t.resolvedBy == "" && !t.comments[0].Pending })
	switch {
	case p.state != "OPEN":
		return "UNKNOWN", "Pull Request is not mergeable"
	case p.mergedTree() == "":
		return "DIRTY", "Pull Request has merge conflicts"
	case p.proposal.Draft:
		return "BLOCKED", "Pull Request is still a draft"
	case rules.RequireUpToDate && p.behind():
		return "BEHIND", "Head branch is out of date"
	case rules.RequireReview && p.decision() != "APPROVED":
		return "BLOCKED", "At least 1 approving review is required by reviewers with write access."
	case rules.RequireResolved && unresolved:
		return "BLOCKED", "All comments must be resolved."
	}
	for _, name := range rules.RequiredChecks {
		if !slices.ContainsFunc(p.checks[p.head], func(c Check) bool { return c.Name == name && c.State == "SUCCESS" }) {
			return "BLOCKED", `Required status check "` + name + `" is expected.`
		}
	}
	return "CLEAN", ""
}

func (r *Repository) settingsFields() object {
	fields := object{
		"viewerPermission": "WRITE", // describes the user, whatever the token may do
		"defaultBranchRef": object{"name": "main"}, "viewerDefaultMergeMethod": "MERGE",
		"mergeCommitAllowed": r.settings.allows("MERGE"), "squashMergeAllowed": r.settings.allows("SQUASH"),
		"rebaseMergeAllowed": r.settings.allows("REBASE"), "autoMergeAllowed": r.settings.AutoMerge,
	}
	if r.settings.ReadOnly {
		fields["viewerPermission"] = "READ"
	}
	return fields
}

func (c *call) standingFields(p *PullRequest) object {
	fields := object{
		"mergeable": lazy(p.mergeable), "reviewDecision": orNull(p.decision()),
		"mergeStateStatus": lazy(func() string {
			if p.Repo.settings.Undecided {
				return "UNKNOWN"
			}
			state, _ := p.obstacle()
			return state
		}),
		"isMergeQueueEnabled": p.rules().MergeQueue, "isInMergeQueue": p.merging.Queued, "autoMergeRequest": nil, "stack": nil,
		"labels": connection(p.labels, func(name string) object { return object{"name": name} }),
		"closingIssuesReferences": connection(p.issues, func(i issue) object {
			return object{"number": i.number, "title": i.title, "repository": c.repositoryNode(p.Repo)}
		}),
		"baseRef": lazy(func() object { return c.baseRefNode(p) }),
	}
	if p.merging.Auto != "" {
		fields["autoMergeRequest"] = object{"mergeMethod": p.merging.Auto}
	}
	if p.stack != nil {
		fields["stack"] = object{"entries": connection(p.stack, func(member *PullRequest) object {
			return object{"position": slices.Index(p.stack, member) + 1, "pullRequest": c.pullRequestNode(member)}
		})}
	}
	return fields
}

func (c *call) baseRefNode(p *PullRequest) object {
	rules := p.rules()
	var names, checks []any
	for _, name := range rules.RequiredChecks {
		names = append(names, name)
		checks = append(checks, object{"context": name})
	}
	var protection any = object{
		"requiredStatusCheckContexts": names, "requiresConversationResolution": rules.RequireResolved, "requiresLinearHistory": false,
	}
	var ruleset []object
	if rules.Ruleset {
		protection = nil
		ruleset = []object{
			{"type": "REQUIRED_STATUS_CHECKS", "parameters": object{"__typename": "RequiredStatusChecksParameters", "requiredStatusChecks": checks}},
			{"type": "PULL_REQUEST", "parameters": object{
				"__typename": "PullRequestParameters", "requiredReviewThreadResolution": rules.RequireResolved, "allowedMergeMethods": nil,
			}},
		}
	}
	return object{
		"name": p.proposal.Base, "repository": c.repositoryNode(p.Repo), "refUpdateRule": protection,
		"rules": connection(ruleset, func(rule object) object { return rule }),
		"associatedPullRequests": resolver(func(args arguments) any {
			return connection(fakehost.Filter(p.Repo.pulls, func(other *PullRequest) bool {
				return other.source() == p.proposal.Base && args.allows("states", other.state)
			}), c.pullRequestNode)(args)
		}),
	}
}
