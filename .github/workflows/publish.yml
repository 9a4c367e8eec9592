name: Publish

on:
  push:
    branches: [main]
  workflow_dispatch:
  schedule:
    # After the data's publisher has run. It does nothing until the repository variable
    # DAILY_FETCH is `true`: read NBA.com's terms before you set it.
    - cron: "23 10 * * *"

permissions: {}

concurrency:
  group: publish
  cancel-in-progress: false

env:
  SMALLSAMPLE_TOOLS: ${{ github.workspace }}/.tools/shared

jobs:
  fetch:
    if: vars.DAILY_FETCH == 'true' && github.event_name != 'push'
    runs-on: ubuntu-latest
    timeout-minutes: 20
    permissions:
      contents: write
    outputs:
      commit: ${{ steps.save.outputs.commit }}
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/cache/restore@v5
        with:
          path: |
            .tools
            .venv
          key: tools-${{ runner.os }}-${{ hashFiles('setup/**', 'pyproject.toml', 'site/package-lock.json') }}
      - run: make fetch
      - name: Commit the new tallies
        id: save
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          git add data/tallies
          if ! git diff --cached --quiet; then
            git -c user.name='github-actions[bot]' \
              -c user.email='41898282+github-actions[bot]@users.noreply.github.com' \
              commit --message 'Update the tallies'
            git -c credential.helper='!gh auth git-credential' push
          fi
          echo "commit=$(git rev-parse HEAD)" >> "$GITHUB_OUTPUT"

  build:
    needs: fetch
    if: >-
      !cancelled() && (needs.fetch.result == 'success'
      || (needs.fetch.result == 'skipped' && github.event_name != 'schedule'))
    runs-on: ubuntu-latest
    timeout-minutes: 45
    permissions:
      contents: read
      pages: read
    steps:
      - uses: actions/checkout@v6
        with:
          ref: ${{ needs.fetch.outputs.commit || github.sha }}
          persist-credentials: false
      - uses: actions/configure-pages@v6
        id: pages
      - name: Cache the tools
        uses: actions/cache@v5
        with:
          path: |
            .tools
            .venv
          key: tools-${{ runner.os }}-${{ hashFiles('setup/**', 'pyproject.toml', 'site/package-lock.json') }}
      - name: Cache the fits
        uses: actions/cache@v5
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
        if: github.event_name != 'schedule'
      - uses: actions/upload-pages-artifact@v5
        with:
          path: _site

  deploy:
    needs: build
    if: ${{ !cancelled() && needs.build.result == 'success' }}
    runs-on: ubuntu-latest
    timeout-minutes: 15
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - uses: actions/deploy-pages@v5
        id: deployment
