package forge

import (
	"cmp"
	"fmt"
	"os"
	"strings"
	"time"

	"github.com/gh-grippy/gh-grippy/forge/internal/azure"
	"github.com/gh-grippy/gh-grippy/forge/internal/gitea"
	"github.com/gh-grippy/gh-grippy/forge/internal/github"
	"github.com/gh-grippy/gh-grippy/forge/internal/gitlab"
	"github.com/gh-grippy/gh-grippy/forge/internal/host"
	"github.com/gh-grippy/gh-grippy/internal/diff"
	"github.com/gh-grippy/gh-grippy/model"
)

const defaultTimeout = 30 * time.Second

// Options adjust a Client. The zero value is for GitHub, with gh's own settings.
type Options struct {
	// Token replaces the one that the host's own command, such as gh, holds.
	Token string
	// Socket takes every connection, and replaces gh's http_unix_socket.
	Socket string
	// Timeout bounds each request. Zero means 30 seconds.
	Timeout time.Duration
	// RefuseWrites, if set, is what every write gives in place of being sent.
	RefuseWrites error

	Kind model.HostKind
	// PlainHTTP does without TLS, on any host but GitHub.
	PlainHTTP bool
	// TokenEnv names the variable that holds the token, if Token is empty.
	TokenEnv string
	// TakenEnv names variables that hold other hosts' tokens, and so are not read.
	// Spaces part the names.
	TakenEnv string
}

// Open makes a client for a host, named as in a model.Repository, without
// contacting it. It fails with ErrNotSignedIn when it finds no token for that host.
func Open(name string, opts Options) (*Client, error) {
	open, known := map[model.HostKind]func(host.Site) (host.Host, error){
		model.GitHub: github.Open,
		model.Gitea:  gitea.Open,
		model.GitLab: gitlab.Open,
		model.Azure:  azure.Open,
	}[opts.Kind]
	if !known {
		return nil, fmt.Errorf("%s is a host of the unknown kind %q", name, opts.Kind)
	}
	site := host.Site{
		Kind: opts.Kind, Host: name, PlainHTTP: opts.PlainHTTP, TakenEnv: strings.Fields(opts.TakenEnv),
		Token: opts.Token, Socket: opts.Socket, Timeout: cmp.Or(opts.Timeout, defaultTimeout), Projects: new(host.Projects),
	}
	if site.Token == "" && opts.TokenEnv != "" {
		site.TokenEnv = opts.TokenEnv
		site.Token = strings.TrimSpace(os.Getenv(opts.TokenEnv))
		if site.Token == "" {
			return nil, fmt.Errorf("%w to %s; set %s to a token for it", ErrNotSignedIn, name, opts.TokenEnv)
		}
	}
	opened, err := open(site)
	if err != nil {
		return nil, err
	}
	return &Client{host: opened, projects: site.Projects, largestChange: diff.MaxSize(), refuseWrites: opts.RefuseWrites}, nil
}
