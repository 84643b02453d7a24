package eval

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"strings"

	"github.com/gh-grippy/gh-grippy/internal/safetext"
)

// maxLabelLine bounds one pull request's line in a file of labels.
const maxLabelLine = 16 << 20

// A PullRequest is a labelled change in a repository that the user has cloned.
// The change is Base...Head.
type PullRequest struct {
	Repo   string  `json:"repo"`
	Number int     `json:"pr"`
	Base   string  `json:"base"`
	Head   string  `json:"head"`
	Labels []Label `json:"labels"`
}

// ReadLabels reads one JSON object a line. An error names the line.
func ReadLabels(r io.Reader) ([]PullRequest, error) {
	lines := bufio.NewScanner(safetext.Decode(r))
	lines.Buffer(nil, maxLabelLine)
	var all []PullRequest
	number := 1
	for ; lines.Scan(); number++ {
		if len(bytes.TrimSpace(lines.Bytes())) == 0 {
			continue
		}
		pr, err := parsePullRequest(lines.Bytes())
		if err != nil {
			return nil, fmt.Errorf("line %d: %w", number, err)
		}
		all = append(all, pr)
	}
	if err := lines.Err(); err != nil {
		return nil, fmt.Errorf("line %d: %w", number, err)
	}
	if len(all) == 0 {
		return nil, errors.New("it holds no pull request")
	}
	return all, nil
}

func parsePullRequest(line []byte) (pr PullRequest, err error) {
	err = json.Unmarshal(line, &pr)
	switch {
	case err != nil:
		return pr, fmt.Errorf("each line must be one JSON object: %w", err)
	case strings.Count(pr.Repo, "/") != 1 || !fs.ValidPath(pr.Repo):
		return pr, fmt.Errorf("repo must be OWNER/NAME, not %q", pr.Repo)
	case pr.Base == "" || pr.Head == "":
		return pr, errors.New("base and head must each name a commit")
	case pr.Labels == nil:
		return pr, errors.New("labels is missing; write [] for a change with no defect")
	}
	for i := range pr.Labels {
		label := &pr.Labels[i]
		label.StartLine = cmp.Or(label.StartLine, label.Line)
		if label.Path == "" || label.StartLine < 1 || label.Line < label.StartLine {
			return pr, fmt.Errorf("label %d needs a path, and a line that is not before its start_line", i+1)
		}
	}
	return pr, nil
}
