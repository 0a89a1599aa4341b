#!/bin/bash
# Run the tests on the oldest Python and dependencies that pyproject.toml allows.
# Arguments go to pytest.
set -euo pipefail
cd "$(dirname "$0")/.."

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
export VIRTUAL_ENV="$scratch/env" PATH="$scratch/env/bin:$PATH"

uv venv --quiet --python 3.11 "$VIRTUAL_ENV"
uv pip install --quiet --resolution lowest-direct --editable .
# The test tools are the newest that leave those versions as they are.
uv pip freeze --quiet --exclude-editable > "$scratch/oldest.txt"
uv pip install --quiet --constraint "$scratch/oldest.txt" --group dev
pytest "$@"
