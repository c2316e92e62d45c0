# Games that split: ours beside the textbook loop, the plain sparse method and, where OGSOLVE names
# its binary, ogsolve (github.com/beling/impartial-games). BENCH_LONG=1 makes the survey larger.
. bench/common.sh
compile bench/octal/sparse.c

# table NAME CODE LAST [FLAG...]
table() {
    measure "$1" 1 /dev/null "$grundy" table "$2" "0..$3" --of grundy --format histogram --quiet "${@:4}"
}

# time_ogsolve CODE LAST METHOD...: sets ogsolve_seconds to the time of the fastest method.
time_ogsolve() {
    ogsolve_seconds=1e9
    for method in "${@:3}"; do
        measure peer 1 /dev/null "$OGSOLVE" "$1" -n "$2" -m "$method"
        ogsolve_seconds=$(calculate "$peer_seconds < $ogsolve_seconds ? $peer_seconds : $ogsolve_seconds")
    done
}

table ours 0.6 50000
table plain 0.6 50000 --engine plain
same_output ours plain
report "0.6 to 5e4: times as fast as the textbook loop" "$plain_seconds / $ours_seconds"

# The period of 0.16 is proved near heap 510,000, so its larger table shows more than the kernel.
sparse_product=1
ogsolve_product=1
for run in 0.6:1000000 0.16:1000000 0.161:2000000 0.172:1000000 0.376:1000000; do
    code=${run%:*}
    last=${run#*:}
    table ours "$code" "$last"
    table alone "$code" "$last" --threads 1
    measure sparse 1 /dev/null "$work/sparse" "$code" "$last"
    same_output ours alone
    same_output ours sparse
    report "$code to $last: seconds" "$ours_seconds"
    report "  times as fast as one thread" "$alone_seconds / $ours_seconds"
    report "  times as fast as the plain sparse method" "$sparse_seconds / $ours_seconds"
    sparse_product=$(calculate "$sparse_product * $sparse_seconds / $ours_seconds")
    if [ -n "${OGSOLVE:-}" ]; then
        time_ogsolve "$code" "$last" rc rc2
        report "  times as fast as ogsolve" "$ogsolve_seconds / $ours_seconds"
        ogsolve_product=$(calculate "$ogsolve_product * $ogsolve_seconds / $ours_seconds")
    fi
done
report "geometric mean against the plain sparse method" "$sparse_product ^ 0.2" ">= 4"

if [ -n "${OGSOLVE:-}" ]; then
    report "geometric mean against ogsolve" "$ogsolve_product ^ 0.2" ">= 8"
    # These need the parity of the heap, which only rc2 uses, or have no sparse space. The table of
    # 0.127 ends before its period is proved.
    for run in 0.127:90000 0.106:4000000 0.007:100000; do
        table ours "${run%:*}" "${run#*:}"
        time_ogsolve "${run%:*}" "${run#*:}" rc2
        report "${run%:*} to ${run#*:}: times as fast as ogsolve" "$ogsolve_seconds / $ours_seconds" "> 1"
    done
fi

table ours 0.6 10000000
report "0.6 to 1e7: millions of values a second (Grossman's record is 5)" "10 / $ours_seconds"
report "  bytes a heap" "$ours_bytes / 1e7" "<= 4"
table alone 0.6 10000000 --threads 1
same_output ours alone
report "  times as fast as one thread" "$alone_seconds / $ours_seconds" "> 1"
table ours 0.161 100000000
report "0.161 to 1e8: millions of values a second" "100 / $ours_seconds"
report "  bytes a heap" "$ours_bytes / 1e8" "<= 4"

largest=$([ -n "${BENCH_LONG:-}" ] && echo 22 || echo 18)
measure survey 1 /dev/null sh -c '"$0" survey "$1" --of outcome --quiet | awk -f bench/octal/records.awk' \
    "$grundy" "subsets:1..$largest"
report "survey subsets:1..$largest, $(cat "$work/survey.out"): seconds" "$survey_seconds"
