#!/usr/bin/env bash
# Builds the sdist and from it a wheel, repairs that, and runs it outside the checkout.
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
unset PYTHONPATH

python -m build --outdir built "$root"
auditwheel repair --wheel-dir repaired built/*.whl

python -m venv clean
clean/bin/pip install -q repaired/*.whl
clean/bin/python "$root/examples/floods.py"
clean/bin/python -c 'import mixwell; check = mixwell.self_check(); print(check); assert check'

mkdir -p "$root/dist"
cp built/*.tar.gz repaired/*.whl "$root/dist"
