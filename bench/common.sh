# Shared by every bench/NAME/run.sh, which bench/run starts from the project's root.
set -euo pipefail

grundy=${GRUNDY_PROGRAM:-build/grundy}
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# compile SOURCE: builds it with -O2 as $work/NAME.
compile() {
    "${CC:-cc}" -std=c11 -D_GNU_SOURCE -O2 "$1" -o "$work/$(basename "$1" .c)" -lm
}

# measure NAME RUNS INPUT COMMAND...: sets NAME_seconds (the least wall time), NAME_processor and
# NAME_bytes, and leaves the output in $work/NAME.out.
measure() {
    local figures
    figures=$("$work/measure" "$2" "$3" "$work/$1.out" "${@:4}")
    read -r "$1_seconds" "$1_processor" "$1_bytes" <<<"$figures"
}

# race ROUNDS FUNCTION...: calls functions that each `measure` under their own name. They take turns,
# so that a slow spell of the machine meets them all, and each keeps its least times.
race() {
    local round name figure
    local -A least
    for ((round = 0; round < $1; round++)); do
        for name in "${@:2}"; do
            "$name"
            for figure in "${name}_seconds" "${name}_processor"; do
                : "${least[$figure]:=${!figure}}"
                least[$figure]=$(calculate "${least[$figure]} < ${!figure} ? ${least[$figure]} : ${!figure}")
                printf -v "$figure" %s "${least[$figure]}"
            done
        done
    done
}

# same_output NAME NAME: a race counts only if both sides give the same answer.
same_output() {
    cmp -s "$work/$1.out" "$work/$2.out" || { echo "$1 and $2 disagree" >&2; exit 1; }
}

# calculate EXPRESSION
calculate() {
    awk "BEGIN { printf \"%.4g\", $1 }"
}

# report WHAT EXPRESSION [COMPARISON]: prints a figure, and whether it meets a target such as ">= 4".
report() {
    local verdict=""
    if [ $# -gt 2 ]; then
        verdict="target $3: $(awk "BEGIN { print (($2) $3) ? \"met\" : \"MISSED\" }")"
    fi
    printf '  %-72s %9s  %s\n' "$1" "$(calculate "$2")" "$verdict"
}

compile bench/measure.c
