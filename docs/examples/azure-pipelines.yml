# Reviews every push to a pull request in Azure Repos. Make a pipeline of it, and
# add that to the branch's policies under "Build Validation".
#
# It needs the secret variable ANTHROPIC_API_KEY and the variable GRIPPY_MODEL, and
# the project's Build Service needs "Contribute to pull requests" on the repository.
trigger: none

pool:
  vmImage: ubuntu-latest

jobs:
  - job: grippy
    condition: eq(variables['Build.Reason'], 'PullRequest')
    timeoutInMinutes: 30
    steps:
      # The change is read through the API and never run.
      - checkout: none
      - displayName: Install
        bash: |
          set -e
          curl -fsSL -o "$AGENT_TEMPDIRECTORY/gh-grippy" https://github.com/gh-grippy/gh-grippy/releases/latest/download/gh-grippy-linux-amd64
          chmod +x "$AGENT_TEMPDIRECTORY/gh-grippy"
          echo "##vso[task.prependpath]$AGENT_TEMPDIRECTORY"
      - displayName: Review
        env:
          SYSTEM_ACCESSTOKEN: $(System.AccessToken)
          ANTHROPIC_API_KEY: $(ANTHROPIC_API_KEY)
          GRIPPY_PROVIDER: anthropic
        # The log quotes other people's text, in which the agent would obey a logging command.
        bash: |
          set -eo pipefail
          export GRIPPY_HOSTS="[{url: '$SYSTEM_COLLECTIONURI', kind: azure}]"
          gh-grippy review "$BUILD_REPOSITORY_URI/pullrequest/$SYSTEM_PULLREQUEST_PULLREQUESTID" --submit 2>&1 |
            sed 's/##\([vV][sS][oO]\)/## \1/g'
