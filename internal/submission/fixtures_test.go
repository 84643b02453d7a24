package submission

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/gh-grippy/gh-grippy/internal/post"
	"github.com/gh-grippy/gh-grippy/model"
)

const (
	thisHead  = "1111111111111111111111111111111111111111"
	otherHead = "2222222222222222222222222222222222222222"
)

var (
	readAt     = time.Date(2030, 1, 1, 12, 0, 0, 0, time.UTC)
	headWriter = post.Writer{Round: 1, Head: thisHead}
)

// A planInput is what Build takes: a queue, and a reading of the pull request.
type planInput struct {
	Queue
	pr model.PullRequest
}

// newPlanInput has nothing queued or posted. Its one file has hunks on new lines
// 10-14 and 30-34, which are old lines 10-12 and 28-32.
func newPlanInput() *planInput {
	hunks := []model.Hunk{{OldStart: 10, OldLines: 3, NewStart: 10, NewLines: 5}, {OldStart: 28, OldLines: 5, NewStart: 30, NewLines: 5}}
	return &planInput{
		Queue: Queue{
			ID:     "this-submit",
			Change: model.Change{Head: thisHead, Files: []model.File{{Path: "pay.go", Hunks: hunks}}},
			Rounds: []model.Round{{Number: 1, Head: thisHead}},
		},
		pr: model.PullRequest{State: "OPEN", Head: thisHead, FetchedAt: readAt},
	}
}

func (in *planInput) plan() Plan { return Build(in.Queue, in.pr) }

// commentAt is the user's accepted comment on pay.go. Line 0 is the whole file.
func commentAt(id string, line int) model.Finding {
	return model.Finding{
		ID: id, UID: "uid-" + id, Source: model.FromHuman, Decision: model.Accepted,
		Wording: model.Wording{Body: "Comment " + id + "."},
		Tracking: model.Tracking{
			Anchor: model.Anchor{Path: "pay.go", Side: model.Right, StartLine: line, Line: line},
			Status: model.New, Placement: model.Inline, SinceRound: 1,
		},
	}
}

// accept queues a comment, and returns it to be changed before the next is added.
func (in *planInput) accept(id string, line int) *model.Finding {
	in.Findings = append(in.Findings, commentAt(id, line))
	return &in.Findings[len(in.Findings)-1]
}

func (in *planInput) queueAction(id string, kind model.ActionKind) *model.Action {
	uid := fmt.Sprintf("action-%d", len(in.Actions))
	in.Actions = append(in.Actions, model.Action{UID: uid, FindingID: id, Kind: kind, Body: "Reply " + uid + ".", Decision: model.Accepted})
	return &in.Actions[len(in.Actions)-1]
}

func ownComment(id, body string) model.Comment {
	return model.Comment{ID: id, URL: "https://github.com/" + id, Mine: true, Body: body, CreatedAt: readAt}
}

// publish opens a thread with a finding, as an earlier submit would have.
func (in *planInput) publish(f model.Finding) *model.Thread {
	n := len(in.pr.Threads)
	c := ownComment(fmt.Sprint("comment-", n), headWriter.Finding(f, true).Text)
	c.ReviewID = "earlier-review"
	in.pr.Threads = append(in.pr.Threads, model.Thread{ID: fmt.Sprint("thread-", n), Comments: []model.Comment{c}})
	return &in.pr.Threads[n]
}

// addReview adds a review that a submit made at a head.
func (in *planInput) addReview(submissionID, state, head, remarks string) *model.Review {
	body := headWriter.Review(submissionID, remarks, model.Round{Number: 1, Head: head}).Text
	in.pr.Reviews = append(in.pr.Reviews, model.Review{Comment: ownComment("review-"+submissionID, body), State: state, Commit: head})
	return &in.pr.Reviews[len(in.pr.Reviews)-1]
}

func (in *planInput) addPending(body string) *model.Comment {
	c := ownComment(fmt.Sprint("pending-", len(in.pr.Threads)), body)
	c.Pending = true
	comments := []model.Comment{c}
	in.pr.Threads = append(in.pr.Threads, model.Thread{ID: "thread-" + c.ID, Comments: comments})
	return &comments[0]
}

// outlineOf lists what a plan writes, holds back and is stopped by.
func outlineOf(p Plan) []string {
	var lines []string
	for _, part := range p.Parts() {
		lines = append(lines, part.What+": "+part.Where)
	}
	for _, id := range p.InBody {
		lines = append(lines, "In the body: "+id)
	}
	for _, held := range p.Held {
		lines = append(lines, "Held: "+held.FindingID)
	}
	if p.Obstacle != nil {
		lines = append(lines, "Obstacle: "+string(p.Obstacle.Kind))
	}
	return lines
}

// A planCase changes an empty planInput, and says what Build makes of it.
type planCase struct {
	given func(*planInput)
	// want is the plan's outline, joined by "; ".
	want string
	// note is a part of the plan's notes. If it is empty, there must be none.
	note string
}

func checkPlans(t *testing.T, cases map[string]planCase) {
	t.Helper()
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) {
			in := newPlanInput()
			tc.given(in)
			plan := in.plan()
			checkEqual(t, "the plan", strings.Join(outlineOf(plan), "; "), tc.want)
			if tc.note == "" {
				checkEqual(t, "the notes", plan.Notes, nil)
			} else {
				checkContains(t, fmt.Sprint(plan.Notes), tc.note)
			}
		})
	}
}

func checkEqual[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got, cmpopts.EquateEmpty()); diff != "" {
		t.Errorf("%s (-want +got):\n%s", what, diff)
	}
}

func checkContains(t *testing.T, text, part string) {
	t.Helper()
	if !strings.Contains(text, part) {
		t.Errorf("want %q in:\n%.2000s", part, text)
	}
}
