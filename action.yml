name: cardwarden
description: Validates AI agent cards, enforces version bumps and links, and requires independent approval of any gain in authority.
branding:
  icon: shield
  color: blue

inputs:
  token:
    description: The token for GitHub's API and for fetching commits. Reading teams takes one with the organization permission "members".
    default: ${{ github.token }}
  fallback-token:
    description: Is used when `token` is empty, as one from a secret is on Dependabot's runs. Leave it as it is.
    default: ${{ github.token }}
  config:
    description: The policy's path in the repository, read from the base branch. By default .github/cardwarden.yml.
  policy-token:
    description: A token that can read the contents of the private repository whose policy this one extends. By default `token` is used.
  comment:
    description: Set to false for no pull request comment and no audit issue.
  status:
    description: Set to false for no commit status. A missing approval then fails the job.
  request-reviewers:
    description: Set to true to ask the people and teams whose approval is missing for a review, once each.
  label:
    description: A label to keep on a pull request for as long as a gain waits for approval.
  fail-on:
    description: The lowest severity that fails, error (the default) or warning.
  sarif-file:
    description: Where to write SARIF, with the findings of every card and not only of those that changed.
  report-file:
    description: Where to write the report as JSON.
  since:
    description: For an audit, the first day whose approvals are checked, as a date or a number of days back. By default 30.
  comment-author:
    description: With a GitHub App's token, the App's login (name[bot]), so that cardwarden knows its own comment and issue.

outputs:
  verdict:
    description: pass, fail, needs-approval, error (could not judge) or skipped (nothing to judge).
  errors:
    description: The number of errors.
  warnings:
    description: The number of warnings.
  cards:
    description: The number of cards in the report.

runs:
  using: node24
  main: dist/action.js
