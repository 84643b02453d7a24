package fakegitlab

import (
	"fmt"
	"strings"

	"github.com/gh-grippy/gh-grippy/internal/testkit/fakehost"
)

func (c *call) queryRoot() object {
	involving := func(keep func(*MergeRequest) bool) resolver {
		return func(arguments object) any {
			inState := func(m *MergeRequest) bool { return arguments["state"] == nil || arguments["state"] == m.state }
			return connection(fakehost.Filter(fakehost.Filter(c.mergeRequests(), keep), inState), c.mergeRequestNode)(arguments)
		}
	}
	return object{
		"currentUser": object{
			"username":                     c.login,
			"authoredMergeRequests":        involving(func(m *MergeRequest) bool { return m.proposal.Author == c.login }),
			"reviewRequestedMergeRequests": involving(func(m *MergeRequest) bool { return m.reviewer(c.login) != nil }),
		},
		"project": resolver(func(arguments object) any {
			p := c.findProject(fmt.Sprint(arguments["fullPath"]))
			if p == nil {
				return nil
			}
			return object{"mergeRequest": resolver(func(arguments object) any {
				iid, _ := arguments["iid"].(string)
				return c.mergeRequestNode(p.mergeRequest(iid))
			})}
		}),
	}
}

func (c *call) userNode(login string) object {
	if login == "" {
		return nil
	}
	return object{"username": login, "bot": strings.Contains(login, "_bot")}
}

func (c *call) mergeRequestNode(m *MergeRequest) object {
	if m == nil {
		return nil
	}
	var additions, deletions int
	for _, f := range m.files() {
		additions += f.Additions
		deletions += f.Deletions
	}
	return object{
		"iid": fmt.Sprint(m.Number), "webUrl": m.URL(), "title": m.proposal.Title, "draft": m.proposal.Draft,
		"author": c.userNode(m.proposal.Author), "updatedAt": m.updated, "diffHeadSha": m.latest().head, "sourceBranch": m.Branch,
		"project": object{"fullPath": m.Project.Path}, "sourceProject": object{"fullPath": m.sourceProject().Path},
		"diffStatsSummary": object{"additions": additions, "deletions": deletions, "fileCount": len(m.files())},
		"headPipeline":     pipelineNode(m.headPipeline()),
		"approvedBy":       connection(m.approvers, c.userNode),
		"reviewers": connection(m.reviewers, func(r *reviewer) object {
			return object{"username": r.login, "mergeRequestInteraction": object{"reviewState": strings.ToUpper(r.state)}}
		}),
		"notes": connection(m.notes(), func(n *Note) object { return c.noteNode(m, n) }),
	}
}

func pipelineNode(p *pipeline) object {
	if p == nil {
		return nil
	}
	return object{
		"status": strings.ToUpper(p.status()), "sha": p.head, "mergeRequestEventType": "DETACHED",
		"jobs": resolver(func(arguments object) any {
			wanted := func(j *Job) bool {
				return arguments["statuses"] == nil || strings.Contains(fmt.Sprint(arguments["statuses"]), strings.ToUpper(j.Status))
			}
			return connection(fakehost.Filter(p.jobs, wanted), func(j *Job) object { return object{"name": j.Name, "allowFailure": j.AllowFailure} })(arguments)
		}),
	}
}

// noteNode has a lastEditedAt even if nobody has edited it.
func (c *call) noteNode(m *MergeRequest, n *Note) object {
	d, _ := m.note(n.ID)
	class := "Note"
	if d.Position != nil {
		class = "DiffNote"
	}
	return object{
		"id": fmt.Sprintf("gid://gitlab/%s/%d", class, n.ID), "body": n.Body, "system": n.System, "author": c.userNode(n.Author),
		"createdAt": n.created, "lastEditedAt": n.updated, "lastEditedBy": c.userNode(n.editor),
		"discussion": object{"id": "gid://gitlab/Discussion/" + d.ID, "createdAt": d.Notes[0].created},
		"awardEmoji": connection(n.awards, func(a award) object { return object{"name": a.name, "user": c.userNode(a.login)} }),
	}
}

func (c *call) mutationRoot() object {
	// change returns the error that GitLab reports beside a status of 200.
	mutation := func(change func(m *MergeRequest, input object) string) resolver {
		return func(arguments object) any {
			input, _ := arguments["input"].(object)
			iid, _ := input["iid"].(string)
			p := c.findProject(fmt.Sprint(input["projectPath"]))
			if p == nil || p.Path != input["projectPath"] || p.mergeRequest(iid) == nil {
				c.t.Errorf("fake GitLab: %v names no merge request", input)
				return nil
			}
			return object{"errors": fakehost.Filter([]string{change(p.mergeRequest(iid), input)}, func(problem string) bool { return problem != "" })}
		}
	}
	return object{
		"mergeRequestRequestChanges": mutation(func(m *MergeRequest, _ object) string {
			switch {
			case c.access != Developer:
				return "Invalid permissions"
			case m.reviewer(c.login) == nil:
				return "Reviewer not found"
			}
			m.requestChanges(c.login)
			return ""
		}),
		"mergeRequestReviewerRereview": mutation(func(m *MergeRequest, input object) string {
			for _, r := range m.reviewers {
				if input["userId"] == fmt.Sprint("gid://gitlab/User/", c.userID(r.login)) {
					m.requestReview(c.login, r.login)
					return ""
				}
			}
			return "Reviewer not found"
		}),
		"mergeRequestSetReviewers": mutation(func(m *MergeRequest, input object) string {
			if input["operationMode"] != "APPEND" {
				m.reviewers = nil
			}
			logins, _ := input["reviewerUsernames"].([]any)
			for _, login := range logins {
				if m.reviewer(fmt.Sprint(login)) == nil {
					m.requestReview(c.login, fmt.Sprint(login))
				}
			}
			return ""
		}),
	}
}
