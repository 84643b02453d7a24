package fakegitlab

import (
	"net/http"
	"slices"
	"strings"
)

const (
	graphQLPath      = "/api/graphql"
	projectPath      = "/api/v4/projects/{id}"
	mergeRequestPath = projectPath + "/merge_requests/{merge_request_iid}"
)

// A route has its path as GitLab's API description spells it.
type route struct {
	method, path string
	// parameters are those of the query or the body, with spaces between them.
	parameters string
	serve      func(*call)
}

func (r route) name() string {
	path := r.path
	for _, parent := range []string{mergeRequestPath, projectPath, "/api/v4"} {
		path = strings.TrimPrefix(path, parent+"/")
	}
	return r.method + " " + path
}

func (r route) openToJobs() bool {
	open := []string{projectPath + "/merge_requests", mergeRequestPath, mergeRequestPath + "/notes"}
	return r.method == http.MethodGet && slices.Contains(open, r.path)
}

func routes() []route {
	const (
		get, post, put, remove = http.MethodGet, http.MethodPost, http.MethodPut, http.MethodDelete

		project, mr = projectPath, mergeRequestPath
		paged       = "page per_page "
	)
	return []route{
		{post, graphQLPath, "query variables", (*call).graphQL},
		{get, "/api/v4/user", "", (*call).getUser},
		{get, "/api/v4/merge_requests", paged + "state scope reviewer_username", (*call).listOwnMergeRequests},

		{get, project, "license with_custom_attributes", (*call).getProject},
		{get, project + "/members/all", paged + "query", (*call).listMembers},
		{get, project + "/repository/merge_base", "refs", (*call).getMergeBase},
		{get, project + "/repository/compare", "from to straight", (*call).compare},
		{get, project + "/repository/commits/{sha}", "", (*call).getCommit},
		{get, project + "/repository/tree", paged + "ref recursive", (*call).listTree},
		{get, project + "/repository/files/{file_path}/raw", "ref", (*call).getRawFile},
		{get, project + "/pipelines/{pipeline_id}/jobs", paged, func(c *call) { c.listJobs(false) }},
		{get, project + "/pipelines/{pipeline_id}/bridges", paged, func(c *call) { c.listJobs(true) }},
		{get, project + "/jobs/{job_id}/trace", "", (*call).getTrace},
		{post, project + "/jobs/{job_id}/retry", "", (*call).retryJob},
		{get, project + "/merge_requests", paged + "state source_branch target_branch", (*call).listMergeRequests},

		{get, mr, "include_diverged_commits_count include_rebase_in_progress render_html", (*call).getMergeRequest},
		{get, mr + "/commits", paged, (*call).listCommits},
		{get, mr + "/diffs", paged, (*call).listDiffs},
		{get, mr + "/versions", paged, (*call).listVersions},
		{get, mr + "/versions/{version_id}", "", (*call).getVersion},
		{get, mr + "/closes_issues", paged, (*call).listIssues},
		{get, mr + "/reviewers", "", (*call).listReviewers},
		{get, mr + "/approvals", "", func(c *call) { c.reply(http.StatusOK, c.approvals()) }},
		{get, mr + "/approval_state", "", func(c *call) { c.reply(http.StatusOK, object{"rules": []object{}}) }},
		{post, mr + "/approve", "sha", (*call).approve},
		{post, mr + "/unapprove", "", (*call).unapprove},
		{put, mr + "/merge", "sha squash auto_merge merge_when_pipeline_succeeds", (*call).merge},

		{get, mr + "/discussions", paged + "sort", (*call).listDiscussions},
		{post, mr + "/discussions", "body position", (*call).createDiscussion},
		{get, mr + "/discussions/{discussion_id}", "", (*call).getDiscussion},
		{put, mr + "/discussions/{discussion_id}", "resolved", (*call).resolveDiscussion},
		{get, mr + "/notes", paged + "sort", (*call).listNotes},
		{post, mr + "/notes", "body", (*call).createDiscussion},
		{put, mr + "/notes/{note_id}", "body", (*call).updateNote},
		{remove, mr + "/notes/{note_id}", "", (*call).deleteNote},
		{get, mr + "/notes/{note_id}/award_emoji", paged, (*call).listAwards},
		{post, mr + "/notes/{note_id}/award_emoji", "name", (*call).createAward},
		{remove, mr + "/notes/{note_id}/award_emoji/{award_id}", "", (*call).deleteAward},

		{get, mr + "/draft_notes", "", (*call).listDrafts},
		{post, mr + "/draft_notes", "note position in_reply_to_discussion_id resolve_discussion", (*call).createDraft},
		{put, mr + "/draft_notes/{draft_note_id}", "note position", (*call).updateDraft},
		{remove, mr + "/draft_notes/{draft_note_id}", "", (*call).deleteDraft},
		{post, mr + "/draft_notes/bulk_publish", "", (*call).publishDrafts},
	}
}
