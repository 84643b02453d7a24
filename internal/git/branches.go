package git

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"
)

// Branch returns the branch that is checked out, or "" on a detached HEAD.
func (r *Repo) Branch(ctx context.Context) (string, error) {
	ref, err := r.line(ctx, "symbolic-ref", "--quiet", "HEAD")
	if exitedWithOne(err) {
		return "", nil
	}
	return strings.TrimPrefix(ref, "refs/heads/"), err
}

// A Remote is another repository that this one fetches from.
type Remote struct {
	Name, URL string
	// Configured is the URL before any insteadOf setting rewrote it.
	Configured string
}

// Remotes lists the remotes in the order in which gh prefers them.
func (r *Repo) Remotes(ctx context.Context) ([]Remote, error) {
	settings, err := r.settings()
	if err != nil {
		return nil, err
	}
	var remotes []Remote
	rewritten := false
	for _, key := range slices.Sorted(maps.Keys(settings)) {
		rewritten = rewritten || strings.HasPrefix(key, "url.")
		if name, isURL := strings.CutSuffix(strings.TrimPrefix(key, "remote."), ".url"); isURL {
			remotes = append(remotes, Remote{name, settings[key], settings[key]})
		}
	}
	for i := 0; rewritten && i < len(remotes); i++ {
		remotes[i].URL, err = r.line(ctx, "ls-remote", "--get-url", "--end-of-options", remotes[i].Name)
		if err != nil {
			return nil, err
		}
	}
	slices.SortStableFunc(remotes, func(a, b Remote) int { return remoteRank(settings, b.Name) - remoteRank(settings, a.Name) })
	return remotes, nil
}

// readSettings reads the configuration that says where a change is headed.
func (r *Repo) readSettings(ctx context.Context) (map[string]string, error) {
	const wanted = `^(remote\..*\.(url|gh-resolved)|url\..*\.insteadof|init\.defaultbranch)$`
	records, err := r.records(ctx, "config", "--null", "--get-regexp", wanted)
	if err != nil && !exitedWithOne(err) {
		return nil, err
	}
	settings := map[string]string{}
	for _, record := range records {
		key, value, _ := strings.Cut(record, "\n")
		if settings[key] == "" || !strings.HasSuffix(key, ".url") { // git fetches from the first of several
			settings[key] = value
		}
	}
	return settings, nil
}

func remoteRank(settings map[string]string, remote string) int {
	usual := []string{"origin", "github", "upstream"}
	if settings["remote."+remote+".gh-resolved"] != "" { // by gh repo set-default
		return len(usual)
	}
	return slices.Index(usual, remote)
}

// A branchRef is a local branch, or a remote's branch as last fetched.
type branchRef struct {
	ref, remote, name string
}

func parseBranchRef(ref string) branchRef {
	if tracked, ok := strings.CutPrefix(ref, "refs/remotes/"); ok {
		remote, name, _ := strings.Cut(tracked, "/")
		return branchRef{ref, remote, name}
	}
	return branchRef{ref: ref, name: strings.TrimPrefix(ref, "refs/heads/")}
}

// findBranch picks among the branches with some names: a remote's before a
// local one, which may be stale, then by remote, then by the order of the
// names. A remote's HEAD stands for the branch that it points to.
func (r *Repo) findBranch(ctx context.Context, names ...string) (branchRef, error) {
	args := []string{"for-each-ref", "--format=%(refname) %(symref)"}
	for _, name := range names {
		args = append(args, "refs/remotes/*/"+name, "refs/heads/"+name)
	}
	out, err := r.output(ctx, args...)
	settings, settingsErr := r.settings()

	var best branchRef
	var bestRank []int
	for line := range strings.Lines(string(out)) {
		ref, target, _ := strings.Cut(strings.TrimSpace(line), " ")
		b := parseBranchRef(ref)
		order := slices.Index(names, b.name)
		rank := []int{min(len(b.remote), 1), remoteRank(settings, b.remote), -order}
		if order >= 0 && slices.Compare(rank, bestRank) > 0 {
			best = parseBranchRef(cmp.Or(target, ref))
			bestRank = rank
		}
	}
	return best, cmp.Or(err, settingsErr)
}

func (r *Repo) defaultBranch(ctx context.Context) (branchRef, error) {
	if b, err := r.findBranch(ctx, "HEAD", "main", "master", "trunk"); err != nil || b.ref != "" {
		return b, err
	}
	settings, err := r.settings()
	if err != nil {
		return branchRef{}, err
	}
	return r.findBranch(ctx, cmp.Or(settings["init.defaultbranch"], "develop"))
}

// DefaultBranch returns the name of the branch that changes are merged into,
// such as "main", or "" if nothing here says which it is.
func (r *Repo) DefaultBranch(ctx context.Context) (string, error) {
	b, err := r.defaultBranch(ctx)
	return b.name, err
}

// BaseRef returns the full ref that best stands for a branch of the code host,
// such as a pull request's base, or "" if this clone has none.
func (r *Repo) BaseRef(ctx context.Context, branch string) (string, error) {
	b, err := r.findBranch(ctx, branch)
	return b.ref, err
}
