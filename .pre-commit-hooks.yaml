# Both hooks compare the working tree with the default branch. Give another with `args: [--base, REF]`.
# They always run, since deleting a card or its handler stages no file that a filter could match.
# Neither runs at pre-merge-commit: git has not yet recorded the other parent then, so its edits would look like ours.
- id: cardwarden-check
  name: cardwarden check
  description: Judge the agent cards that this branch changes.
  entry: cardwarden check --hook
  language: node
  pass_filenames: false
  always_run: true
  stages: [pre-commit, pre-push, manual]
  minimum_pre_commit_version: 3.2.0

- id: cardwarden-fix
  name: cardwarden fix
  description: Write the versions and supersedes links that edited agent cards need.
  entry: cardwarden fix --hook
  language: node
  pass_filenames: false
  always_run: true
  stages: [pre-commit, manual]
  minimum_pre_commit_version: 3.2.0
