# For GitHub Actions, as .github/workflows/balance.yml. It expects the scenarios and their baseline in balance/,
# and randori's source in randori/, as a submodule or a copy: a fixed version, so that only your own changes drift.
name: balance
on:
  schedule:
    - cron: "17 3 * * *"
  workflow_dispatch:
permissions:
  contents: read
jobs:
  check:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
        with:
          submodules: true
      - run: cargo install --locked --path randori
      - run: randori/recipes/nightly.sh check balance --max-drift 0.02
      - uses: actions/upload-artifact@v4
        if: always()
        with:
          name: reports
          path: reports/nightly
