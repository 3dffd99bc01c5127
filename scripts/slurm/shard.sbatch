#!/usr/bin/env bash
#SBATCH --job-name=weft-shard
#SBATCH --ntasks=1
#
# One task of a job array: leaves shard I of N in FOLDER/shard-I.json.
#   sbatch --array=1-N shard.sbatch FOLDER N PATH/TO/weft sweep|faults [WEFT ARGUMENTS]
# N is given, not taken from the array's size, so that --array=3 runs one shard again.
set -euo pipefail

if (($# < 4)) || [[ -z ${SLURM_ARRAY_TASK_ID:-} ]]; then
  echo "usage: sbatch --array=1-N shard.sbatch FOLDER N PATH/TO/weft sweep|faults [ARGUMENTS]" >&2
  exit 2
fi
folder=$1 shards=$2 weft=$3 command=$4
shift 4
mkdir -p "$folder"
stem=$folder/shard-$SLURM_ARRAY_TASK_ID

flags=(--shard "$SLURM_ARRAY_TASK_ID/$shards" --json)
# A task that is not bound to its cores would otherwise take the whole node's.
[[ " $*" == *" --threads"* ]] || flags+=(--threads "${SLURM_CPUS_PER_TASK:-1}")
# A task that is run again keeps the trials that it had finished.
[[ $command != faults ]] || flags+=(--resume "$stem.journal")

status=0
"$weft" "$command" "${flags[@]}" "$@" >"$stem.part" || status=$?
# A campaign with a failed trial exits with 1, and has a result all the same.
if ((status <= 1)) && [[ -s $stem.part ]]; then
  mv "$stem.part" "$stem.json"
else
  rm "$stem.part"
fi
exit "$status"
