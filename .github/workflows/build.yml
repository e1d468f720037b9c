# NOT YET RUN. Only actionlint has checked this file, so expect to mend the macOS and Windows jobs.
name: Build, test and package

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  linux:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
      - run: installer/dev.sh test
      - run: .ci/package
      - uses: actions/upload-artifact@v4
        with:
          name: linux
          path: build/package/*.deb

  macos:
    runs-on: macos-15
    steps:
      - uses: actions/checkout@v4
      - run: brew bundle --file installer/Brewfile
      - run: npm install --prefix "$RUNNER_TEMP" bootstrap-icons@1.10
      - run: python3 -m pip install --break-system-packages aiosmtpd
      - name: Build rapidcheck, which Homebrew lacks
        run: |
          git clone --depth 1 https://github.com/emil-e/rapidcheck "$RUNNER_TEMP/rapidcheck"
          cmake -S "$RUNNER_TEMP/rapidcheck" -B "$RUNNER_TEMP/rapidcheck/build" -DCMAKE_INSTALL_PREFIX="$RUNNER_TEMP/prefix"
          cmake --build "$RUNNER_TEMP/rapidcheck/build" --target install
      - name: Build
        run: |
          CXX="$(brew --prefix llvm)/bin/clang++" cmake --preset release -DTABWARDEN_WARNINGS_AS_ERRORS=OFF \
            -DCMAKE_PREFIX_PATH="$(brew --prefix);$RUNNER_TEMP/prefix;$(brew --prefix curl)" \
            -DBOOTSTRAP_ICONS_DIR="$RUNNER_TEMP/node_modules/bootstrap-icons/icons"
          cmake --build --preset release
      - run: ctest --preset release
      - run: cpack --config build/CPackConfig.cmake -B build/package
      - uses: actions/upload-artifact@v4
        with:
          name: macos
          path: build/package/*.dmg

  # The same cross-build as on a developer's machine. The next job runs its result on Windows itself.
  windows-build:
    runs-on: ubuntu-24.04
    container: debian:12
    env:
      TABWARDEN_WINDOWS_ROOT: /opt/tabwarden-windows
    steps:
      - run: apt-get update && apt-get install -y bzip2 ca-certificates curl git zstd
      - uses: actions/checkout@v4
      - uses: mamba-org/setup-micromamba@v2
      - uses: actions/cache@v4
        with:
          path: /opt/tabwarden-windows
          key: windows-${{ hashFiles('installer/windows/dependencies.sh', 'installer/windows/toolchain.cmake') }}
      - run: installer/dev.sh windows tabwarden-tests
      - name: Gather the tests
        run: |
          cp -r "$TABWARDEN_WINDOWS_ROOT"/prefix/plugins/platforms "$TABWARDEN_WINDOWS_ROOT"/prefix/bin/Qt6Test.dll build/windows/bin
      - uses: actions/upload-artifact@v4
        with:
          name: windows
          path: build/windows/package/tabwarden-*
      - uses: actions/upload-artifact@v4
        with:
          name: windows-tests
          path: build/windows/bin

  windows-test:
    needs: windows-build
    runs-on: windows-2022
    steps:
      - uses: actions/download-artifact@v4
      - name: Install, and run the suites that need neither the checkout nor another program
        shell: pwsh
        run: |
          Start-Process -Wait (Get-Item windows/*-setup.exe) /S
          $bin = "$env:LOCALAPPDATA/Programs/Tabwarden/bin"
          Copy-Item -Recurse -Force windows-tests/tabwarden-tests.exe, windows-tests/Qt6Test.dll, windows-tests/platforms $bin
          foreach ($suite in 'accesstest', 'accounttest', 'databasetest', 'premisetest', 'repointtest', 'synctest', 'undotest') {
            & "$bin/tabwarden-tests.exe" $suite
            if ($LASTEXITCODE -ne 0) { exit 1 }
          }
