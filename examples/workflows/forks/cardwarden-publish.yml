# Runs from the default branch with a token that can write. It takes no file, artifact or result
# from the run that woke it, and runs nothing from the pull request.
name: cardwarden-publish

on: # zizmor: ignore[dangerous-triggers]
  workflow_run:
    workflows: [cardwarden]
    types: [completed]
  merge_group:
  push:
    branches: [main]

permissions: {}

concurrency:
  group: cardwarden-publish-${{ github.event.workflow_run.head_sha || github.sha }}

jobs:
  publish:
    runs-on: ubuntu-latest
    timeout-minutes: 15
    permissions:
      contents: read # to fetch the cards
      pull-requests: write # for the comment
      statuses: write # for the verdict
    steps:
      - uses: OWNER/cardwarden@0000000000000000000000000000000000000000
