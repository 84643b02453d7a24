package fakegitlab

import (
	"cmp"
	"fmt"
	"net/http"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/gh-grippy/gh-grippy/internal/testkit/barerepo"
	"github.com/gh-grippy/gh-grippy/internal/testkit/fakehost"
)

// Files are the contents of files by path. In a commit, other files stay.
type Files = barerepo.Files

// Settings are a project's rules for merging.
type Settings struct {
	// MergeMethod is merge, rebase_merge or ff; Squash is never, always, default_on
	// or default_off.
	MergeMethod, Squash string
	MustResolve         bool
	MustPass            bool
	Approvals           int
	AuthorMayApprove    bool
	// ResolveOutdated resolves a thread when a push changes its line.
	ResolveOutdated bool
}

// A Project is a bare git repository whose default branch is main.
type Project struct {
	Path string // GROUP/SUBGROUP…/NAME
	ID   int64

	s             *Server
	git           *barerepo.Repo
	settings      Settings
	formerPaths   []string
	mergeRequests []*MergeRequest
	pipelines     []*pipeline
}

// Project creates one with one commit on main.
func (s *Server) Project(path string, files Files) *Project {
	defer s.lock()()
	p := &Project{Path: path, ID: s.newID(), s: s, git: barerepo.New(s.t, filepath.Join(s.dir, "projects", path+".git"))}
	s.projects = append(s.projects, p)
	p.git.Commit("main", "", "Begin", s.now(), files)
	return p
}

// Configure changes the settings.
func (p *Project) Configure(change func(*Settings)) {
	defer p.s.lock()()
	change(&p.settings)
}

// Rename moves the project in the API. Its old path then answers only reads.
func (p *Project) Rename(path string) {
	defer p.s.lock()()
	p.formerPaths = append(p.formerPaths, p.Path)
	p.Path = path
}

// URL is the project's page.
func (p *Project) URL() string { return p.s.URL + "/" + p.Path }

// Clone makes a clone that fetches from and pushes to this project.
func (p *Project) Clone(options ...string) string {
	defer p.s.lock()()
	return p.git.Clone(p.URL()+".git", p.s.URL+"/", p.s.remotes(), options...)
}

// Commit adds a commit to a branch, which begins at main if it is new.
func (p *Project) Commit(branch, message string, files Files) string {
	defer p.s.lock()()
	return p.git.Commit(branch, cmp.Or(p.git.Tip(branch), p.git.Tip("main")), message, p.s.now(), files)
}

func (s *Server) findProject(id string) *Project {
	for _, p := range s.projects {
		if id == fmt.Sprint(p.ID) || strings.EqualFold(id, p.Path) || slices.Contains(p.formerPaths, id) {
			return p
		}
	}
	return nil
}

func (p *Project) mergeRequest(iid string) *MergeRequest {
	number, _ := strconv.Atoi(iid)
	if number < 1 || number > len(p.mergeRequests) {
		return nil
	}
	return p.mergeRequests[number-1]
}

func (c *call) getUser() {
	c.reply(http.StatusOK, object{"id": c.userID(c.login), "username": c.login})
}

func (c *call) getProject() {
	p := c.project
	c.reply(http.StatusOK, object{
		"id": p.ID, "path": path.Base(p.Path), "path_with_namespace": p.Path, "web_url": p.URL(), "default_branch": "main",
		"merge_method": cmp.Or(p.settings.MergeMethod, "merge"), "squash_option": cmp.Or(p.settings.Squash, "default_off"),
		"only_allow_merge_if_all_discussions_are_resolved": p.settings.MustResolve,
		"only_allow_merge_if_pipeline_succeeds":            p.settings.MustPass,
	})
}

// listMembers matches a part of a name, as GitLab does.
func (c *call) listMembers() {
	const reporterLevel, developerLevel = 20, 30
	levels := map[string]int{}
	for _, who := range c.tokens {
		levels[who.login] = max(levels[who.login], reporterLevel)
		if who.access == Developer {
			levels[who.login] = developerLevel
		}
	}
	matching := fakehost.Filter(c.logins, func(login string) bool { return levels[login] > 0 && strings.Contains(login, c.query("query")) })
	c.replyPage(fakehost.Objects(matching, func(login string) object {
		member := c.user(login)
		member["access_level"] = levels[login]
		return member
	}))
}
