package hosts

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/gh-grippy/gh-grippy/forge"
	"github.com/gh-grippy/gh-grippy/model"
)

// ErrNotAPullRequest is for a target that does not even look like one.
var ErrNotAPullRequest = errors.New("not a pull request")

// ParsePullRequest reads 123, #123, REPOSITORY#123 or a URL, with or without its
// scheme and whatever the browser added to its end. GitLab's ! is as good as #.
func (s Sites) ParsePullRequest(target string) (model.PullRequestRef, error) {
	if at, kind, number := splitPage(target); number > 0 {
		repo, err := s.repositoryAt(at, kind)
		return model.PullRequestRef{Repository: repo, Number: number}, err
	}
	mark := strings.LastIndexAny(target, "#!")
	ref := model.PullRequestRef{Number: parseNumber(target[mark+1:])}
	if ref.Number == 0 {
		return ref, ErrNotAPullRequest
	}
	if mark <= 0 {
		return ref, nil
	}
	repo, err := s.ParseRepository(target[:mark])
	if err != nil {
		return ref, fmt.Errorf("%w: %w", ErrNotAPullRequest, err)
	}
	ref.Repository = repo
	return ref, nil
}

// parseNumber is 0 for anything but a pull request's number.
func parseNumber(digits string) int {
	number, err := strconv.ParseUint(digits, 10, 31)
	if err != nil {
		return 0
	}
	return int(number)
}

// splitPage reads a pull request's page as its repository's address, the kind of
// host that has such pages, and its number.
func splitPage(target string) (at address, kind model.HostKind, number int) {
	if !strings.Contains(target, "://") {
		target = "https://" + target
	}
	at, _ = parseURL(target)
	kinds := map[string]model.HostKind{"pull": model.GitHub, "merge_requests": model.GitLab, "pullrequest": model.Azure, "pulls": model.Gitea}
	for i := 2; i < len(at.path)-1; i++ {
		kind, isSection := kinds[strings.ToLower(at.path[i])]
		digits, _, _ := strings.Cut(at.path[i+1], ".") // 123.diff, 123.patch
		if number := parseNumber(digits); isSection && number > 0 {
			at.path = slices.DeleteFunc(at.path[:i], func(segment string) bool { return kind == model.GitLab && segment == "-" })
			return at, kind, number
		}
	}
	return at, kind, 0
}

// repositoryAt takes the kind that the address itself suggests.
func (s Sites) repositoryAt(at address, kind model.HostKind) (model.Repository, error) {
	site, path, known := s.holding(at)
	if known {
		if repo, ok := site.repository(path); ok {
			return repo, nil
		}
		return model.Repository{}, fmt.Errorf("%q is not a repository on %s; give its URL", at, site.Kind.Name())
	}
	if kind != model.GitHub && !forge.KnownHost(at.hostname()) {
		return model.Repository{}, unknownHost(at, kind)
	}
	at.authority = at.hostname()
	return forge.ParseRepository(at.String())
}

// ParseRepository reads OWNER/REPO, which is on gh's host, HOST/PATH or a URL.
func (s Sites) ParseRepository(name string) (model.Repository, error) {
	name = strings.TrimSpace(name)
	at := bareAddress(name)
	if _, _, known := s.holding(at); known && len(at.path) > 1 {
		return s.repositoryAt(at, model.GitHub)
	}
	if repo, ok := s.ParseRemote(name); ok && !hasPort(at.authority) {
		return repo, nil
	}
	repo, err := forge.ParseRepository(name)
	if byURL, ok := parseURL(name); ok && !hasPort(at.authority) {
		at = byURL
	}
	namesServer := strings.ContainsAny(at.authority, ".:") && len(at.path) > 1
	if _, _, known := s.holding(at); known && namesServer {
		return s.repositoryAt(at, model.GitHub)
	}
	if err != nil && namesServer && !forge.KnownHost(at.hostname()) {
		return repo, unknownHost(at, model.GitHub)
	}
	return repo, err
}

func hasPort(authority string) bool {
	name, port, _ := strings.Cut(authority, ":")
	return name != "" && parseNumber(port) > 0 && !strings.Contains(name, "@")
}

// ParseRemote is forge.ParseRemote for every kind of host.
func (s Sites) ParseRemote(remote string) (model.Repository, bool) {
	at, ok := parseURL(remote)
	site, path, known := s.holding(at)
	mayBeAlias := ok && !known && at.scheme == "ssh"
	if mayBeAlias && !forge.KnownHost(at.hostname()) {
		site, path, known = s.holding(at.unaliased())
	}
	if known {
		return site.repository(path)
	}
	return forge.ParseRemote(remote)
}

// Key is how the store names a hosted repository.
func Key(r model.Repository) string { return strings.ToLower(r.Host + "/" + r.String()) }

// FromKey reverses Key, and reports false for a directory.
func (s Sites) FromKey(key string) (model.Repository, bool) {
	at := bareAddress(key)
	if site, path, known := s.holding(at); known {
		return site.repository(path)
	}
	isDirectory := at.authority == "" || (strings.Contains(at.authority, ":") && !hasPort(at.authority))
	last := len(at.path) - 1
	if isDirectory || last < 1 {
		return model.Repository{}, false
	}
	return model.Repository{Host: at.authority, Owner: strings.Join(at.path[:last], "/"), Name: at.path[last]}, true
}
