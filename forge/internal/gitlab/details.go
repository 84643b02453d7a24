package gitlab

import (
	"context"
	"fmt"
	"path"
	"strconv"
	"time"
)

// details are what only GraphQL tells of a merge request.
type details struct {
	size diffSize
	// notes is by the note's number.
	notes map[int64]noteDetails
}

type diffSize struct{ Additions, Deletions, FileCount int }

type noteDetails struct {
	ID     string
	Author graphQLUser
	// LastEditedAt means nothing without LastEditedBy.
	LastEditedAt time.Time
	LastEditedBy graphQLUser
	AwardEmoji   connection[struct {
		Name string
		User graphQLUser
	}]
}

func (c *client) readDetails(ctx context.Context, fullPath string, iid int64) (details, error) {
	found := details{notes: map[int64]noteDetails{}}
	vars := object{"project": fullPath, "iid": fmt.Sprint(iid)}
	for range maxPages {
		var data struct {
			Project struct {
				MergeRequest struct {
					DiffStatsSummary diffSize
					Notes            connection[noteDetails]
				}
			}
		}
		if err := c.graphQL(ctx, c.api.Read, "details", vars, &data); err != nil {
			return found, err
		}
		mr := data.Project.MergeRequest
		found.size = mr.DiffStatsSummary
		for _, note := range mr.Notes.Nodes {
			found.notes[noteNumber(note.ID)] = note
		}
		if !mr.Notes.PageInfo.HasNextPage {
			return found, nil
		}
		vars["after"] = mr.Notes.PageInfo.EndCursor
	}
	return found, errTooLong
}

// noteNumber reads an id such as gid://gitlab/DiffNote/12.
func noteNumber(globalID string) int64 {
	number, _ := strconv.ParseInt(path.Base(globalID), 10, 64)
	return number
}
