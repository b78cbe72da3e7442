# What `run` and `slow` share: every check runs, and those that failed are listed at the end.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."
export PATH="$PWD/.tools/node_modules/.bin:$PWD/node_modules/.bin:$PATH"

failed=()

check() {
  local started=$SECONDS
  printf '\n== %s\n' "$*"
  "$@" || failed+=("$*")
  printf '== %s s\n' $((SECONDS - started))
}

report() {
  if ((${#failed[@]} > 0)); then
    printf '\nFailed: %s' "${failed[@]}"
    echo
    exit 1
  fi
  printf '\nAll checks passed.\n'
}
