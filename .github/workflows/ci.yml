name: CI
on: [push, pull_request]
permissions:
  contents: read

jobs:
  linux:
    runs-on: ubuntu-latest
    container: debian:12
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v4
      - run: apt-get update -qq && apt-get install -qq -y --no-install-recommends ca-certificates
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
          micromamba-binary-path: /usr/local/bin/micromamba
      - run: .ci/run
      - uses: actions/upload-artifact@v4
        with:
          name: debian-packages
          path: build/packages/*.deb

  macos:
    # Not the latest: the app needs the macOS that Homebrew built its libraries for.
    runs-on: macos-15
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - run: ./test.sh
      - name: Record a planted lock wait with xctrace, and diagnose it
        run: |
          build/bin/corelane-cli record --json -o "$RUNNER_TEMP/run.trace" \
            -- build/bin/corelane-planted lock | tee "$RUNNER_TEMP/diagnosis.json"
          jq -e 'any(.findings[]; .kind == "lock-wait")' "$RUNNER_TEMP/diagnosis.json"
      - run: cmake --install build --prefix "$RUNNER_TEMP/corelane"
      - run: packaging/macos/make-dmg.sh
      - run: packaging/macos/try-dmg.sh
      - uses: actions/upload-artifact@v4
        with:
          name: macos-app
          path: |
            build/packages/Corelane.dmg
            build/packages/screenshot.png
