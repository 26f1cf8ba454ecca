#!/usr/bin/env bash
# A campaign from nothing that is twice killed outright. It fails if a finding or a corpus entry is
# lost or a process is left, and prints the memory in use and the known bugs that were found again.
# Usage: bench/soak.sh FOLDER [MINUTES [JOBS]]
set -euo pipefail
# shellcheck source=bench/common.sh
source "$(dirname "$(readlink -f "$0")")/common.sh"
out=$1 seconds=$((${2:-60} * 60)) jobs=${3:-2}
[[ ! -e $out ]] || fail "$out exists"
campaign=
trap '[[ -z $campaign ]] || kill "$campaign" 2>/dev/null; rm -rf "$scratch"' EXIT

# Prints the mean over the jobs and the largest. A job is a child of the campaign with all that it
# started, and a page that processes share is divided between them.
mebibytes_in_use() {
  { pgrep --session "$campaign" | sed 's|.*|/proc/&/status /proc/&/smaps_rollup|' |
    xargs -r cat 2>/dev/null || true; } | awk -v top="$campaign" -v jobs="$jobs" '
    /^Pid:/ { pid = $2 } /^PPid:/ { parent[pid] = $2 } /^Pss:/ { size[pid] = $2 }
    END {
      for (pid in size) {
        for (job = pid; job in parent && parent[job] != top;) job = parent[job]
        all += size[pid]
        if ((own[job] += size[pid]) > most) most = own[job]
      }
      print int(all / jobs / 1024), int(most / 1024)
    }'
}

# Fuzzes with seed $1 until the hour is up, or is killed at second $2.
stretch() {
  setsid lanefuzz fuzz --no-seeds --seed "$1" --time $((seconds - SECONDS)) --jobs "$jobs" \
    --known "$root/corpus/known-bugs" --out "$out" &
  campaign=$!
  while kill -0 "$campaign" 2>/dev/null && ((SECONDS < $2)); do
    echo "$SECONDS $(mebibytes_in_use)" >>"$scratch/memory"
    sleep 1
  done
  if ((SECONDS < $2)); then
    wait "$campaign"
  else
    (cd "$out" && find corpus findings -name '*.ll' -o -name '*.mir' | grep -v variants/ |
      xargs -r sha256sum) >>"$scratch/kept"
    kill -KILL "$campaign"
    sleep 1
  fi
  ! pgrep --session "$campaign" --runstates R,S,D || fail "processes outlived the campaign"
  (cd "$out" && sha256sum --check --quiet "$scratch/kept") || fail "files were lost or changed"
}

SECONDS=0
# The kills come early, while triage is busiest, and leave one long stretch to show a leak.
stretch 1 $((seconds / 20))
stretch 2 $((seconds / 10))
stretch 3 $((2 * seconds))
campaign=

echo "All $(sort -u "$scratch/kept" | wc -l) files that were there at a kill are unchanged."
echo "| from minute | mean MiB a job | most MiB a job |"
echo "| --- | --- | --- |"
awk -v span=$((seconds / 6)) '
  { at = int($1 / span); sum[at] += $2; count[at]++; if ($3 > most[at]) most[at] = $3 }
  END { for (at = 0; at < 6; at++) printf "| %g | %d | %d |\n", at * span / 60, sum[at] / count[at], most[at] }
' "$scratch/memory"
echo "Known bugs that a finding was matched with:"
# A superseded finding is one that a worse face of its fault took in.
find "$out" -name finding.json -exec sed -nE 's/^ *"known": "(.+)".*/  \1/p' {} + | sort -u
