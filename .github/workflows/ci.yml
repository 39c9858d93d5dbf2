name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  test:
    runs-on: ubuntu-latest
    container: debian:12
    timeout-minutes: 45
    steps:
      - name: Install the prerequisites of the following steps
        run: |
          apt-get update -qq
          apt-get install -y -qq --no-install-recommends binutils ca-certificates git
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: mamba-org/setup-micromamba@v3
        with:
          micromamba-binary-path: /usr/local/bin/micromamba
          init-shell: none
      - name: Install GCC 16 and CMake 4.4
        run: |
          installer/install_toolchain.sh /opt/toolchain
          echo /opt/toolchain/bin >>"$GITHUB_PATH"
      - name: Build, test and lint
        run: |
          git config --global --add safe.directory "$GITHUB_WORKSPACE"
          .ci/run
        env:
          LANG: C.UTF-8
