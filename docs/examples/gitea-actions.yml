# Reviews every push to a pull request. Save it as .gitea/workflows/grippy.yml.
#
# It needs the secrets REVIEW_TOKEN, which is a bot account's token with the scopes
# write:repository, write:issue and read:user, and ANTHROPIC_API_KEY; and the
# variable GRIPPY_MODEL.
name: grippy

on:
  pull_request:
    types: [opened, reopened, synchronize]

# One run at a time for each pull request, on a server that supports this.
concurrency:
  group: grippy-${{ github.event.pull_request.number }}
  cancel-in-progress: false

jobs:
  review:
    # A fork gets no secrets.
    if: ${{ github.event.pull_request.head.repo.full_name == github.repository }}
    runs-on: ubuntu-latest
    # There is no checkout: the change is read through the API and never run.
    steps:
      - name: Install
        run: |
          curl -fsSL -o /usr/local/bin/gh-grippy https://github.com/gh-grippy/gh-grippy/releases/latest/download/gh-grippy-linux-amd64
          chmod +x /usr/local/bin/gh-grippy
      - name: Review
        env:
          SERVER: ${{ github.server_url }}
          REPOSITORY: ${{ github.repository }}
          NUMBER: ${{ github.event.pull_request.number }}
          REVIEW_TOKEN: ${{ secrets.REVIEW_TOKEN }}
          ANTHROPIC_API_KEY: ${{ secrets.ANTHROPIC_API_KEY }}
          GRIPPY_PROVIDER: anthropic
          GRIPPY_MODEL: ${{ vars.GRIPPY_MODEL }}
        run: |
          export GRIPPY_HOSTS="[{url: '$SERVER', kind: gitea, token_env: REVIEW_TOKEN}]"
          gh-grippy review "$SERVER/$REPOSITORY/pulls/$NUMBER" --submit
