# The schedule is in refresh.yml: GitHub disables an idle workflow that has one, pushes included.
name: Publish

on:
  push:
    branches: [main]
  workflow_dispatch:
    inputs:
      test:
        description: Run the tests
        type: boolean
        default: true

permissions: {}

concurrency:
  group: publish
  cancel-in-progress: false

env:
  SMALLSAMPLE_TOOLS: ${{ github.workspace }}/.tools/shared

jobs:
  build:
    runs-on: ubuntu-latest
    timeout-minutes: 45
    permissions:
      contents: read
      pages: read
    outputs:
      open: ${{ steps.access.outputs.open }}
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/configure-pages@v6
        id: pages
      - name: Ask whether the site opens without signing in
        id: access
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          open=$(gh api "repos/$GITHUB_REPOSITORY/pages" --jq .public)
          echo "open=$open" >> "$GITHUB_OUTPUT"
      - name: Cache the tools
        uses: actions/cache@v6
        with:
          path: |
            .tools
            .venv
          # An environment holds its own path, which has the repository's name in it.
          key: tools-${{ runner.os }}-${{ github.workspace }}-${{ hashFiles('.python-version', 'setup/**', 'pyproject.toml', 'site/package-lock.json') }}
      - name: Cache the fits
        uses: actions/cache@v6
        with:
          path: |
            build/fits
            build/cache/study-*
          key: fits-${{ github.run_id }}-${{ github.run_attempt }}
          restore-keys: fits-
      - run: make
        env:
          SMALLSAMPLE_URL: ${{ steps.pages.outputs.base_url }}
      - run: make test
        if: github.event_name == 'push' || inputs.test
        env:
          SMALLSAMPLE_URL: ${{ steps.pages.outputs.base_url }}
      - name: Mark the site with its commit
        run: echo "$GITHUB_SHA" > _site/commit.txt
      - uses: actions/upload-pages-artifact@v5
        with:
          path: _site

  deploy:
    needs: build
    runs-on: ubuntu-latest
    timeout-minutes: 15
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    outputs:
      address: ${{ steps.deployment.outputs.page_url }}
    steps:
      - uses: actions/deploy-pages@v5
        id: deployment

  check:
    needs: [build, deploy]
    if: needs.build.outputs.open != 'false'
    runs-on: ubuntu-latest
    timeout-minutes: 20
    permissions:
      contents: read
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
          sparse-checkout: setup
      - uses: actions/setup-python@v7
        with:
          python-version-file: .python-version
      - uses: actions/download-artifact@v8
        with:
          name: github-pages
      - name: Compare the published site with this build
        env:
          ADDRESS: ${{ needs.deploy.outputs.address }}
        run: |
          mkdir _site
          tar --extract --file artifact.tar --directory _site
          python3 setup/check_published.py "$ADDRESS"
