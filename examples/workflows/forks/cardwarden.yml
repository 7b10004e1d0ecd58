# Annotates with a read-only token. cardwarden-publish.yml posts the comment and the status.
name: cardwarden

on:
  pull_request:
    types: [opened, synchronize, reopened, edited]
  pull_request_review:
    types: [submitted, dismissed]

permissions: {}

jobs:
  cards:
    runs-on: ubuntu-latest
    timeout-minutes: 15
    permissions:
      contents: read # to fetch the cards
      pull-requests: read # for the reviews
    steps:
      - uses: OWNER/cardwarden@0000000000000000000000000000000000000000
        # The required status decides. A red job from before an approval would stay red after it.
        continue-on-error: true
        with:
          comment: false
          status: false
