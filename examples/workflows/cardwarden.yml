name: cardwarden

on:
  pull_request:
    types: [opened, synchronize, reopened, edited]
  pull_request_review:
    types: [submitted, dismissed]
  merge_group:
  push:
    branches: [main]

permissions: {}

concurrency:
  group: cardwarden-${{ github.event.pull_request.head.sha || github.sha }}

jobs:
  cards: # Not "cardwarden": that is the name of the status to require.
    runs-on: ubuntu-latest
    timeout-minutes: 15
    permissions:
      contents: read # to fetch the cards
      pull-requests: write # for the comment
      statuses: write # for the verdict
    steps:
      - uses: OWNER/cardwarden@0000000000000000000000000000000000000000
