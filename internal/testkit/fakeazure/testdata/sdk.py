"""Takes Microsoft's Python SDK through a review, and prints what it read."""

import json
import sys
from importlib import import_module
from typing import Any


def main(url: str, token: str) -> None:
    # The SDK has no type annotations, and is installed apart from the linters.
    def load(module: str) -> Any:
        return import_module("azure.devops.v7_1." + module)

    credentials = import_module("msrest.authentication").BasicAuthentication("", token)
    git = load("git.git_client").GitClient(url, credentials)
    policy = load("policy.policy_client").PolicyClient(url, credentials)
    location = load("location.location_client").LocationClient(url, credentials)
    models = load("git.models")

    me = location.get_connection_data().authenticated_user.id
    search = models.GitPullRequestSearchCriteria(status="active", reviewer_id=me)
    pr = git.get_pull_requests_by_project("shop", search)[0]
    where = (pr.repository.id, pr.pull_request_id)
    iteration = git.get_pull_request_iterations(*where)[-1]
    head = iteration.source_ref_commit
    change = git.get_pull_request_iteration_changes(
        *where, iteration.id
    ).change_entries[0]
    version = models.GitVersionDescriptor(version=head.commit_id, version_type="commit")
    content = git.get_item_content(
        pr.repository.id, "/cart.txt", version_descriptor=version
    )
    text = b"".join(content).decode()

    thread = git.create_thread(
        models.GitPullRequestCommentThread(
            comments=[models.Comment(content="Why?")],
            status="active",
            thread_context=models.CommentThreadContext(
                file_path="/cart.txt",
                right_file_start=models.CommentPosition(line=2, offset=1),
                right_file_end=models.CommentPosition(line=2, offset=2),
            ),
            pull_request_thread_context=models.GitPullRequestCommentThreadContext(
                change_tracking_id=change.change_tracking_id,
                iteration_context=models.CommentIterationContext(
                    iteration.id, iteration.id
                ),
            ),
        ),
        *where,
    )
    reply = git.create_comment(
        models.Comment(content="I see", parent_comment_id=1), *where, thread.id
    )
    git.update_comment(models.Comment(content="I see now"), *where, thread.id, reply.id)
    git.update_thread(
        models.GitPullRequestCommentThread(status="fixed"), *where, thread.id
    )
    git.create_pull_request_reviewer(models.IdentityRefWithVote(vote=10), *where, me)

    project = pr.repository.project.id
    artifact = f"vstfs:///CodeReview/CodeReviewId/{project}/{pr.pull_request_id}"
    policies = [e.status for e in policy.get_policy_evaluations(project, artifact)]
    comments = [c.content for t in git.get_threads(*where) for c in t.comments]
    git.update_pull_request(
        models.GitPullRequest(status="completed", last_merge_source_commit=head), *where
    )
    json.dump(
        [text, policies, comments, git.get_pull_request(*where).status], sys.stdout
    )


if __name__ == "__main__":
    main(*sys.argv[1:])
