// Package barerepo is the real git behind a fake code host. A Repo is not safe
// for concurrent use, and reports its faults without ending the test, so that a
// server's goroutines may call it.
package barerepo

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
	"testing"
	"time"
)

// Files are the contents of files by path. In a commit, other files stay.
type Files = map[string]string

// Deleted is the content that removes a file.
const Deleted = "\x00deleted"

// A Repo is a bare repository whose default branch is main.
type Repo struct {
	Dir string

	t testing.TB
	// git's answers are kept, since a process for each would slow every test.
	trees map[string]map[string]Entry
	blobs map[string]string
	diffs map[[2]string][]ChangedFile
	said  map[string]string
}

// An Entry is a file of a tree.
type Entry struct{ Mode, Kind, ID string }

// New makes an empty repository, from which any commit can be fetched by its id.
func New(t testing.TB, dir string) *Repo {
	r := &Repo{
		Dir: dir, t: t, trees: map[string]map[string]Entry{}, blobs: map[string]string{},
		diffs: map[[2]string][]ChangedFile{}, said: map[string]string{},
	}
	r.check(os.MkdirAll(filepath.Join(dir, "objects"), 0o700))
	r.Write("HEAD", "ref: refs/heads/main")
	r.Write("config", "[core]\nbare = true\n[gc]\nauto = 0\n[receive]\nautogc = false\n[uploadpack]\nallowAnySHA1InWant = true")
	r.check(os.Mkdir(filepath.Join(dir, "refs"), 0o700))
	return r
}

// Clone clones url, in which the clone's git reads prefix as the folder root.
// The options are those of git clone.
func (r *Repo) Clone(url, prefix, root string, options ...string) string {
	dir := r.t.TempDir()
	rewrite := "url.file://" + filepath.ToSlash(root) + "/.insteadOf=" + prefix
	r.Git("", slices.Concat([]string{"clone", "--quiet", "--template=", "--config", rewrite}, options, []string{url, dir})...)
	return dir
}

// Commit sets a branch to a new commit, and returns its id. The parent may be empty.
func (r *Repo) Commit(branch, parent, message string, at time.Time, files Files) string {
	var script strings.Builder
	fmt.Fprintf(&script, "commit refs/heads/%s\ncommitter author <author@example.com> %d +0000\ndata %d\n%s\n",
		branch, at.Unix(), len(message), message)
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
	r.Git(script.String(), "-c", "fastimport.unpackLimit=0", "fast-import", "--quiet", "--force")
	return r.Tip(branch)
}

// Tip is empty for a branch that does not exist.
func (r *Repo) Tip(branch string) string {
	id, _ := os.ReadFile(filepath.Join(r.Dir, "refs", "heads", branch))
	return strings.TrimSpace(string(id))
}

// Write sets one of git's own files, such as a ref, to a line.
func (r *Repo) Write(name, line string) {
	path := filepath.Join(r.Dir, name)
	r.check(os.MkdirAll(filepath.Dir(path), 0o700))
	r.check(os.WriteFile(path, []byte(line+"\n"), 0o600))
}

// Prune drops the commits that no ref reaches.
func (r *Repo) Prune() {
	r.Git("", "repack", "-a", "-d", "-q")
	r.Git("", "prune") // what git pushed is not in a pack
	clear(r.trees)
}

// Tree is by path, and nil for a commit that does not exist.
func (r *Repo) Tree(commit string) map[string]Entry {
	if tree, ok := r.trees[commit]; ok {
		return tree
	}
	listing, err := r.TryGit("", "ls-tree", "-r", "-z", "--end-of-options", commit)
	if err != nil {
		return nil
	}
	tree := map[string]Entry{}
	for record := range strings.SplitSeq(listing, "\x00") {
		if about, path, ok := strings.Cut(record, "\t"); ok {
			fields := strings.Fields(about)
			tree[path] = Entry{fields[0], fields[1], fields[2]}
		}
	}
	r.trees[commit] = tree
	return tree
}

// Blob gives the content with an id, if there is one.
func (r *Repo) Blob(id string) (string, bool) {
	if content, ok := r.blobs[id]; ok {
		return content, true
	}
	content, err := r.TryGit("", "cat-file", "blob", id)
	return content, err == nil
}

// MergeBase takes two commits' ids.
func (r *Repo) MergeBase(a, b string) string { return strings.TrimSpace(r.Ask("merge-base", a, b)) }

// Ask runs a git command whose answer never changes.
func (r *Repo) Ask(args ...string) string {
	key := strings.Join(args, " ")
	if _, ok := r.said[key]; !ok {
		r.said[key] = r.Git("", args...)
	}
	return r.said[key]
}

// Git runs a command that must work.
func (r *Repo) Git(input string, args ...string) string {
	output, err := r.TryGit(input, args...)
	r.check(err)
	return output
}

// TryGit runs a command without the machine's git configuration.
func (r *Repo) TryGit(input string, args ...string) (string, error) {
	cmd := exec.Command("git", args...)
	cmd.Dir = r.Dir
	cmd.Stdin = strings.NewReader(input)
	cmd.Env = append(slices.DeleteFunc(os.Environ(), func(v string) bool { return strings.HasPrefix(v, "GIT_") }),
		"GIT_CONFIG_NOSYSTEM=1", "GIT_CONFIG_GLOBAL="+os.DevNull, "GIT_ALLOW_PROTOCOL=file")
	var complaint bytes.Buffer
	cmd.Stderr = &complaint
	output, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("git %s: %w: %s", strings.Join(args, " "), err, &complaint)
	}
	return string(output), nil
}

func (r *Repo) check(err error) {
	if err != nil {
		r.t.Errorf("a fake's repository: %v", err)
	}
}
