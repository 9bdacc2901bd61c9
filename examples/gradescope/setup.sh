#!/usr/bin/env bash
set -euo pipefail
root=${AUTOGRADER:-/autograder}

export DEBIAN_FRONTEND=noninteractive
apt-get update
apt-get install -y g++ openjdk-21-jdk-headless

# The default image has Python 3.10, which Gradescope needs: add another beside it.
python=python3
if ! python3 -c 'import sys; sys.exit(sys.version_info < (3, 11))'; then
    python=python3.11
fi
apt-get install -y "$python" "$python-venv"
"$python" -m venv "$root/dicehall"
"$root/dicehall/bin/pip" install "$root"/source/dicehall-*.whl
