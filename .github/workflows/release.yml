# Pushing a tag such as v1.2.3 makes a GitHub release with the package's tarball.
name: release

on:
  push:
    tags: ["v*.*.*"]

permissions: {}

jobs:
  release:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    permissions:
      contents: write # to create the release
    env:
      CHROMIUM_PATH: /usr/bin/google-chrome
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          persist-credentials: false
      - uses: actions/setup-node@2028fbc5c25fe9cf00d9f06a71cc4710d4507903 # v6.0.0
        with:
          node-version: 24
          package-manager-cache: false
      - name: Check that the tag is the package's version
        run: test "$GITHUB_REF_NAME" = "v$(node dist/cli.js --version)"
      - run: npm install-ci-test
      - run: npm run check:bundle
      - run: npm run check:package
      - run: npm pack
      - run: gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes cardwarden-*.tgz
        env:
          GH_TOKEN: ${{ github.token }}
