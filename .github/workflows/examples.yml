# Runs this commit's Action on the cards in examples/. It is the pull request's own code, so it gets no write access.
name: examples

on:
  pull_request:
  pull_request_review:
    types: [submitted, dismissed]
  workflow_dispatch:

permissions: {}

jobs:
  cards:
    runs-on: ubuntu-latest
    timeout-minutes: 15
    permissions:
      contents: read # to fetch the cards
      pull-requests: read # for the reviews
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          persist-credentials: false
      - uses: ./
        with:
          comment: false
          status: false
