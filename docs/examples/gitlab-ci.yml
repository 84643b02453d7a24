# Reviews every push to a merge request. Add it to .gitlab-ci.yml.
#
# It needs these masked CI/CD variables: GITLAB_TOKEN, a project access token with
# the role Developer and the scope api; ANTHROPIC_API_KEY; and GRIPPY_MODEL.
grippy:
  image: buildpack-deps:stable-scm
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event" && $CI_MERGE_REQUEST_DRAFT != "true"
  needs: []
  # One run at a time for each merge request.
  resource_group: grippy-$CI_MERGE_REQUEST_IID
  interruptible: false
  timeout: 30m
  variables:
    GRIPPY_PROVIDER: anthropic
  before_script:
    - curl -fsSL -o /usr/local/bin/gh-grippy https://github.com/gh-grippy/gh-grippy/releases/latest/download/gh-grippy-linux-amd64
    - chmod +x /usr/local/bin/gh-grippy
  script:
    - |
      export GRIPPY_HOSTS="[{url: '$CI_SERVER_URL', kind: gitlab}]"
      gh-grippy review "$CI_MERGE_REQUEST_PROJECT_URL/-/merge_requests/$CI_MERGE_REQUEST_IID" --submit
