# The program's own costs: starting up, and writing a long table.
. bench/common.sh

measure version 200 /dev/null "$grundy" --version
measure solve 200 /dev/null "$grundy" solve stone-game-7 1e12
report "solve stone-game-7 1e12, as a multiple of --version" "$solve_seconds / $version_seconds" "<= 5"

compile bench/program/print_rows.c
rows=10000000
measure loop 3 /dev/null "$work/print_rows" $rows
measure table 3 /dev/null "$grundy" table sub:1,3,4 $rows --of grundy --format bfile
same_output loop table
report "a b-file of 10^7 rows, as a multiple of a printf loop's time" "$table_processor / $loop_processor"
measure short 3 /dev/null "$grundy" table sub:1,3,4 $((rows / 10)) --of grundy --format bfile
report "its memory, as a multiple of that for a tenth of the rows" "$table_bytes / $short_bytes" "<= 1.5"
