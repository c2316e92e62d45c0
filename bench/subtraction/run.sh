# Subtraction games: the bitmap kernel beside plain C, and the cost of a proved answer.
. bench/common.sh
compile bench/subtraction/sieve.c
compile bench/subtraction/textbook.c

squares=("$grundy" table subtract-a-square --format histogram --quiet)

ours() { measure ours 1 /dev/null "${squares[@]}" 0..30000000 --of outcome; }
alone() { measure alone 1 /dev/null "${squares[@]}" 0..30000000 --of outcome --threads 1; }
sieve() { measure sieve 1 /dev/null "$work/sieve" 30000000; }
race 7 ours alone sieve
same_output ours sieve
same_output alone sieve
report "subtract a square, outcomes to 3e7: seconds" "$ours_seconds"
report "  times as fast as a bit sieve" "$sieve_seconds / $ours_seconds" ">= 4"
report "  the same on one thread" "$sieve_seconds / $alone_seconds"
report "  bytes a heap" "$ours_bytes / 3e7" "<= 1"

ours() { measure ours 1 /dev/null "${squares[@]}" 0..1000000 --of grundy; }
textbook() { measure textbook 1 /dev/null "$work/textbook" 1000000; }
race 7 ours textbook
same_output ours textbook
report "subtract a square, Grundy values to 1e6: seconds" "$ours_seconds"
report "  times as fast as the textbook loop" "$textbook_seconds / $ours_seconds" ">= 3"

measure solve 100 /dev/null "$grundy" solve stone-game-7 1e12
measure version 100 /dev/null "$grundy" --version
report "solve stone-game-7 1e12: milliseconds" "$solve_seconds * 1000"
report "  times the cost of --version" "$solve_seconds / $version_seconds" "<= 5"
