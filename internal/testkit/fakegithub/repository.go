package fakegithub

import (
	"os"
	"path/filepath"
	"strings"

	"github.com/gh-grippy/gh-grippy/internal/testkit/barerepo"
)

// Files are the contents of files by path. In a commit, other files stay.
type Files map[string]string

// Deleted is the content that removes a file.
const Deleted = barerepo.Deleted

// A Repository is a bare git repository whose default branch is main.
type Repository struct {
	Name string // OWNER/REPO
	Dir  string // the bare repository itself

	s        *Server
	git      *barerepo.Repo
	pulls    []*PullRequest
	settings Settings
	// writers may push. Anyone else may read.
	writers []string
	// formerNames, in lower case, redirect here until another repository takes them.
	formerNames []string
}

// Repository creates OWNER/REPO with one commit on main.
func (s *Server) Repository(name string, files Files) *Repository {
	defer s.lock()()
	git := barerepo.New(s.t, filepath.Join(s.dir, "repositories", name+".git"))
	r := &Repository{Name: name, Dir: git.Dir, s: s, git: git}
	s.repos = append(s.repos, r)
	r.commit("main", "", "Begin", files)
	return r
}

// Rename renames or transfers the repository. Every id stays as it is.
func (r *Repository) Rename(name string) {
	defer r.s.lock()()
	r.formerNames = append(r.formerNames, strings.ToLower(r.Name))
	r.Name = name
	link := filepath.Join(r.s.dir, "repositories", name+".git")
	r.s.check(os.MkdirAll(filepath.Dir(link), 0o700))
	r.s.check(os.Symlink(r.Dir, link))
}

// URL is the repository's address as a git remote.
func (r *Repository) URL() string { return "https://" + r.s.Host + "/" + r.Name + ".git" }

// Commit adds a commit to a branch, which begins at main if it is new, and
// returns its id.
func (r *Repository) Commit(branch, message string, files Files) string {
	defer r.s.lock()()
	parent := r.git.Tip(branch)
	if parent == "" {
		parent = r.git.Tip("main")
	}
	return r.commit(branch, parent, message, files)
}

// Clone makes a clone whose origin is URL, and which fetches from and pushes
// to this repository. The options are those of git clone.
func (r *Repository) Clone(options ...string) string {
	defer r.s.lock()()
	return r.git.Clone(r.URL(), "https://"+r.s.Host+"/", r.s.remotes(), options...)
}

func (r *Repository) commit(branch, parent, message string, files Files) string {
	return r.git.Commit(branch, parent, message, r.s.now(), files)
}
