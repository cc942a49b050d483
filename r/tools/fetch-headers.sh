#!/bin/sh
# fetch-headers.sh FOLDER: gathers the headers that CMakeLists.txt asks for, in the versions that
# pyproject.toml pins. Others, such as the BH package's, would give other bits.
set -e
root=$(dirname "$0")/../..
pins=$(grep -oE '(libboost-headers|nlohmann-json)==[0-9.]+' "$root/pyproject.toml" | sort -u)
headers=$(sed -n 's/^foreach(header \(.*\))$/\1/p' "$root/CMakeLists.txt")
[ "$(cat "$1/contents" 2>/dev/null)" != "$pins $headers" ] || exit 0

wheels=$(mktemp -d)
trap 'rm -rf "$wheels"' EXIT
"${PYTHON:-python3}" -m pip install -q --no-deps --no-compile --target "$wheels" $pins
rm -rf "$1/boost" "$1/nlohmann"
for header in $headers; do
  mkdir -p "$1/$(dirname "$header")"
  cp -R "$wheels"/*/include/"$header" "$1/$header"
done
echo "$pins $headers" > "$1/contents"
