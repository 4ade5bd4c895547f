#!/usr/bin/env bash
# Installs judge as users would, into clean environments, and runs it in an empty folder.
# Usage: tools/check_install.sh [PYTHON]. The install from git takes the last commit.
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
unset PYTHONDONTWRITEBYTECODE
export JUDGE_CACHE=$scratch/cache

listing() { find "$1" -type f -exec cksum {} + | sort; }

check() {
  local name=$1 source=$2
  "$python" -m venv "$scratch/$name"
  "$scratch/$name/bin/pip" install --quiet "$source"
  local before
  before=$(listing "$scratch/$name")
  mkdir "$scratch/$name-empty"
  cd "$scratch/$name-empty"
  local judge=$scratch/$name/bin/judge
  "$judge" submit hdu1010 parity | tail -n 1
  "$judge" submit maze-shortest bfs --test sample | tail -n 1
  "$judge" stress hdu1010 fast --seconds 0.3
  "$judge" compare hdu1010 parity fast --seconds 0.3 --count --html "$scratch/$name.html" > /dev/null
  test -z "$(ls -A)"
  "$judge" init
  ls "$scratch/$name"/lib/*/site-packages/judge/py.typed > /dev/null
  diff <(echo "$before") <(listing "$scratch/$name")
  echo "The install from $name works, and running it wrote nothing into it."
}

python=${1:-python3}
"$python" -m venv "$scratch/builder"
"$scratch/builder/bin/pip" wheel --quiet --no-deps --wheel-dir "$scratch" "$root"
check wheel "$(echo "$scratch"/judge-*-py3-none-any.whl)"
check git "git+file://$root"
