package gitlab

import (
	"fmt"
	"strconv"
	"strings"

	sdk "gitlab.com/gitlab-org/api/client-go/v3"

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

func addressOf(mr *sdk.MergeRequest) address { return address{project: mr.ProjectID, iid: mr.IID} }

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

// number is the key of a note or a draft.
func (a address) number() int64 {
	number, _ := strconv.ParseInt(a.key, 10, 64)
	return number
}
