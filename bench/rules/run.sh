# Rules beside a hand-written C program for the same game, in processor time. Grundy's includes
# its compiling.
source bench/common.sh
here=bench/rules

for program in three_heaps bacterial chomp; do
    compile "$here/$program.c"
done

heaps_table() {
    measure "$1" 1 /dev/null "$grundy" table $here/three_heaps.game "$2" "$2" "$2" --format histogram
}

measure idle 3 /dev/null "$grundy" solve nim 1
heaps_c() { measure heaps_c 1 /dev/null "$work/three_heaps" 214; }
heaps() { heaps_table heaps 214; }
heaps_solve() { measure heaps_solve 1 /dev/null "$grundy" solve $here/three_heaps.game 214 214 214; }
race 5 heaps_c heaps heaps_solve
same_output heaps heaps_c
report "three heaps, table of 10^7 positions: seconds in C" "$heaps_c_processor"
report "  time against C" "$heaps_processor / $heaps_c_processor" "<= 2"
report "  solve at the far corner, time against C" "$heaps_solve_processor / $heaps_c_processor" "<= 2"

# The compiler's own peak hides a table of this size, so memory is taken from the larger one.
tenfold() { heaps_table tenfold 463; }
race 2 tenfold heaps
report "ten times the positions: bytes a position" "($tenfold_bytes - $idle_bytes) / 464 ^ 3" "<= 2"
moves() {
    awk -v n="$1" 'function least(x, y) { return x < y ? x : y }
        BEGIN { for (a = 0; a < n; a++) for (b = 0; b < n; b++)
                    sum += 3 * least(a, 30) + 2 * least(least(a, b), 10)
                print sum * n }'
}
report "  growth of time, over that of the moves" \
    "$tenfold_processor / $heaps_processor / ($(moves 464) / $(moves 215))" "<= 1"
report "  growth of memory, over that of the positions" \
    "$tenfold_bytes / $heaps_bytes / (464 / 215) ^ 3" "<= 1"

awk 'BEGIN { print 100
             for (board = 0; board < 100; board++) {
                 print 15, 15
                 for (square = 0; square < 225; square++) {
                     seed = (seed * 75 + 74) % 65537
                     printf "%s%s", seed % 100 ? "." : "#", square % 15 == 14 ? "\n" : ""
                 } } }' >"$work/boards"
boards_c() { measure boards_c 1 "$work/boards" "$work/bacterial"; }
boards() { measure boards 1 "$work/boards" "$grundy" run bacterial-tactics; }
race 7 boards_c boards
same_output boards boards_c
report "Bacterial Tactics, 100 nearly empty 15 by 15 boards: seconds in C" "$boards_c_processor"
report "  time against C" "$boards_processor / $boards_c_processor" "<= 4"

rows='[10,10,10,10,10,10,10,10,10,10]'
bar_c() { measure bar_c 1 /dev/null "$work/chomp" 10; }
bar() { measure bar 1 /dev/null "$grundy" solve chomp "$rows"; }
race 7 bar_c bar
sed -n 's/.*(Grundy value \([0-9]*\)).*/\1/p' "$work/bar.out" >"$work/answer"
mv "$work/answer" "$work/bar.out"
same_output bar bar_c
report "solve on 10 by 10 Chomp: seconds in C" "$bar_c_processor"
report "  time against C" "$bar_processor / $bar_c_processor" "<= 3"
