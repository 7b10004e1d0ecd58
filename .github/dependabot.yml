version: 2
updates:
  - package-ecosystem: npm
    directory: /
    schedule:
      interval: weekly
    cooldown:
      default-days: 7
    groups:
      compatible:
        update-types: [minor, patch]
    ignore:
      # The next majors of these need Node 22, or lack the API that the linter uses.
      - { dependency-name: vitest, update-types: [version-update:semver-major] }
      - { dependency-name: fast-check, update-types: [version-update:semver-major] }
      - { dependency-name: canonicalize, update-types: [version-update:semver-major] }
      - { dependency-name: typescript, update-types: [version-update:semver-major, version-update:semver-minor] }
  - package-ecosystem: github-actions
    directory: /
    schedule:
      interval: weekly
    cooldown:
      default-days: 7
