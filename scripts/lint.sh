#!/usr/bin/env bash
# Runs every linter, even after one has failed. Usage: lint.sh BUILD_FOLDER
set -euo pipefail

build=$(readlink -f "$1")
cd "$(dirname "${BASH_SOURCE[0]}")/.."
failed=()

# Fills `files` with the project's files that match any of the patterns.
find_files() {
  local found pattern tests=(-false)
  for pattern in "$@"; do tests+=(-o -name "$pattern"); done
  found=$(find . \( -path ./build -o -name .git -o -name '.*cache' \) -prune -o \
    -type f \( "${tests[@]}" \) -print | cut -c3- | sort)
  files=()
  # No process substitution, which a chroot with no /proc lacks.
  if [[ -n $found ]]; then mapfile -t files <<<"$found"; fi
}

# Runs a command on `files`, if there are any.
check() {
  local name=$1
  if ((${#files[@]} == 0)); then return; fi
  echo "== $name: ${#files[@]} files"
  "${@:2}" "${files[@]}" || failed+=("$name")
}

find_files '*.sh' run
check shellcheck shellcheck --external-sources

find_files '*.lua'
check luacheck luacheck --quiet --std lua54

find_files '*.py'
check flake8 flake8
# Each folder is a program of its own, whose module names may recur in another.
mapfile -t folders <<<"$(printf '%s\n' "${files[@]}" | grep -vE '(^|/)tests/' | sed -E 's|[^/]*$||' | sort -u)"
for folder in "${folders[@]}"; do
  files=("./$folder"*.py)
  check "mypy $folder" mypy --strict --no-error-summary --cache-dir "$build/lint/mypy"
done

find_files '*.cpp' '*.hpp'
check clang-format clang-format --dry-run --Werror
check clang-tidy python3 -B scripts/tidy.py "$build"

if ((${#failed[@]} > 0)); then
  echo "Failed: ${failed[*]}" >&2
  exit 1
fi
echo "All linters passed."
