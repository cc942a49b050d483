#!/bin/sh
# fetch-headers.sh FOLDER: gathers the Boost.Math and JSON headers that pyproject.toml pins.
# Other versions, such as the BH package's, would give other bits.
set -e
pins=$(grep -oE '(libboost-headers|nlohmann-json)==[0-9.]+' "$(dirname "$0")/../../pyproject.toml" | sort -u)
[ "$(cat "$1/pins" 2>/dev/null)" != "$pins" ] || exit 0

wheels=$(mktemp -d)
trap 'rm -rf "$wheels"' EXIT
"${PYTHON:-python3}" -m pip install -q --no-deps --no-compile --target "$wheels" $pins
rm -rf "$1/boost" "$1/nlohmann"
mkdir -p "$1/boost"
cp -R "$wheels/libboost_headers/include/boost/math" "$1/boost"
cp -R "$wheels/nlohmann_json/include/nlohmann" "$1"
echo "$pins" > "$1/pins"
