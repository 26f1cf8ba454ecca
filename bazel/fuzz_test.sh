#!/usr/bin/env bash
# fuzz_test.sh DRIVER LANEFUZZ LLC KNOWN... -- ARGUMENTS...: what `lanefuzz_test` runs.
set -euo pipefail
driver=$1 lanefuzz=$PWD/$2 llc=$PWD/$3
shift 3

options=(--llc "$llc")
if [[ $1 != -- ]]; then
  options+=(--known "$TEST_TMPDIR/known")
  while [[ $1 != -- ]]; do
    install -D "$1" "$TEST_TMPDIR/known/${1#../}"
    shift
  done
fi
shift

campaign=$TEST_UNDECLARED_OUTPUTS_DIR/campaign
name=${TEST_TARGET#*//}
name=${name#:}
[[ -z ${LANEFUZZ_CAMPAIGNS:-} ]] || campaign=$LANEFUZZ_CAMPAIGNS/${name/://}
exec "$driver" "$lanefuzz" "$campaign" "$XML_OUTPUT_FILE" "${options[@]}" "$@"
