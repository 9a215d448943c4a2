#!/usr/bin/env bash
# Plays a scenario in shards with GNU Parallel, and merges them into one report.
#
#   recipes/parallel.sh SCENARIO SHARDS OUT [FLAGS OF RUN...]
#   recipes/parallel.sh duel.toml 16 reports/big --duels 1e10
#
# To spread it over machines that share this folder and have the same randori:
#
#   PARALLEL='--sshlogin one,two --workdir .' recipes/parallel.sh ...
#
# RANDORI names the program, if it is not on the PATH.
set -euo pipefail

if [ $# -lt 3 ]; then
    echo "usage: $0 SCENARIO SHARDS OUT [FLAGS OF RUN...]" >&2
    exit 2
fi
randori=${RANDORI:-randori} scenario=$1 shards=$2 out=$3

# These flags are about the report, which the merge writes.
play_flags=() merge_flags=()
for flag in "${@:4}"; do
    case $flag in
    --no-charts | --json | --quiet | -q) merge_flags+=("$flag") ;;
    *) play_flags+=("$flag") ;;
    esac
done

# Parallel starts a job for each core, so each takes one thread. With -I, braces in the flags stay as they are.
# A shard that fails halts the rest and this script, so that none left by an earlier job is merged in its place.
seq "$shards" | parallel --quote --halt now,fail=1 -I @SHARD@ \
    "$randori" run "$scenario" --shard "@SHARD@/$shards" --out "$out/shards" --threads 1 --quiet ${play_flags[@]+"${play_flags[@]}"}

"$randori" merge "$out"/shards/shard-*-of-"$shards".json --out "$out" ${merge_flags[@]+"${merge_flags[@]}"}
