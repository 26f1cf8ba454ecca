# shellcheck shell=bash
# For tests that interrupt campaigns. They wait for conditions, never for a fixed time, so that a
# loaded machine only makes them slower.

declare -A pids

# Gives the test an empty folder to work in, and ends its campaigns if it fails.
enter() {
  rm -rf "$1" && mkdir -p "$1/tmp" "$1/no-known-faults" && cd "$1" || return
  export TMPDIR=$PWD/tmp
  trap 'jobs -p | xargs -r kill -9' EXIT
}

wait_until() {
  local deadline=$((SECONDS + 180))
  until "$@"; do
    ((SECONDS < deadline)) || { echo "gave up waiting until: $*" >&2 && return 1; }
    sleep 0.05
  done
}

# start NAME ARGUMENTS...: a campaign in `out`, in a session of its own, that prints to NAME.log.
start() {
  local name=$1
  shift
  setsid lanefuzz fuzz --target nvptx --time 1h --jobs "${cores:-1}" --known no-known-faults \
    --out out "$@" >"$name.log" 2>&1 &
  pids[$name]=$!
}

# Succeeds if the campaign ends well when asked to.
stop() { kill -TERM "${pids[$1]}" && wait "${pids[$1]}"; }

# Kills the campaign's first process alone, and succeeds once all the others have gone too.
kill_outright() {
  kill -KILL "${pids[$1]}" || return
  wait "${pids[$1]}" || true
  wait_until has_no_process "$1"
}

# afl-fuzz's target leaves the session, but names our temporary folder.
has_no_process() {
  ! pgrep --runstates R,S,D,T --session "${pids[$1]}" && ! pgrep --full -- "$TMPDIR/"
}

entries() { [[ ! -d out/$1 ]] || find "out/$1" -mindepth 1 -maxdepth 1 ! -name '*.tmp' | sort; }
has_more_than() { (($(entries "$2" | wc -l) > $1)); }
has_shown_a_finding() { grep -qE '^ *[0-9:]+ new ' "$1.log"; }

# Runs a campaign until it has added to the corpus, and stops it.
resume() {
  local before
  before=$(entries corpus | wc -l)
  start resumed "$@" && wait_until has_more_than "$before" corpus && stop resumed
}

remember() { { entries findings && entries corpus; } | sort >remembered; }

# All that `remember` saw is still there, and every finding has all its files.
nothing_is_lost() {
  local path file
  while read -r path; do
    test -s "$path" || return
  done <remembered
  for path in $(entries findings); do
    for file in "$path"/{original,reduced,test}.* "$path/report.md"; do
      test -s "$file" || return
    done
    python3 -c 'import json, sys; json.load(sys.stdin)["signature"]' <"$path/finding.json" || return
  done
}
