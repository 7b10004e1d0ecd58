exclude: ["drafts/**"]
cards:
  - { files: "rails/*.yaml", format: rail }
rules:
  rail/level-jump: error
overrides:
  - { files: "orders/**", versions: every-edit, rules: { card/removed: error } }
approval:
  required: 1
  rules:
    - { when: { kind: control-edited, level: L3 }, required: 2, from: ["@acme/risk"] }
    - { when: { kind: level-raise } }
waivers:
  - { rule: card/duplicate, files: "rails/**", reason: A move is under way, expires: 2099-01-01 }
formats:
  - { name: mcp, files: "servers/*.json", id: /name }
