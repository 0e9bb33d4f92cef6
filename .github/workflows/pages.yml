# Rebuilds every study on freshly downloaded data, and publishes the site.
# In the repository's settings, set the source of Pages to GitHub Actions.
name: Pages

on:
  workflow_dispatch:
  schedule:
    - cron: "17 9 * * 3" # Wednesdays, once the week's games are in

permissions:
  contents: read

concurrency: pages

jobs:
  build:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: make all
      - run: .ci/copy-site dist/site
      - uses: actions/upload-pages-artifact@v4
        with:
          path: dist/site

  publish:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v4
