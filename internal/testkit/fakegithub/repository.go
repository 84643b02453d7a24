package fakegithub

import (
	"bytes"
	"crypto/sha1"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

// Files are the contents of files by path. In a commit, other files stay.
type Files map[string]string

// Deleted is the content that removes a file.
const Deleted = "\x00deleted"

// A Repository is a bare git repository whose default branch is main.
type Repository struct {
	Name string // OWNER/REPO
	Dir  string // the bare repository itself

	s        *Server
	pulls    []*PullRequest
	settings Settings
	// writers may push. Anyone else may read.
	writers []string
	// formerNames, in lower case, redirect here until another repository takes them.
	formerNames []string
	// git's answers are kept, since a process for each would slow every test.
	trees map[string]map[string]entry
	blobs map[string]string
	diffs map[[2]string][]changedFile
	said  map[string]string
}

type entry struct{ mode, kind, id string }

// Repository creates OWNER/REPO with one commit on main.
func (s *Server) Repository(name string, files Files) *Repository {
	defer s.lock()()
	r := &Repository{
		Name: name, Dir: filepath.Join(s.dir, "repositories", name+".git"), s: s,
		trees: map[string]map[string]entry{}, blobs: map[string]string{},
		diffs: map[[2]string][]changedFile{}, said: map[string]string{},
	}
	s.repos = append(s.repos, r)
	s.check(os.MkdirAll(filepath.Join(r.Dir, "objects"), 0o700))
	r.write("HEAD", "ref: refs/heads/main")
	r.write("config", "[core]\nbare = true\n[gc]\nauto = 0\n[receive]\nautogc = false\n[uploadpack]\nallowAnySHA1InWant = true")
	s.check(os.Mkdir(filepath.Join(r.Dir, "refs"), 0o700))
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
	parent := r.tip(branch)
	if parent == "" {
		parent = r.tip("main")
	}
	return r.commit(branch, parent, message, files)
}

// Clone makes a clone whose origin is URL, and which fetches from and pushes
// to this repository. The options are those of git clone.
func (r *Repository) Clone(options ...string) string {
	defer r.s.lock()()
	dir := r.s.t.TempDir()
	rewrite := "url.file://" + filepath.ToSlash(r.s.remotes()) + "/.insteadOf=https://" + r.s.Host + "/"
	r.git("", slices.Concat([]string{"clone", "--quiet", "--template=", "--config", rewrite}, options, []string{r.URL(), dir})...)
	return dir
}

func (r *Repository) commit(branch, parent, message string, files Files) string {
	var script strings.Builder
	fmt.Fprintf(&script, "commit refs/heads/%s\ncommitter author <author@example.com> %d +0000\ndata %d\n%s\n",
		branch, r.s.now().Unix(), len(message), message)
	if parent != "" {
		fmt.Fprintf(&script, "from %s\n", parent)
	}
	quote := strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\n", `\n`).Replace
	for _, path := range slices.Sorted(maps.Keys(files)) {
		content := files[path]
		if content == Deleted {
			fmt.Fprintf(&script, "D \"%s\"\n", quote(path))
			continue
		}
		fmt.Fprintf(&script, "M 100644 inline \"%s\"\ndata %d\n%s\n", quote(path), len(content), content)
		r.blobs[fmt.Sprintf("%x", sha1.Sum(fmt.Appendf(nil, "blob %d\x00%s", len(content), content)))] = content
	}
	r.git(script.String(), "-c", "fastimport.unpackLimit=0", "fast-import", "--quiet", "--force")
	return r.tip(branch)
}

// tip is empty for a branch that does not exist.
func (r *Repository) tip(branch string) string {
	id, _ := os.ReadFile(filepath.Join(r.Dir, "refs", "heads", branch))
	return strings.TrimSpace(string(id))
}

func (r *Repository) write(name, line string) {
	path := filepath.Join(r.Dir, name)
	r.s.check(os.MkdirAll(filepath.Dir(path), 0o700))
	r.s.check(os.WriteFile(path, []byte(line+"\n"), 0o600))
}

// tree is nil for a commit that does not exist.
func (r *Repository) tree(commit string) map[string]entry {
	if tree, ok := r.trees[commit]; ok {
		return tree
	}
	listing, err := r.tryGit("", "ls-tree", "-r", "-z", "--end-of-options", commit)
	if err != nil {
		return nil
	}
	tree := map[string]entry{}
	for record := range strings.SplitSeq(listing, "\x00") {
		if about, path, ok := strings.Cut(record, "\t"); ok {
			fields := strings.Fields(about)
			tree[path] = entry{fields[0], fields[1], fields[2]}
		}
	}
	r.trees[commit] = tree
	return tree
}

func (r *Repository) blob(id string) (string, bool) {
	if content, ok := r.blobs[id]; ok {
		return content, true
	}
	content, err := r.tryGit("", "cat-file", "blob", id)
	return content, err == nil
}

func (r *Repository) mergeBase(a, b string) string {
	return strings.TrimSpace(r.ask("merge-base", a, b))
}

// ask runs a git command whose answer never changes.
func (r *Repository) ask(args ...string) string {
	key := strings.Join(args, " ")
	if _, ok := r.said[key]; !ok {
		r.said[key] = r.git("", args...)
	}
	return r.said[key]
}

func (r *Repository) git(input string, args ...string) string {
	output, err := r.tryGit(input, args...)
	r.s.check(err)
	return output
}

func (r *Repository) tryGit(input string, args ...string) (string, error) {
	cmd := exec.Command("git", args...)
	cmd.Dir = r.Dir
	cmd.Stdin = strings.NewReader(input)
	cmd.Env = append(filter(os.Environ(), func(v string) bool { return !strings.HasPrefix(v, "GIT_") }),
		"GIT_CONFIG_NOSYSTEM=1", "GIT_CONFIG_GLOBAL="+os.DevNull, "GIT_ALLOW_PROTOCOL=file")
	var complaint bytes.Buffer
	cmd.Stderr = &complaint
	output, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("git %s: %w: %s", strings.Join(args, " "), err, &complaint)
	}
	return string(output), nil
}
