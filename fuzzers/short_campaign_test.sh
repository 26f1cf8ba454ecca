#!/usr/bin/env bash
# A short seeded campaign finds faults, and each reduced case shows its fault again.
set -euo pipefail
lanefuzz=$1
out=$TEST_TMPDIR/campaign

"$lanefuzz" fuzz --seed 1 --no-seeds --time 10s --jobs 1 --known "$TEST_TMPDIR" --out "$out"
findings=("$out"/findings/*/)
[[ -s ${findings[0]}finding.json ]]
for finding in "${findings[@]}"; do
  [[ $finding != *sigsegv* ]] || continue # A use of freed memory need not crash every time.
  status=0
  "$lanefuzz" check "$finding"reduced.* || status=$?
  ((status == 1))
done
