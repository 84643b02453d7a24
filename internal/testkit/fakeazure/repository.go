package fakeazure

import (
	"cmp"
	"fmt"
	"maps"
	"net/http"
	"net/url"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gh-grippy/gh-grippy/internal/testkit/barerepo"
)

// Files are the contents of files by path. In a commit, other files stay.
type Files = barerepo.Files

// A Repository is a bare git repository whose default branch is main.
type Repository struct {
	Project, Name string

	s        *Server
	id       string
	git      *barerepo.Repo
	policies Policies
}

// Repository creates one with one commit on main, and its project if that is new.
func (s *Server) Repository(project, name string, files Files) *Repository {
	defer s.lock()()
	dir := filepath.Join(s.dir, "repositories", Organisation, project, "_git", name)
	r := &Repository{Project: project, Name: name, s: s, id: guid(dir), git: barerepo.New(s.t, dir)}
	s.repos = append(s.repos, r)
	r.git.Commit("main", "", "Begin", s.now(), files)
	return r
}

// Owner is ORGANISATION/PROJECT.
func (r *Repository) Owner() string { return Organisation + "/" + r.Project }

// URL is the repository's page, and its remote.
func (r *Repository) URL() string {
	return fmt.Sprintf("%s/%s/%s/_git/%s", r.s.URL, Organisation, url.PathEscape(r.Project), url.PathEscape(r.Name))
}

// Clone makes a clone that fetches from and pushes to this repository.
func (r *Repository) Clone(options ...string) string {
	defer r.s.lock()()
	return r.git.Clone(r.URL(), r.s.URL+"/", r.s.remotes(), options...)
}

// Commit adds a commit to a branch, which begins at main if it is new.
func (r *Repository) Commit(branch, message string, files Files) string {
	defer r.s.lock()()
	return r.git.Commit(branch, cmp.Or(r.git.Tip(branch), r.git.Tip("main")), message, r.s.now(), files)
}

func (r *Repository) projectID() string { return guid("project " + r.Project) }

func (r *Repository) isIn(project string) bool {
	return project == "" || project == r.projectID() || strings.EqualFold(project, r.Project)
}

func (r *Repository) is(name string) bool { return name == r.id || strings.EqualFold(name, r.Name) }

func (r *Repository) node() object {
	return object{"id": r.id, "name": r.Name, "project": object{"id": r.projectID(), "name": r.Project, "lastUpdateTime": "0001-01-01T00:00:00"}}
}

func (c *call) getRepository() {
	node := c.repo.node()
	node["defaultBranch"] = "refs/heads/main"
	c.reply(node)
}

// version is the commit that a parameter names. Without its type that would be a branch.
func (c *call) version(name string) (commit string, ok bool) {
	commit = c.query(name)
	ok = c.query(name+"Type") == "commit" && c.repo.git.Tree(commit) != nil
	if !ok {
		c.refuse(http.StatusNotFound, "TF401175: The version descriptor <%s> could not be resolved to a version in the repository.", commit)
	}
	return commit, ok
}

func (c *call) getItems() {
	commit, ok := c.version("versionDescriptor.version")
	if !ok {
		return
	}
	tree := c.repo.git.Tree(commit)
	if c.query("path") == "" {
		c.listItems(tree)
		return
	}
	entry, exists := tree[strings.TrimPrefix(c.query("path"), "/")]
	content, _ := c.repo.git.Blob(entry.ID)
	switch {
	case !exists:
		c.refuse(http.StatusNotFound, "TF401174: The item '%s' could not be found in the repository.", c.query("path"))
	case strings.HasPrefix(c.request.Header.Get("Accept"), "application/octet-stream"):
		c.w.Header().Set("Content-Type", "application/octet-stream")
		fmt.Fprint(c.w, content)
	default:
		c.reply(object{"objectId": entry.ID, "gitObjectType": entry.Kind, "path": c.query("path")})
	}
}

func (c *call) listItems(tree map[string]barerepo.Entry) {
	items := []object{folder("")}
	if strings.EqualFold(c.query("recursionLevel"), "full") {
		for _, name := range slices.Sorted(maps.Keys(tree)) {
			items = append(items, object{"objectId": tree[name].ID, "gitObjectType": tree[name].Kind, "path": "/" + name})
		}
	}
	c.replyList(items)
}

func folder(name string) object {
	return object{"gitObjectType": "tree", "path": "/" + name, "isFolder": true}
}

func changeType(f barerepo.ChangedFile) string {
	if f.Status == "renamed" && f.Patch != "" {
		return "edit, rename"
	}
	return cmp.Or(map[string]string{"added": "add", "removed": "delete", "renamed": "rename"}[f.Status], "edit")
}

// getDiff lists folders too, and a renamed file under both its names.
func (c *call) getDiff() {
	base, ok := c.version("baseVersion")
	if !ok {
		return
	}
	target, ok := c.version("targetVersion")
	if !ok {
		return
	}
	common := c.repo.git.MergeBase(base, target)
	if c.query("diffCommonCommit") != "false" {
		base = common
	}
	all := []object{}
	for _, f := range c.repo.git.Diff(base, target) {
		if dir := path.Dir(f.Path); dir != "." {
			all = append(all, object{"item": folder(dir), "changeType": "edit"})
		}
		change := object{"item": object{"gitObjectType": "blob", "path": "/" + f.Path}, "changeType": changeType(f)}
		if f.OldPath != "" {
			change["sourceServerItem"] = "/" + f.OldPath
			all = append(all, object{"item": object{"gitObjectType": "blob", "path": "/" + f.OldPath}, "changeType": "delete, sourceRename"})
		}
		all = append(all, change)
	}
	part, next := c.page(all, c.number("$skip"))
	reply := object{"changes": part, "commonCommit": common}
	if next == 0 {
		reply["allChangesIncluded"] = true
	}
	c.reply(reply)
}
