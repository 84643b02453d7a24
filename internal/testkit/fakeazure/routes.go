package fakeazure

import (
	"net/http"
	"path"
	"strings"
)

// A route is one operation, named as in Microsoft's API description.
type route struct {
	method string
	// path is below _apis, and location is the id by which Microsoft's clients find it.
	path, location string
	parameters     string
	serve          func(*call)
}

const (
	inRepository  = "git/repositories/{repositoryId}"
	inPullRequest = inRepository + "/pullRequests/{pullRequestId}"
	inThread      = inPullRequest + "/threads/{threadId}"
)

func routes() []route {
	const (
		pullRequests = "9946fd70-0d40-406e-b686-b4744cbbcc37"
		threads      = "ab6e2e5d-a0b7-4153-b64a-a4efe0d49449"
		comments     = "965a3ec7-5ed8-455a-bdcb-835a5ea7fe7b"
		reviewers    = "4b6702c7-aa35-4b89-9c96-b9abf6d3e540"
		search       = "searchCriteria.status searchCriteria.creatorId searchCriteria.reviewerId searchCriteria.sourceRefName $top $skip"
		item         = "path scopePath recursionLevel download versionDescriptor.version versionDescriptor.versionType"
		diff         = "baseVersion baseVersionType targetVersion targetVersionType diffCommonCommit $top $skip"
	)
	return []route{
		{"GET", "connectionData", "00d9565f-ed9c-4a06-9a50-00e7896ccab4", "", (*call).getConnection},
		{"GET", "git/pullRequests", "a5d28130-9cd2-40fa-9f08-902e7daa9efb", search, (*call).listPullRequests},
		{"GET", inRepository, "225f7195-f9c7-4d14-ab28-a83f7ff77e1f", "", (*call).getRepository},
		{"GET", inRepository + "/items", "fb93c0db-47ed-4a31-8c20-47552878fb44", item, (*call).getItems},
		{"GET", inRepository + "/diffs/commits", "615588d5-c0c7-4b88-88f8-e625306446e8", diff, (*call).getDiff},
		{"GET", inPullRequest, pullRequests, "", (*call).getPullRequest},
		{"GET", inRepository + "/pullRequests", pullRequests, search, (*call).listPullRequests},
		{"GET", inPullRequest + "/commits", "52823034-34a8-4576-922c-8d8b77e9e4c4", "$top continuationToken", (*call).listCommits},
		{"GET", inPullRequest + "/iterations", "d43911ee-6958-46b0-a42b-8445b8a0d004", "", (*call).listIterations},
		{"GET", inPullRequest + "/iterations/{iterationId}/changes", "4216bdcf-b6b1-4d59-8b82-c34cc183fc8b", "$top $skip", (*call).listChanges},
		{"GET", inPullRequest + "/statuses", "b5f6bb4f-8d1e-4d79-8d11-4c9172c99c35", "", (*call).listStatuses},
		{"PATCH", inThread, threads, "", (*call).updateThread},
		{"GET", inPullRequest + "/threads", threads, "$iteration $baseIteration", (*call).listThreads},
		{"POST", inPullRequest + "/threads", threads, "", (*call).createThread},
		{"PATCH", inThread + "/comments/{commentId}", comments, "", (*call).updateComment},
		{"POST", inThread + "/comments", comments, "", (*call).createComment},
		{"DELETE", inThread + "/comments/{commentId}", comments, "", (*call).deleteComment},
		{"PUT", inPullRequest + "/reviewers/{reviewerId}", reviewers, "", (*call).putReviewer},
		{"PATCH", inPullRequest + "/reviewers/{reviewerId}", reviewers, "", (*call).flagReviewer},
		{"GET", "policy/evaluations", "c23ddff5-229c-4d04-a80b-0fdce9f360c8", "artifactId", (*call).listEvaluations},
		{"GET", "build/builds/{buildId}/timeline", "8baac422-4c6e-4de5-8532-db96d92acffa", "", (*call).getTimeline},
		{"GET", "build/builds/{buildId}/logs/{logId}", "35a80daf-7f30-45fc-86e8-6b813d9c90df", "", (*call).getLog},
		{"PATCH", "policy/evaluations/{evaluationId}", "46aecb7a-5d2c-4647-897b-0209505a9fe4", "", (*call).requeue},
		{"PATCH", inPullRequest, pullRequests, "", (*call).updatePullRequest},
	}
}

// name is the method and the last fixed part of the path, such as "POST threads".
func (r route) name() string {
	switch {
	case strings.HasSuffix(r.path, "diffs/commits"):
		return r.method + " diffs"
	case r.path == inRepository:
		return r.method + " repository"
	case strings.HasSuffix(r.path, "}"):
		return r.method + " " + strings.TrimSuffix(path.Base(path.Dir(r.path)), "s")
	}
	return r.method + " " + path.Base(r.path)
}

// match ignores letter case, as the service does.
func (r route) match(method, below string) (values map[string]string, ok bool) {
	wanted := strings.Split(r.path, "/")
	given := strings.Split(below, "/")
	if method != r.method || len(wanted) != len(given) {
		return nil, false
	}
	values = map[string]string{}
	for i, segment := range wanted {
		if name, isValue := strings.CutPrefix(segment, "{"); isValue {
			values[strings.TrimSuffix(name, "}")] = given[i]
		} else if !strings.EqualFold(segment, given[i]) {
			return nil, false
		}
	}
	return values, true
}

// findRoute reads ORGANISATION/[PROJECT/]_apis/PATH.
func findRoute(request *http.Request) (route, map[string]string) {
	scope, below, _ := strings.Cut(strings.TrimPrefix(request.URL.Path, "/"), "/_apis")
	organisation, project, _ := strings.Cut(scope, "/")
	options := route{method: http.MethodOptions, serve: (*call).listLocations}
	for _, r := range append(routes(), options) {
		if values, ok := r.match(request.Method, strings.TrimPrefix(below, "/")); ok {
			values["organization"] = organisation
			values["project"] = project
			return r, values
		}
	}
	return route{}, nil
}

// listLocations gives each location's first route as its template, so that one
// must be the longest.
func (c *call) listLocations() {
	var locations []object
	seen := map[string]bool{}
	for _, r := range routes() {
		if !seen[r.location] {
			area, _, _ := strings.Cut(r.path, "/")
			locations = append(locations, object{
				"id": r.location, "area": area, "resourceName": r.name(), "routeTemplate": "{project}/_apis/" + r.path,
				"resourceVersion": 2, "minVersion": "1.0", "maxVersion": "7.1", "releasedVersion": "7.1",
			})
		}
		seen[r.location] = true
	}
	c.replyList(locations)
}

func (c *call) getConnection() {
	user := object{
		"id": c.identity(c.login)["id"], "providerDisplayName": c.identity(c.login)["displayName"],
		"properties": object{"Account": typed(c.login)},
	}
	c.reply(object{"authenticatedUser": user, "authorizedUser": user})
}

// typed is how a property is read, whatever way it was written.
func typed(value any) object {
	if _, isText := value.(string); isText {
		return object{"$type": "System.String", "$value": value}
	}
	return object{"$type": "System.Int32", "$value": value}
}
