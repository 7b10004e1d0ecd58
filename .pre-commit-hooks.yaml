# Both hooks compare the working tree with the default branch. Give another with `args: [--base, REF]`.
# They always run, since deleting a card or its handler stages no file that a filter could match.
- id: cardwarden-check
  name: cardwarden check
  description: Judge the agent cards that this branch changes.
  entry: cardwarden check
  language: node
  pass_filenames: false
  always_run: true

- id: cardwarden-fix
  name: cardwarden fix
  description: Write the versions and supersedes links that edited agent cards need.
  entry: cardwarden fix
  language: node
  pass_filenames: false
  always_run: true
