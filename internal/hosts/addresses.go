package hosts

import (
	"net/url"
	"strconv"
	"strings"

	"github.com/gh-grippy/gh-grippy/forge"
	"github.com/gh-grippy/gh-grippy/model"
)

// ParsePullRequest reads 123, #123, OWNER/REPO#123 or a URL, with or without
// its scheme and whatever the browser added to its end.
func ParsePullRequest(target string) (ref model.PullRequestRef, ok bool) {
	name, number, found := strings.Cut(target, "#")
	if !found {
		name = ""
		number = target
	}
	if repository, digits, isURL := splitPullRequestURL(target); isURL {
		name = repository
		number = digits
	}
	parsed, err := strconv.ParseUint(number, 10, 31)
	if err != nil || parsed == 0 {
		return ref, false
	}
	ref.Number = int(parsed)
	if name != "" {
		ref.Repository, err = forge.ParseRepository(name)
	}
	return ref, err == nil
}

func splitPullRequestURL(target string) (repository, number string, ok bool) {
	if !strings.Contains(target, "://") {
		target = "https://" + target
	}
	address, err := url.Parse(target)
	if err != nil {
		return "", "", false
	}
	parts := strings.Split(strings.TrimPrefix(address.Path, "/"), "/")
	if len(parts) < 4 || parts[2] != "pull" {
		return "", "", false
	}
	number, _, _ = strings.Cut(parts[3], ".") // 123.diff, 123.patch
	return address.Hostname() + "/" + parts[0] + "/" + parts[1], number, true
}
