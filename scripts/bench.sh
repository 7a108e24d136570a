#!/usr/bin/env bash
# Runs the suites of ../shared/bench/check.py on what sinew-bench can do, and says what it left out; then
# prints the tables of docs/performance.md.
# Usage: bench.sh SINEW_BENCH [SUITE...]
set -euo pipefail

bench=$1
root=$(readlink -f "$(dirname "${BASH_SOURCE[0]}")/..")
shared=$(dirname "$root")/shared
suites=("${@:2}")
if ((${#suites[@]} == 0)); then suites=(quality speed anim report); fi
for suite in "${suites[@]}"; do
  if [[ ! $suite =~ ^(quality|speed|anim|report)$ ]]; then
    echo "There is no suite \"$suite\"; choose from quality, speed, anim and report." >&2
    exit 2
  fi
done
if [[ ! -f $shared/bench/check.py ]]; then
  echo "The scenes and models are missing: there is no $shared/bench/check.py." >&2
  exit 1
fi
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
status=0

check() {
  python3 -B "$shared/bench/check.py" --bench "$bench" "$@" || status=1
}

# Whether sinew-bench accepts these arguments. If not, says that the first one is skipped, in sinew-bench's words.
# Only a refusal is a reason to skip: a crash is left for check.py to count.
can_run() {
  local code=0
  "$bench" "${@:2}" >/dev/null 2>"$scratch/reason" || code=$?
  if ((code == 1)); then echo "skip   $1: $(<"$scratch/reason")"; fi
  ((code != 1))
}

# Checks those scenes of a suite that every one of the given engines can simulate.
check_scenes() {
  local suite=$1 scene engine runnable=()
  for scene in $(cd "$shared/bench" && python3 -B -c "import check; print(*check.${suite^^})"); do
    python3 -B "$shared/bench/physics/scenes.py" "$scene" >"$scratch/scene.json"
    for engine in "${@:2}"; do
      can_run "$scene" physics "$scratch/scene.json" "$scratch/result.json" --engine "$engine" || continue 2
    done
    runnable+=("$scene")
  done
  if ((${#runnable[@]} > 0)); then check "$suite" "${runnable[@]}"; fi
}

check_anim() {
  local models=$shared/corpus/characters model workload benchmark
  for benchmark in crowd-scaling skinning loading; do
    echo -n "$benchmark: "
    "$bench" "$benchmark" "$models/Knight.glb" || status=1
  done
  if can_run "times ozz" anim "$models/Knight.glb" --workload crowd --engine ozz --characters 1; then
    check anim
    return
  fi
  for model in $(cd "$shared/bench" && python3 -B -c "import check; print(*check.CLIP_BYTES)"); do
    for workload in crowd blend seek single; do
      "$bench" anim "$models/$model" --workload "$workload" --engine sinew || status=1
    done
  done
}

report() {
  local engines=(--engine sinew)
  python3 -B "$root/bench/report/report.py" "$bench" --chart "$root/build/performance.svg" || status=1
  if can_run "busy, in Jolt" busy --engine jolt --scale 0.1 --frames 1; then engines+=(--engine jolt); fi
  "$bench" busy "${engines[@]}" || status=1
}

for suite in "${suites[@]}"; do
  echo "== $suite"
  case $suite in
    quality) check_scenes quality sinew ;;
    speed) check_scenes speed sinew jolt ;;
    anim) check_anim ;;
    report) report ;;
  esac
done
exit $status
