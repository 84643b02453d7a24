package forge

import (
	"fmt"
	"net/url"
	"slices"
	"strings"

	"github.com/cli/go-gh/v2/pkg/auth"
	"github.com/cli/go-gh/v2/pkg/repository"
	"github.com/cli/go-gh/v2/pkg/ssh"

	"github.com/gh-grippy/gh-grippy/model"
)

const defaultHost = "github.com"

// DefaultHost is the host that gh uses when none is named.
func DefaultHost() string {
	host, _ := auth.DefaultHost()
	return auth.NormalizeHostname(host)
}

// KnownHost reports whether a host is github.com or one that gh is set up for.
// A remote on any other may not be GitHub at all, and must not be sent a token.
func KnownHost(host string) bool {
	host = auth.NormalizeHostname(host)
	return host == defaultHost || auth.IsTenancy(host) ||
		slices.ContainsFunc(auth.KnownHosts(), func(known string) bool { return strings.EqualFold(known, host) })
}

// ParseRepository reads a repository as gh's --repo takes it: OWNER/REPO,
// HOST/OWNER/REPO or a URL.
func ParseRepository(name string) (model.Repository, error) {
	name = strings.TrimSpace(name)
	if repo, ok := ParseRemote(name); ok {
		return repo, nil
	}
	if parsed, err := repository.Parse(strings.TrimSuffix(name, "/")); err == nil {
		if repo, ok := newRepository(parsed.Host, parsed.Owner, parsed.Name); ok {
			return repo, nil
		}
	}
	return model.Repository{}, fmt.Errorf("%q is not a repository; write it as OWNER/REPO or HOST/OWNER/REPO", name)
}

// ParseRemote reads a git remote's URL, and reports false for one that names no
// hosted repository, such as a local path. It uses no network, and asks ssh
// only about a host that may be an alias.
func ParseRemote(remote string) (model.Repository, bool) {
	if host, path, ok := strings.Cut(remote, ":"); ok && !strings.HasPrefix(path, "//") && !isLocalPath(host) {
		remote = "ssh://" + host + "/" + path
	}
	address, err := url.Parse(remote)
	if err != nil || !validName(address.Hostname()) || strings.HasPrefix(address.Hostname(), "-") {
		return model.Repository{}, false
	}
	if strings.Contains(address.Scheme, "ssh") && !KnownHost(address.Hostname()) {
		address.Scheme = "ssh"
		address = ssh.NewTranslator().Translate(address)
	}
	owner, name, _ := strings.Cut(strings.Trim(address.Path, "/"), "/")
	return newRepository(address.Hostname(), owner, name)
}

// isLocalPath reports whether what precedes a colon is a path or a Windows drive.
func isLocalPath(prefix string) bool { return len(prefix) < 2 || strings.ContainsAny(prefix, `/\`) }

func newRepository(host, owner, name string) (model.Repository, bool) {
	repo := model.Repository{Host: auth.NormalizeHostname(host), Owner: owner, Name: strings.TrimSuffix(name, ".git")}
	if !validName(repo.Host) || !validName(repo.Owner) || !validName(repo.Name) {
		return model.Repository{}, false
	}
	return repo, true
}

// validName admits only what is safe unquoted in a URL, a search or a command.
func validName(name string) bool {
	const allowed = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789._-"
	return strings.Trim(name, ".") != "" && strings.Trim(name, allowed) == ""
}
