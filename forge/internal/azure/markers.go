package azure

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/microsoft/azure-devops-go-api/azuredevops/v7/git"

	"github.com/gh-grippy/gh-grippy/forge/internal/host"
)

// Microsoft does not promise that a comment keeps its HTML comments. So a thread
// has a copy of its markers as a property, and each write checks what was kept.
const (
	markersProperty = "GhGrippy.Markers"
	markerStart     = "<!-- gh-grippy:"
	// maxPropertyBytes is a cautious guess, since no limit is documented.
	maxPropertyBytes = 3000
)

var errMarkerLost = errors.New("the host removed a comment's hidden marker, without which it could be posted twice")

func markersIn(body string) string {
	var markers strings.Builder
	for line := range strings.Lines(body) {
		if strings.HasPrefix(line, markerStart) {
			markers.WriteString(line)
		}
	}
	return markers.String()
}

func threadProperties(body string) map[string]any {
	properties := map[string]any{"Microsoft.TeamFoundation.Discussion.SupportsMarkdown": 1}
	if markers := markersIn(body); markers != "" && len(markers) <= maxPropertyBytes {
		properties[markersProperty] = markers
	}
	return properties
}

// withMarkers puts back those that a thread's first comment has lost.
func withMarkers(body string, thread threadNode) string {
	markers := property(thread.Properties, markersProperty)
	if markers == "" || markersIn(body) != "" {
		return body
	}
	return strings.TrimSpace(body) + "\n\n" + markersIn(markers)
}

// confirm gives a new comment's id, or takes the comment back if it lost its markers.
func (t target) confirm(ctx context.Context, sent string, made git.Comment) (string, error) {
	t.comment = value(made.Id)
	switch {
	case t.thread == 0 || t.comment == 0:
		return "", fmt.Errorf("%w: the answer names no comment", host.ErrOutcomeUnknown)
	case markersIn(sent) == "" || markersIn(value(made.Content)) != "":
		return t.String(), nil
	case t.deleteComment(ctx) != nil:
		return "", fmt.Errorf("%w; delete that comment in the browser", errMarkerLost)
	}
	return "", fmt.Errorf("%w; that comment was taken back, and `gh grippy export` prints the review", errMarkerLost)
}
