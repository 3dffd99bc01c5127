name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  ci:
    runs-on: ubuntu-latest
    container:
      image: debian:12
      options: --init # reaps the processes that tests orphan
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v6
      - run: .ci/run
      - name: Keep the test results
        if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v6
        with:
          name: junit
          path: build/junit.xml
