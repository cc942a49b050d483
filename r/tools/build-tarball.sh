#!/bin/sh
# Builds dist/mixwell_VERSION.tar.gz, which carries the engine and its headers and so installs
# with no network.
set -e
root=$(cd "$(dirname "$0")/../.." && pwd)
sh "$root/r/tools/fetch-headers.sh" "$root/build/r-headers"

stage=$(mktemp -d)
trap 'rm -rf "$stage"' EXIT
cp -R "$root/r" "$stage/mixwell"
rm "$stage"/mixwell/tools/*.sh
cp -R "$root/build/r-headers" "$stage/headers"
tar -czf "$stage/mixwell/tools/engine.tar.gz" \
  -C "$root" CMakeLists.txt pyproject.toml cpp -C "$stage" headers
mkdir -p "$root/dist"
cd "$root/dist"
R CMD build "$stage/mixwell"
