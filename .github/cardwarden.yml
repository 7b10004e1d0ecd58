# The examples are this repository's only cards.
cards:
  - { files: "examples/cards/**" }
