# Reviews every push to a pull request. Save it as .github/workflows/grippy.yml.
name: grippy

# Not pull_request_target: a fork then gets no secret and a token that only reads.
on:
  pull_request:
    types: [opened, reopened, ready_for_review, synchronize]

permissions:
  contents: read # "write" also lets it resolve the threads that were fixed
  pull-requests: write

# One run at a time for each pull request. A run is not cancelled, since the draft
# of a review that it left behind would hold up the next run for ten minutes.
concurrency:
  group: grippy-${{ github.event.pull_request.number }}
  cancel-in-progress: false

jobs:
  review:
    if: ${{ !github.event.pull_request.draft }}
    runs-on: ubuntu-latest
    timeout-minutes: 30
    env:
      GH_TOKEN: ${{ github.token }}
      # On an Enterprise Server, only this one is read.
      GH_ENTERPRISE_TOKEN: ${{ github.token }}
    # There is no checkout: the change is read through the API and never run.
    steps:
      - name: Install
        run: gh extension install gh-grippy/gh-grippy
      - name: Review
        env:
          PULL_REQUEST: ${{ github.event.pull_request.html_url }}
          ANTHROPIC_API_KEY: ${{ secrets.ANTHROPIC_API_KEY }}
          GRIPPY_PROVIDER: anthropic
          # With no key, as on a fork, only the built-in checks run.
          GRIPPY_MODEL: ${{ secrets.ANTHROPIC_API_KEY == '' && 'none' || vars.GRIPPY_MODEL }}
        run: gh grippy review "$PULL_REQUEST" --submit
