#!/usr/bin/env bash
# A balance check for CI: fails if a win rate has drifted from its baseline, or an [[expect]] fails.
#
#   recipes/nightly.sh accept FOLDER [FLAGS OF RUN...]   records FOLDER/*.toml in FOLDER/baseline: commit that
#   recipes/nightly.sh check FOLDER [FLAGS OF RUN...]    plays them against it, with reports in reports/nightly
#
# Only `accept` changes the baseline, so many small drifts add up to a failure. Exit status: as `randori run`.
# RANDORI names the program, if it is not on the PATH.
set -euo pipefail

if [ $# -lt 2 ] || { [ "$1" != accept ] && [ "$1" != check ]; }; then
    echo "usage: $0 accept|check FOLDER [FLAGS OF RUN...]" >&2
    exit 2
fi
randori=${RANDORI:-randori} mode=$1 folder=$2 worst=0
shift 2

for scenario in "$folder"/*.toml; do
    stem=$(basename "$scenario" .toml) status=0
    baseline=$folder/baseline/$stem
    if [ "$mode" = accept ]; then
        "$randori" run "$scenario" --no-charts --out "$baseline" "$@" || status=$?
    else
        # A missing baseline is an error, or a lost one would pass for ever.
        "$randori" run "$scenario" --baseline "$baseline/summary.json" --out "reports/nightly/$stem" "$@" || status=$?
    fi
    [ "$status" -lt 128 ] || exit "$status"
    [ "$status" -le "$worst" ] || worst=$status
done
exit "$worst"
