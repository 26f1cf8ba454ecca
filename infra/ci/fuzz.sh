#!/usr/bin/env bash
# fuzz.sh LANEFUZZ CAMPAIGN JUNIT ARGUMENTS...: one CI run of a campaign that is kept between runs.
# Exits with 1 while the campaign holds a finding that is neither known nor fixed.
set -euo pipefail
lanefuzz=$1 campaign=$2 junit=$3
shift 3

[[ ! -d $campaign/corpus ]] || "$lanefuzz" prune "$campaign"
exec "$lanefuzz" fuzz --out "$campaign" --fail-on-new --junit "$junit" "$@"
