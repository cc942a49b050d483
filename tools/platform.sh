#!/usr/bin/env bash
# Runs the proof on another platform, through the installed C interface and CMake package.
# Usage: tools/platform.sh clang | aarch64 | old-x86, with the project's environment on the PATH.
set -euo pipefail
cd "$(dirname "$0")/.."
folder=$PWD/build/$1

# Each of these takes options for CMake.
build_engine() {
  cmake -S . -B "$folder/engine" -G Ninja --log-level=WARNING -DMIXWELL_PYTHON=OFF \
    -DMIXWELL_CCACHE=OFF -DPython_EXECUTABLE="$(command -v python)" "$@"
  cmake --build "$folder/engine" -j "${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}" -- --quiet -k 0
  cmake --install "$folder/engine" --prefix "$folder" >/dev/null
}
build_driver() {
  cmake -S examples/c -B "$folder/driver" -G Ninja --log-level=WARNING "$@"
  cmake --build "$folder/driver" -- --quiet
}

case $1 in
  clang) # with the standard library of macOS, and eight lanes whatever the CPU
    build_engine -DCMAKE_CXX_COMPILER=clang++-16 -DCMAKE_CXX_FLAGS=-stdlib=libc++ \
      -DMIXWELL_LANES=8
    build_driver -DCMAKE_PREFIX_PATH="$folder"
    ulimit -s 512 # the stack of a thread on macOS
    "$folder/driver/self_check"
    ;;
  aarch64)
    target=(-DCMAKE_SYSTEM_NAME=Linux -DCMAKE_SYSTEM_PROCESSOR=aarch64)
    build_engine "${target[@]}" -DCMAKE_CXX_COMPILER=aarch64-linux-gnu-g++
    build_driver "${target[@]}" -DCMAKE_C_COMPILER=aarch64-linux-gnu-gcc \
      -DCMAKE_PREFIX_PATH="$folder"
    qemu-aarch64 -L /usr/aarch64-linux-gnu "$folder/driver/self_check"
    ;;
  old-x86) # the Python package's own library, on a CPU without SSE4 or AVX
    build_driver -DCMAKE_PREFIX_PATH="$(python -c 'import mixwell; print(mixwell.__path__[0])')"
    qemu-x86_64 -cpu Conroe "$folder/driver/self_check"
    ;;
  *)
    echo "there is no platform '$1'; choose clang, aarch64 or old-x86" >&2
    exit 2
    ;;
esac
