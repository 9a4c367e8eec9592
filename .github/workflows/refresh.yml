name: Refresh

on:
  workflow_dispatch:
  schedule:
    # The data's publisher starts at 10:15 Eastern: 14:15 UTC in summer and 15:15 in winter.
    - cron: "43 16 * * *"

permissions: {}

concurrency:
  group: refresh
  cancel-in-progress: false

env:
  SMALLSAMPLE_TOOLS: ${{ github.workspace }}/.tools/shared

jobs:
  fetch:
    # Read NBA.com's terms before you set the repository variable DAILY_FETCH to `true`.
    if: vars.DAILY_FETCH == 'true'
    runs-on: ubuntu-latest
    timeout-minutes: 20
    permissions:
      contents: write
      actions: write
    steps:
      - uses: actions/checkout@v7
        with:
          ref: main
          persist-credentials: false
      - uses: actions/cache/restore@v6
        with:
          path: |
            .tools
            .venv
          key: tools-${{ runner.os }}-${{ github.workspace }}-${{ hashFiles('.python-version', 'setup/**', 'pyproject.toml', 'site/package-lock.json') }}
      - run: make fetch
      # Pages ignores a second deployment from one commit, so the new commit needs a run of its own.
      # A push with this token starts no workflow, but a dispatch does.
      - name: Commit the new tallies and publish them
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          git add data/tallies
          if ! git diff --cached --quiet; then
            git -c user.name='github-actions[bot]' \
              -c user.email='41898282+github-actions[bot]@users.noreply.github.com' \
              commit --message 'Update the tallies'
            git -c credential.helper='!gh auth git-credential' push origin HEAD:main
            gh workflow run publish.yml --repo "$GITHUB_REPOSITORY" --ref main --field test=false
          fi
