package gitlab

import (
	"fmt"
	"net/url"
	"path"
	"strings"

	"github.com/gh-grippy/gh-grippy/forge/internal/host"
)

// The kinds of thing on a merge request that have an id.
const (
	kindThread = "thread"
	kindNote   = "note"
	kindDraft  = "draft"
	// kindReview is of a review that is pieced together, and takes no write.
	kindReview = "review"
)

// An address is all that a write needs. As an id it is PROJECT/IID, or
// PROJECT/IID/KIND/KEY. The project is a number, which outlasts a rename.
type address struct {
	project, iid int64
	kind, key    string
}

func addressOf(mr mergeRequest) address { return address{project: mr.ProjectID, iid: mr.IID} }

func parseID(id string) (address, error) {
	var a address
	if _, err := fmt.Sscanf(id, "%d/%d", &a.project, &a.iid); err != nil {
		return a, fmt.Errorf("%w: %q is no id on GitLab", host.ErrRefused, id)
	}
	if parts := strings.SplitN(id, "/", 4); len(parts) == 4 {
		a.kind = parts[2]
		a.key = parts[3]
	}
	return a, nil
}

func (a address) mergeRequestID() string { return fmt.Sprintf("%d/%d", a.project, a.iid) }

// id names something on the same merge request.
func (a address) id(kind string, key any) string {
	return fmt.Sprintf("%s/%s/%v", a.mergeRequestID(), kind, key)
}

// route is the API's path of the merge request, or of something below it.
func (a address) route(below ...string) string {
	return path.Join(projectRoute(a.project), "merge_requests", fmt.Sprint(a.iid), path.Join(below...))
}

// ownRoute is the API's path of a thread, a note or a draft.
func (a address) ownRoute() string { return a.route(folderOf(a.kind), escape(a.key)) }

func folderOf(kind string) string {
	return map[string]string{kindThread: "discussions", kindNote: "notes", kindDraft: "draft_notes"}[kind]
}

// projectRoute takes a project's number, or a model.Repository.
func projectRoute(project any) string { return "projects/" + escape(fmt.Sprint(project)) }

// escape takes dots too, after which GitLab can read the rest as a format.
func escape(segment string) string { return strings.ReplaceAll(url.PathEscape(segment), ".", "%2E") }
