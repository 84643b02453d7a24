package fakegithub

import (
	"cmp"
	"encoding/base64"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strconv"
	"strings"

	"github.com/gh-grippy/gh-grippy/internal/testkit/barerepo"
)

const (
	comparedFiles = 300
	// maxPatchLines stands for GitHub's unpublished size above which a file has no patch.
	maxPatchLines = 3000
)

func (s *Server) serveREST(w http.ResponseWriter, r *http.Request, path string) {
	parts := strings.Split(path, "/")
	if len(parts) < 5 || parts[0] != "repos" {
		s.unmodelled(w, r)
		return
	}
	repo := s.repository(parts[1] + "/" + parts[2])
	route := strings.Join(parts[3:len(parts)-1], "/")
	last := parts[len(parts)-1]
	number, _ := strconv.Atoi(parts[4])
	firstPage := cmp.Or(r.URL.Query().Get("page"), "1") == "1"
	needsDiff := last == "files" || (route == "compare" && firstPage)
	switch {
	case repo == nil, parts[3] == "pulls" && (number < 1 || number > len(repo.pulls)):
		writeMessage(w, http.StatusNotFound, "Not Found")
	case s.rules.SlowDiffs && needsDiff:
		writeMessage(w, http.StatusInternalServerError, "Server Error: Sorry, this diff is taking too long to generate.")
	case route == "compare":
		repo.serveCompare(w, last, firstPage)
	case parts[3] == "collaborators" && last == "permission":
		repo.servePermission(w, parts[4])
	case route == "git/blobs":
		repo.serveBlob(w, r, last)
	case route == "git/trees" && r.URL.Query().Has("recursive"):
		repo.serveTree(w, last)
	case parts[3] == "pulls" && last == "files":
		repo.pulls[number-1].serveFiles(w, r)
	case parts[3] == "pulls" && strings.HasSuffix(route, "/merge-async"):
		writeJSON(w, http.StatusOK, repo.pulls[number-1].asyncResult)
	case strings.HasPrefix(route, "actions/jobs/") && last == "logs":
		if s.jobLog(parts[5]) == "" {
			writeMessage(w, http.StatusGone, "The log has expired")
			return
		}
		http.Redirect(w, r, "https://"+logHost+"/"+parts[5], http.StatusFound)
	default:
		s.unmodelled(w, r)
	}
}

func (r *Repository) serveCompare(w http.ResponseWriter, spec string, firstPage bool) {
	base, head, _ := strings.Cut(spec, "...")
	if r.git.Tree(base) == nil || r.git.Tree(head) == nil {
		writeMessage(w, http.StatusNotFound, "Not Found")
		return
	}
	mergeBase := r.git.MergeBase(base, head)
	reply := object{"merge_base_commit": object{"sha": mergeBase}}
	if firstPage {
		files := r.git.Diff(mergeBase, head)
		reply["files"] = listFiles(files[:min(len(files), comparedFiles)])
	}
	writeJSON(w, http.StatusOK, reply)
}

func (p *PullRequest) serveFiles(w http.ResponseWriter, r *http.Request) {
	size, _ := strconv.Atoi(cmp.Or(r.URL.Query().Get("per_page"), "30"))
	page, _ := strconv.Atoi(cmp.Or(r.URL.Query().Get("page"), "1"))
	size = min(size, pageSize)
	files := p.files()
	end := min(page*size, len(files), p.s.rules.ListedFiles)
	writeJSON(w, http.StatusOK, listFiles(files[min((page-1)*size, end):end]))
}

func listFiles(files []barerepo.ChangedFile) []object {
	list := []object{}
	for _, f := range files {
		item := object{"filename": f.Path, "status": f.Status, "sha": f.Blob, "additions": 0, "deletions": 0}
		if f.OldPath != "" {
			item["previous_filename"] = f.OldPath
		}
		if f.Patch != "" && len(f.Rows) <= maxPatchLines {
			item["patch"] = f.Patch
			item["additions"] = f.Additions
			item["deletions"] = f.Deletions
		}
		list = append(list, item)
	}
	return list
}

func (r *Repository) serveBlob(w http.ResponseWriter, request *http.Request, id string) {
	content, ok := r.git.Blob(id)
	switch {
	case !ok:
		writeMessage(w, http.StatusNotFound, "Not Found")
	case strings.Contains(request.Header.Get("Accept"), "raw"):
		fmt.Fprint(w, content)
	default:
		writeJSON(w, http.StatusOK, object{"sha": id, "encoding": "base64", "content": base64.StdEncoding.EncodeToString([]byte(content))})
	}
}

func (r *Repository) serveTree(w http.ResponseWriter, commit string) {
	tree := r.git.Tree(commit)
	if tree == nil {
		writeMessage(w, http.StatusNotFound, "Not Found")
		return
	}
	entries := []object{}
	for _, path := range slices.Sorted(maps.Keys(tree)) {
		entries = append(entries, object{"path": path, "mode": tree[path].Mode, "type": tree[path].Kind, "sha": tree[path].ID})
	}
	writeJSON(w, http.StatusOK, object{"tree": entries, "truncated": false})
}
