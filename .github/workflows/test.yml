name: test

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: test-${{ github.ref }}
  cancel-in-progress: true

jobs:
  test:
    name: JDK ${{ matrix.java }}
    runs-on: ubuntu-24.04
    timeout-minutes: 90
    strategy:
      fail-fast: false
      matrix:
        java: [17, 25]
    steps:
      - uses: actions/checkout@v5

      - uses: actions/setup-java@v5
        with:
          distribution: temurin
          java-version: ${{ matrix.java }}
          cache: maven

      - name: Install nginx, and Redis, whose Cluster and Sentinel do not run in Docker
        run: sudo apt-get update && sudo apt-get install --yes --no-install-recommends nginx redis-server

      - name: Run every check and test
        run: bin/test --batch-mode

      # bin/test lets Oracle be left out where Docker does not answer.
      - name: Require that Oracle ran
        run: grep -E '^ORACLE +yes ' integration-tests/target/stores.txt

      - name: Keep the reports
        if: failure()
        uses: actions/upload-artifact@v4
        with:
          name: reports-jdk-${{ matrix.java }}
          path: '*/target/surefire-reports'
