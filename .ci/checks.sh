# What `run` and `slow` share: every check runs, and those that failed are listed at the end.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."
export PATH="$PWD/.tools/node_modules/.bin:$PWD/node_modules/.bin:$PATH"

logs=$(mktemp -d)
trap 'rm -rf "$logs"' EXIT
background=()

check() {
  local started=$SECONDS
  printf '\n== %s\n' "$*"
  "$@" || echo "Failed: $*" >>"$logs/failed"
  printf '== %s s\n' $((SECONDS - started))
}

# Runs a check, or a function of several, beside what follows. `report` waits for it and prints its output in one piece.
in_background() {
  "$@" >"$logs/${#background[@]}" 2>&1 &
  background+=($!)
}

report() {
  local index
  for index in "${!background[@]}"; do
    wait "${background[index]}" || echo 'Failed: a background check ended early' >>"$logs/failed"
    cat "$logs/$index"
  done
  if [[ -e "$logs/failed" ]]; then
    echo
    cat "$logs/failed"
    exit 1
  fi
  printf '\nAll checks passed.\n'
}
