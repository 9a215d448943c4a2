#!/usr/bin/env bash
# Submits a scenario to Slurm as a job array with a task for each shard, and a job that merges them afterwards.
#
#   recipes/slurm.sh SCENARIO SHARDS OUT [FLAGS OF RUN...]
#   recipes/slurm.sh duel.toml 100 reports/big --duels 1e11
#
# Every node must see this folder and the same randori. RANDORI names the program, if it is not on the PATH.
# Set the resources of a task here; sbatch also reads SBATCH_PARTITION, SBATCH_ACCOUNT and the like.
#
#SBATCH --job-name=randori
#SBATCH --cpus-per-task=1
#SBATCH --mem=200M
#SBATCH --time=01:00:00
set -euo pipefail

# This script is also the jobs that it submits.
step=submit
case ${1:-} in --play | --merge) step=${1#--} && shift ;; esac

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

case $step in
submit)
    mkdir -p "$out/logs"
    # To sbatch, a % in a file name begins a pattern.
    logs=${out//%/%%}/logs
    array=$(sbatch --parsable --array="1-$shards" --output="$logs/shard-%a.log" "$0" --play "$@")
    sbatch --dependency="afterok:${array%%;*}" --kill-on-invalid-dep=yes --output="$logs/merge.log" \
        "$0" --merge "$@"
    ;;
play)
    "$randori" run "$scenario" --shard "$SLURM_ARRAY_TASK_ID/$shards" --out "$out/shards" \
        --threads "${SLURM_CPUS_PER_TASK:-1}" ${play_flags[@]+"${play_flags[@]}"}
    ;;
merge)
    "$randori" merge "$out"/shards/shard-*-of-"$shards".json --out "$out" \
        --threads "${SLURM_CPUS_PER_TASK:-1}" ${merge_flags[@]+"${merge_flags[@]}"}
    ;;
esac
