name: cardwarden-audit

on:
  schedule:
    - cron: "17 5 * * 1"
  workflow_dispatch:

permissions: {}

concurrency:
  group: cardwarden-audit

jobs:
  audit:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    permissions:
      contents: read # to fetch the cards and their history
      pull-requests: read # to see who approved what
      issues: write # for the tracking issue
    steps:
      - uses: OWNER/cardwarden@0000000000000000000000000000000000000000
