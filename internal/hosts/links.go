package hosts

import (
	"cmp"
	"crypto/sha1"
	"crypto/sha256"
	"fmt"
	"net/url"
	"path"
	"strconv"

	"github.com/gh-grippy/gh-grippy/model"
)

// FileURL is the page of some lines of a file in a commit.
func FileURL(repo model.Repository, commit string, at model.Anchor) string {
	if repo.Kind == model.Azure {
		query := azurePlace(at)
		query.Set("version", "GC"+commit)
		return repo.URL() + "?" + query.Encode()
	}
	section := map[model.HostKind]string{model.GitHub: "/blob", model.GitLab: "/-/blob", model.Gitea: "/src/commit"}
	link := url.URL{Path: path.Join(section[repo.Kind], commit, at.Path)}
	if at.Line > 0 {
		link.Fragment = lineFragment("L", at)
	}
	if at.Line > 0 && path.Ext(at.Path) == ".md" { // or it is shown rendered, without lines
		link.RawQuery = "plain=1"
		if repo.Kind == model.Gitea {
			link.RawQuery = "display=source"
		}
	}
	return repo.URL() + link.String()
}

// DiffURL is the page of a place in a pull request's diff.
func DiffURL(ref model.PullRequestRef, at model.Anchor) string {
	file := fmt.Sprintf("%x", sha1.Sum([]byte(at.Path)))
	switch ref.Repository.Kind {
	case model.GitLab:
		return ref.URL() + "/diffs#" + file
	case model.Azure:
		query := azurePlace(model.Anchor{Path: at.Path})
		query.Set("_a", "files")
		return ref.URL() + "?" + query.Encode()
	case model.GitHub:
		file = fmt.Sprintf("%x", sha256.Sum256([]byte(at.Path)))
	}
	page := ref.URL() + "/files#diff-" + file
	switch {
	case at.Line == 0:
		return page
	case at.Side == model.Left:
		return page + lineFragment("L", at)
	}
	return page + lineFragment("R", at)
}

func lineFragment(letter string, at model.Anchor) string {
	if at.StartLine == 0 || at.StartLine == at.Line {
		return fmt.Sprint(letter, at.Line)
	}
	return fmt.Sprint(letter, at.StartLine, "-", letter, at.Line)
}

func azurePlace(at model.Anchor) url.Values {
	query := url.Values{"path": {"/" + at.Path}}
	if at.Line > 0 {
		query.Set("line", strconv.Itoa(cmp.Or(at.StartLine, at.Line)))
		query.Set("lineEnd", strconv.Itoa(at.Line+1))
		query.Set("lineStartColumn", "1")
		query.Set("lineEndColumn", "1")
	}
	return query
}
