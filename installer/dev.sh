#!/usr/bin/env bash
# Installs what is missing (Debian 12, Ubuntu 24.04), builds Tabwarden, and runs it or its tests.
set -euo pipefail
cd "$(dirname "$0")/.."

readonly build_packages=(
    g++ cmake ninja-build pkg-config
    qt6-base-dev qt6-svg-dev libqt6sql6-sqlite qt6-qpa-plugins qt6-tools-dev qt6-l10n-tools libgl-dev qtkeychain-qt6-dev libsecret-1-0
    qcoro-qt6-dev libsqlite3-dev libcli11-dev libcpp-httplib-dev libcsv-dev zlib1g-dev librapidcheck-dev libyaml-cpp-dev
    libgraphviz-dev libxlsxwriter-dev libzip-dev libcurl4-openssl-dev bootstrap-icons fonts-dejavu-core ca-certificates
)
readonly test_packages=(dbus gnome-keyring openssl nginx-light python3-aiosmtpd)
readonly debug_packages=(clang-19 mold)
readonly sanitize_packages=("${debug_packages[@]}" libclang-rt-19-dev llvm-19)
readonly lint_packages=(clang-format-19 clang-tidy-19 clang-tools-19 python3)
readonly windows_packages=(
    g++-mingw-w64-x86-64-posix libz-mingw-w64-dev nsis zip cmake ninja-build pkg-config gcc make tcl bison flex
    bootstrap-icons debian-archive-keyring dpkg-dev
)
# conda-forge has no QCoro, libcsv or libxlsxwriter, and its QtKeychain is for Qt 5.
readonly newest_libraries=(qt6-main libsqlite cpp-httplib cli11 libzip yaml-cpp graphviz libcurl rapidcheck)
# What takes long to fetch or build is kept here, for every checkout.
readonly kept=${XDG_CACHE_HOME:-$HOME/.cache}

install_missing() {
    if ! command -v dpkg-query >/dev/null; then
        echo "This is not Debian or Ubuntu, so nothing is installed. The build needs: $*" >&2
        return
    fi
    local package missing=() as_root=()
    for package in "$@"; do
        [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] || missing+=("$package")
    done
    ((${#missing[@]} > 0)) || return 0
    ((EUID == 0)) || as_root=(sudo)
    echo "Installing: ${missing[*]}"
    "${as_root[@]}" apt-get update -qq
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}" \
        >/dev/null
}

build() {
    install_missing "${build_packages[@]}"
    cmake --preset release >/dev/null
    cmake --build --preset release --target "$@"
}

case "${1:-}" in
build)
    build tabwarden tabwarden-cli
    ;;
look)
    install_missing "${build_packages[@]}" clang-19
    cmake --preset look >/dev/null
    cmake --build build/look --target tabwarden
    exec build/look/bin/tabwarden "${@:2}"
    ;;
run)
    build tabwarden tabwarden-cli
    exec build/bin/tabwarden "${@:2}"
    ;;
test)
    install_missing "${build_packages[@]}" "${test_packages[@]}"
    build all
    ctest --preset release "${@:2}"
    ;;
debug)
    install_missing "${build_packages[@]}" "${test_packages[@]}" "${debug_packages[@]}"
    [[ -f build/debug/build.ninja ]] || cmake --preset debug >/dev/null
    cmake --build --preset debug --target tabwarden tabwarden-tests
    ctest --preset debug "${@:2}"
    ;;
package)
    install_missing "${build_packages[@]}" dpkg-dev file
    build tabwarden tabwarden-cli
    cpack --config build/CPackConfig.cmake -B build/package
    ;;
windows)
    install_missing "${windows_packages[@]}"
    export TABWARDEN_WINDOWS_ROOT=${TABWARDEN_WINDOWS_ROOT:-$kept/tabwarden-windows}
    installer/windows/dependencies.sh
    cmake --preset windows >/dev/null
    cmake --build --preset windows --target tabwarden tabwarden-cli "${@:2}"
    installer/windows/package.sh
    ;;
wine)
    install_missing wine wine64 xvfb xauth socat openssl python3-aiosmtpd
    ;;
newest)
    install_missing "${build_packages[@]}" "${test_packages[@]}" "${sanitize_packages[@]}"
    export TABWARDEN_NEWEST_ROOT=${TABWARDEN_NEWEST_ROOT:-$kept/tabwarden-newest}
    [[ -d $TABWARDEN_NEWEST_ROOT ]] || micromamba create -y -q -p "$TABWARDEN_NEWEST_ROOT" -c conda-forge "${newest_libraries[@]}"
    cmake --preset newest >/dev/null
    cmake --build --preset newest --target tabwarden tabwarden-tests
    ctest --preset newest "${@:2}"
    ;;
sanitize)
    install_missing "${build_packages[@]}" "${test_packages[@]}" "${sanitize_packages[@]}"
    cmake --preset sanitize >/dev/null
    cmake --build --preset sanitize --target tabwarden-tests
    ctest --preset sanitize "${@:2}"
    ;;
fuzz)
    install_missing "${build_packages[@]}" "${sanitize_packages[@]}"
    cmake --preset fuzz >/dev/null
    cmake --build build/fuzz --target tabwarden-fuzz
    exec tests/fuzz/run.sh "${@:2}"
    ;;
lint)
    install_missing "${build_packages[@]}" "${lint_packages[@]}"
    cmake --preset lint >/dev/null
    exec .ci/lint
    ;;
*)
    echo "Usage: installer/dev.sh look|run [APP OPTIONS] | test|debug|sanitize|newest [CTEST OPTIONS] | build | package | windows | wine | lint | fuzz PARSER [SECONDS]" >&2
    exit 2
    ;;
esac
