package hosts

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/gh-grippy/gh-grippy/forge"
	"github.com/gh-grippy/gh-grippy/internal/config"
	"github.com/gh-grippy/gh-grippy/internal/safetext"
	"github.com/gh-grippy/gh-grippy/model"
)

// A Site is a host other than GitHub.
type Site struct {
	Kind model.HostKind
	// Host is as in model.Repository: NAME[:PORT][/PREFIX].
	Host      string
	PlainHTTP bool
	TokenEnv  string
}

// Sites are those in the settings. The public ones are known without an entry.
type Sites []Site

// PublicSites need no entry in the settings.
func PublicSites() Sites {
	return Sites{{Kind: model.GitLab, Host: "gitlab.com"}, {Kind: model.Azure, Host: azureHost}, {Kind: model.Gitea, Host: "codeberg.org"}}
}

// SitesOf reads the hosts setting.
func SitesOf(entries []config.Host) Sites {
	var sites Sites
	for _, entry := range entries {
		if at, ok := parseURL(entry.URL); ok {
			sites = append(sites, Site{Kind: entry.Kind, Host: at.String(), PlainHTTP: at.scheme == "http", TokenEnv: entry.TokenEnv})
		}
	}
	return sites
}

// Find returns the site that a repository's Host names.
func (s Sites) Find(host string) (Site, bool) {
	for _, site := range slices.Concat(s, PublicSites()) {
		if strings.EqualFold(site.Host, host) {
			return site, true
		}
	}
	return Site{}, false
}

// Knows reports whether a repository is on a host that may be sent a token.
func (s Sites) Knows(repo model.Repository) bool {
	return repo.Kind != model.GitHub || forge.KnownHost(repo.Host)
}

// holding finds the site of an address, and the rest of its path. Of two on one
// server, that with the longer prefix wins.
func (s Sites) holding(at address) (found Site, rest []string, ok bool) {
	for _, site := range slices.Concat(s, PublicSites()) {
		below, holds := site.below(at)
		if holds && (!ok || len(below) < len(rest)) {
			found = site
			rest = below
			ok = true
		}
	}
	return found, rest, ok
}

func (s Site) below(at address) (rest []string, ok bool) {
	own := bareAddress(s.Host)
	prefixed := len(at.path) >= len(own.path) && slices.EqualFunc(at.path[:len(own.path)], own.path, strings.EqualFold)
	overSSH := at.scheme == "ssh" && at.hostname() == own.hostname()
	if prefixed && (overSSH || at.authority == own.authority) {
		return at.path[len(own.path):], true
	}
	// SSH has a port of its own, and a web server's prefix is none of its business.
	return at.path, overSSH && s.Kind != model.Azure
}

// repository reads the path of one below the site.
func (s Site) repository(path []string) (model.Repository, bool) {
	path = slices.Clone(path)
	if s.Kind == model.Azure {
		path = s.withoutGitSegment(path)
	} else if last := len(path) - 1; last > 0 {
		path[last] = strings.TrimSuffix(path[last], ".git")
	}
	tooDeep := s.Kind == model.Gitea && len(path) > 2
	if len(path) < 2 || tooDeep || slices.ContainsFunc(path, s.invalidName) {
		return model.Repository{}, false
	}
	last := len(path) - 1
	return model.Repository{Host: s.Host, Owner: strings.Join(path[:last], "/"), Name: path[last], Kind: s.Kind, PlainHTTP: s.PlainHTTP}, true
}

// withoutGitSegment reads PROJECT/_git/NAME, in which a project that has the
// repository's name may be left out.
func (s Site) withoutGitSegment(path []string) []string {
	at := slices.Index(path, "_git")
	if at < 0 || at != len(path)-2 {
		return path
	}
	lacksProject := at == 0 || (at == 1 && s.Host == azureHost)
	if lacksProject {
		path[at] = path[at+1]
		return path
	}
	return slices.Delete(path, at, at+1)
}

// invalidName admits what is safe unquoted, and for Azure DevOps also spaces,
// brackets and any letter.
func (s Site) invalidName(name string) bool {
	invalid := func(r rune) bool {
		isAlphanumeric := unicode.IsLetter(r) || unicode.IsDigit(r)
		if s.Kind == model.Azure {
			return !isAlphanumeric && !strings.ContainsRune("._- ()", r)
		}
		return r > unicode.MaxASCII || (!isAlphanumeric && !strings.ContainsRune("._-", r))
	}
	return strings.Trim(name, ".- ") == "" || name == "_git" || strings.ContainsFunc(name, invalid)
}

// howToAdd is the line of settings that makes a server known. GitHub stands for
// a kind that the address does not give away.
func howToAdd(at address, kind model.HostKind) string {
	scheme := "https"
	authority := at.authority
	switch at.scheme {
	case "http":
		scheme = "http"
	case "ssh":
		authority = at.hostname()
	}
	line := fmt.Sprintf("hosts: [{url: %s://%s, kind: %s}]", scheme, safetext.Line(authority), cmp.Or(kind, "KIND"))
	if kind == model.GitHub {
		line += ", where KIND is gitlab, azure or gitea"
	}
	path, _ := config.Path()
	return "add this line to " + cmp.Or(path, "your settings") + ": " + line
}

func unknownHost(at address, kind model.HostKind) error {
	return fmt.Errorf("%s is not a host that gh grippy knows; %s", safetext.Line(at.authority), howToAdd(at, kind))
}
