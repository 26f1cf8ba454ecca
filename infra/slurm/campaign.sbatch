#!/usr/bin/env bash
# sbatch [SLURM OPTIONS] campaign.sbatch FOLDER TIME [FUZZ OPTIONS]
#
# Each task of the array fuzzes on one machine's cores, into one FOLDER that all machines mount.
# Tasks need nothing of each other, so any may die, start late or be requeued. LANEFUZZ names the
# program if it is not on PATH. Give no --seed: every task would try the same programs.
#
#SBATCH --job-name=lanefuzz
#SBATCH --array=0-15
#SBATCH --nodes=1
#SBATCH --cpus-per-task=64
#SBATCH --mem-per-cpu=1G
#SBATCH --requeue
#SBATCH --open-mode=append
#SBATCH --signal=B:TERM@60
set -euo pipefail
folder=${1:?give the campaign folder} time=${2:?give the time to fuzz for, such as 12h}
shift 2
lanefuzz=${LANEFUZZ:-lanefuzz}

# Machines reach the same code with programs of their own, so one task prunes until it ends.
if ((SLURM_ARRAY_TASK_ID == SLURM_ARRAY_TASK_MIN)); then
  while sleep "${LANEFUZZ_PRUNE_EVERY:-30m}" && kill -0 $$ 2>/dev/null; do
    "$lanefuzz" prune "$folder" || true
  done &
fi
exec "$lanefuzz" fuzz --out "$folder" --time "$time" --jobs "$SLURM_CPUS_PER_TASK" "$@"
