#!/usr/bin/env bash
# Runs a command with a gnome-keyring of its own, on a bus of its own.
set -euo pipefail
home=$(mktemp -d)
trap 'rm -rf "$home"' EXIT
mkdir -m 700 "$home/run"
env -u XDG_DATA_HOME -u XDG_CONFIG_HOME -u DISPLAY -u GNOME_KEYRING_CONTROL HOME="$home" XDG_RUNTIME_DIR="$home/run" \
    XDG_CURRENT_DESKTOP=GNOME TABWARDEN_TEST_KEYRING=1 dbus-run-session -- \
    sh -c 'printf test | gnome-keyring-daemon --unlock --components=secrets >/dev/null && exec "$@"' - "$@"
