package fakegitlab

import (
	"cmp"
	"maps"
	"net/http"
	"path"
	"slices"
	"strings"

	"github.com/gh-grippy/gh-grippy/internal/testkit/barerepo"
	"github.com/gh-grippy/gh-grippy/internal/testkit/fakehost"
)

// resolve is empty for a revision that names no commit.
func (c *call) resolve(revision string) string {
	id, _ := c.project.git.TryGit("", "rev-parse", "--verify", "--end-of-options", revision+"^{commit}")
	return strings.TrimSpace(id)
}

// log lists commits, the newest first.
func (p *Project) log(revisions ...string) []object {
	output := p.git.Ask(append([]string{"log", "-z", "--format=%H%n%P%n%an%n%aI%n%B"}, revisions...)...)
	return fakehost.Objects(strings.FieldsFunc(output, func(r rune) bool { return r == 0 }), func(record string) object {
		fields := strings.SplitN(record, "\n", 5)
		title, _, _ := strings.Cut(fields[4], "\n")
		return object{
			"id": fields[0], "short_id": fields[0][:8], "parent_ids": strings.Fields(fields[1]),
			"author_name": fields[2], "authored_date": fields[3], "title": title, "message": fields[4],
		}
	})
}

func (c *call) getCommit() {
	id := c.resolve(c.request.PathValue("sha"))
	if id == "" {
		c.refuse(http.StatusNotFound, "404 Commit Not Found")
		return
	}
	c.reply(http.StatusOK, c.project.log("-1", id)[0])
}

func (c *call) getMergeBase() {
	var ids []string
	for _, ref := range c.request.URL.Query()["refs[]"] {
		ids = append(ids, c.resolve(ref))
	}
	switch {
	case len(ids) != 2:
		c.refuse(http.StatusBadRequest, "Provide at least 2 refs")
	case slices.Contains(ids, ""):
		c.refuse(http.StatusBadRequest, "Could not find ref")
	default:
		c.reply(http.StatusOK, c.project.log("-1", c.project.git.MergeBase(ids[0], ids[1]))[0])
	}
}

func (c *call) compare() {
	from := c.resolve(c.query("from"))
	to := c.resolve(c.query("to"))
	if from == "" || to == "" {
		c.refuse(http.StatusNotFound, "404 Ref Not Found")
		return
	}
	if c.query("straight") != "true" {
		from = c.project.git.MergeBase(from, to)
	}
	c.reply(http.StatusOK, object{
		"commits": c.project.log("--reverse", from+".."+to), "diffs": c.project.diffs(from, to),
		"compare_timeout": false, "compare_same_ref": from == to,
	})
}

func (p *Project) diffs(from, to string) []object {
	return fakehost.Objects(p.git.Diff(from, to), func(f barerepo.ChangedFile) object {
		oldPath := cmp.Or(f.OldPath, f.Path)
		collapsed := len(f.Patch) > p.s.rules.CollapseOver
		content, _ := p.git.Blob(f.Blob)
		patch := ""
		switch {
		case strings.Contains(content, "\x00"):
			patch = "Binary files a/" + oldPath + " and b/" + f.Path + " differ\n"
		case f.Patch != "" && !collapsed:
			patch = f.Patch + "\n"
		}
		return object{
			"old_path": oldPath, "new_path": f.Path, "diff": patch, "collapsed": collapsed, "too_large": false,
			"a_mode": cmp.Or(p.git.Tree(from)[oldPath].Mode, "0"), "b_mode": cmp.Or(p.git.Tree(to)[f.Path].Mode, "0"),
			"new_file": f.Status == "added", "deleted_file": f.Status == "removed", "renamed_file": f.Status == "renamed",
		}
	})
}

// listTree lists folders too.
func (c *call) listTree() {
	tree := maps.Clone(c.project.git.Tree(c.query("ref")))
	if tree == nil {
		c.refuse(http.StatusNotFound, "404 Tree Not Found")
		return
	}
	for _, file := range slices.Collect(maps.Keys(tree)) {
		for folder := path.Dir(file); folder != "."; folder = path.Dir(folder) {
			tree[folder] = barerepo.Entry{Mode: "040000", Kind: "tree", ID: strings.Repeat("0", 40)}
		}
	}
	paths := fakehost.Filter(slices.Sorted(maps.Keys(tree)), func(p string) bool { return c.query("recursive") == "true" || path.Dir(p) == "." })
	c.replyPage(fakehost.Objects(paths, func(p string) object {
		return object{"id": tree[p].ID, "name": path.Base(p), "type": tree[p].Kind, "path": p, "mode": tree[p].Mode}
	}))
}

func (c *call) getRawFile() {
	tree := c.project.git.Tree(c.query("ref"))
	file := tree[c.request.PathValue("file_path")]
	switch {
	case tree == nil:
		c.refuse(http.StatusNotFound, "404 Commit Not Found")
	case file.Kind != "blob":
		c.refuse(http.StatusNotFound, "404 File Not Found")
	default:
		content, _ := c.project.git.Blob(file.ID)
		c.replyText(content)
	}
}
