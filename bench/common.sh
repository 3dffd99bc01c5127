# shellcheck shell=bash
# Shared by the benchmarks, whose one optional argument is the path of a BookSim binary.

root=$(dirname "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")")
weft=$root/build/bin/weft
booksim=${1:-}
if (($# > 1)) || [[ -n $booksim && ! (-f $booksim && -x $booksim) ]]; then
  echo "usage: $0 [BOOKSIM_BINARY]" >&2
  exit 2
fi

"$root/scripts/setup" bench
"$root/scripts/run" --version >&2

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# row NAME NUMBER
row() {
  # `set -e` misses a command that fails inside an argument, and printf would show its nothing as 0.
  [[ -n $2 ]] || {
    echo "no measurement for: $1" >&2
    exit 1
  }
  LC_ALL=C printf '%-50s %.5g\n' "$@"
}

# point JQ_EXPRESSION SWEEP_ARGUMENT...
point() { "$weft" sweep "${@:2}" --json | jq ".points[0] | $1"; }

overload=(--loads 1 --warmup 20000 --cycles 60000)

# saturation SWEEP_ARGUMENT...
saturation() { point .accepted "${overload[@]}" "$@"; }

# synthesized DESIGN FIELD
synthesized() {
  cmake --build "$root/build" --target "synth-$1" >&2
  jq ".$2" "$root/build/synth/$1/row.json"
}

median() { jq --slurp 'sort | .[length / 2 | floor]' "$1"; }

# booksim_speed SETTINGS: its simulated cycles per CPU second
booksim_speed() {
  xargs printf '%s;\n' <<<"$1 injection_rate_uses_flits=1 seed=1" >"$scratch/config"
  # It exits with 255 when it succeeds.
  /usr/bin/time --quiet --format '%U + %S' --output "$scratch/seconds" \
    "$booksim" "$scratch/config" >"$scratch/booksim.txt" || true
  local cycles
  cycles=$(grep -oP 'Time taken is \K[0-9]+' "$scratch/booksim.txt") || {
    echo "$booksim did not finish a run" >&2
    exit 1
  }
  jq -n "$cycles / ($(<"$scratch/seconds"))"
}

# compare_speed NAME BOOKSIM_SETTINGS SWEEP_ARGUMENT...
# The two run alternately, five times each, so that other work on the machine disturbs both alike.
compare_speed() {
  for _ in 1 2 3 4 5; do
    point '.cycles / .cpu_seconds' "${@:3}" --threads 1 >>"$scratch/ours"
    [[ -z $booksim ]] || booksim_speed "$2" >>"$scratch/theirs"
  done
  row "Cycles per CPU second, one thread" "$(median "$scratch/ours")"
  [[ -n $booksim ]] || return 0
  row "  BookSim's $1" "$(median "$scratch/theirs")"
  row "  ratio" "$(jq -n "$(median "$scratch/ours") / $(median "$scratch/theirs")")"
}
