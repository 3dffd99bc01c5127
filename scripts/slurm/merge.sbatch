#!/usr/bin/env bash
#SBATCH --job-name=weft-merge
#SBATCH --ntasks=1
#
# Joins FOLDER's shards into result.json, result.csv and report.html there. It needs no Slurm.
#   merge.sbatch FOLDER PATH/TO/weft [--baseline OLD.json] [--tolerance T]
set -euo pipefail

fail() {
  echo "merge.sbatch: $1" >&2
  exit 2
}

(($# >= 2)) || fail "give FOLDER PATH/TO/weft [--baseline OLD.json] [--tolerance T]"
folder=$1 weft=$2
shift 2

shards=("$folder"/shard-*.json)
[[ -e ${shards[0]} ]] || fail "no shard finished in '$folder'; their logs there say why"
for word in "$@"; do
  if [[ ${word#--baseline=} -ef $folder/result.json ]]; then
    fail "the result would replace the baseline; copy that out of '$folder'"
  fi
done

status=0
"$weft" merge --json --csv "$folder/result.csv" --report "$folder/report.html" "$@" \
  -- "${shards[@]}" >"$folder/result.part" || status=$?
# A regression or a failed trial exits with 1, and has a result all the same.
if ((status <= 1)) && [[ -s $folder/result.part ]]; then
  mv "$folder/result.part" "$folder/result.json"
else
  rm "$folder/result.part"
fi
exit "$status"
