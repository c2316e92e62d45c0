# Long tables in `run`, on all processors beside one.
. bench/common.sh

all() { measure all 1 "$work/input" "$grundy" run "$game" --quiet; }
alone() { measure alone 1 "$work/input" "$grundy" run "$game" --quiet --threads 1; }

for case in squares:5000 three:250; do
    game=bench/threads/${case%:*}.game
    echo "${case#*:}" >"$work/input"
    race 3 all alone
    same_output all alone
    report "${case%:*} at ${case#*:}: seconds" "$all_seconds"
    report "  times as fast as one thread" "$alone_seconds / $all_seconds" ">= 1.5"
    report "  processor time, as a multiple of one thread's" "$all_processor / $alone_processor" "<= 1.1"
done
