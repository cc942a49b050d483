#!/usr/bin/env bash
# Runs the tests under sanitizers.
# Usage: tools/sanitize.sh address | thread, with the project's environment on the PATH.
set -euo pipefail
cd "$(dirname "$0")/.."
folder=$PWD/build/$1

case $1 in
  address)
    sanitizers=address,undefined runtime=asan lanes=4
    # Not the tests that run other programs, cap memory, or inspect the library's imports.
    tests=(tests --ignore-glob='*/test_'{r,docs,limits,c_interface,explorer_page,batch_dask}.py
      --ignore=tests/test_{command_line,files}.py -k 'not (instruction_set or fast_math or imports)')
    ;;
  thread)
    sanitizers=thread runtime=tsan lanes=8
    tests=(tests/test_threads.py -k 'not fork') # ThreadSanitizer allows no new threads in a child
    ;;
  *)
    echo "there is no sanitizer '$1'; choose address or thread" >&2
    exit 2
    ;;
esac

cmake -S . -B "$folder" -G Ninja --log-level=WARNING -DCMAKE_CXX_COMPILER=clang++-16 \
  -DMIXWELL_SANITIZE=$sanitizers -DMIXWELL_LANES=$lanes -DMIXWELL_CCACHE=OFF \
  -DPython_EXECUTABLE="$(command -v python)" \
  -Dpybind11_DIR="$(python -m pybind11 --cmakedir)"
cmake --build "$folder" -j "${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}" -- --quiet
cmake --install "$folder" --prefix "$folder/site" >/dev/null
cp -R python/mixwell "$folder/site"

# Python never frees some memory, so tests/test_limits.py looks for leaks instead. The runtime must
# load first, and needs the C++ library to be there when it does.
export ASAN_OPTIONS=detect_leaks=0:allocator_may_return_null=1
export TSAN_OPTIONS=halt_on_error=1 PYTHONPATH=$folder/site PYTHONMALLOC=malloc
export OPENBLAS_NUM_THREADS=1
preload="$(clang++-16 -print-file-name="libclang_rt.$runtime-$(uname -m).so") libstdc++.so.6"
LD_PRELOAD=$preload "$(python -c 'import sys; print(sys.executable)')" \
  -m pytest -q --capture=sys -p no:cacheprovider "${tests[@]}"
