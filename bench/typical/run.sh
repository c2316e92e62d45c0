# Typical contest games, each as rules and as plain C in a contestant's style: `run` with its
# compiling, and the C++ that `emit` writes. It prints the tables of docs/speed.md.
# GAMES="ends dag" picks some games, and TENFOLD=0 leaves out the larger inputs, which need 1 GB.
source bench/common.sh
here=bench/typical
games=${GAMES:-$(cd $here && ls -d -- */ | tr -d /)}

# What the compiler alone needs is no part of a game's memory.
echo 'int f(void) { return 0; }' >"$work/empty.c"
measure compiler 1 /dev/null "${CC:-cc}" -O1 -c "$work/empty.c" -o "$work/empty.o"

plain() { measure plain 1 "$work/input" "$work/plain"; }
run() { measure run 1 "$work/input" "$grundy" run --quiet "$work/rules.game"; }
emitted() { measure emitted 1 "$work/input" "$work/emitted"; }

# These put a game's rules, C program and input into $work.
usual() {
    cp "$here/$1/rules.game" "$here/$1/plain.c" "$work"
    if [ -f "$here/$1/make_input.py" ]; then
        python3 "$here/$1/make_input.py" >"$work/input"
    else
        cp "$here/$1/input.txt" "$work/input"
    fi
}
tenfold() { python3 $here/tenfold.py "$1" "$work"; }

# race_game SIZE ROUNDS GAME: adds the C program's figures and the four ratios to $work/SIZE.rows.
race_game() {
    "$1" "$3"
    compile "$work/plain.c"
    "$grundy" emit --quiet --no-measure --time-limit 3 "$work/rules.game" -o "$work/emitted.cpp" >/dev/null
    "${CXX:-c++}" -std=c++17 -O2 "$work/emitted.cpp" -o "$work/emitted"
    wc -l <"$work/emitted.cpp" >>"$work/$1.lines"
    race "$2" plain run emitted
    same_output run plain
    same_output emitted plain
    printf '| %s | %.2f | %.0f | %.2f | %.2f | %.2f | %.2f |\n' "$3" "$plain_processor" \
        "$(calculate "$plain_bytes / 1e6")" \
        "$(calculate "$run_processor / $plain_processor")" \
        "$(calculate "$run_bytes / ($plain_bytes + $compiler_bytes)")" \
        "$(calculate "$emitted_processor / $plain_processor")" \
        "$(calculate "$emitted_bytes / $plain_bytes")" | tee -a "$work/$1.rows"
}

# These take a size, and a column of ratios from 1 to 4. One that was rounded to 0 counts as 0.01.
ratios() { cut -d '|' -f $(($2 + 4)) "$work/$1.rows"; }
mean() { ratios "$@" | awk '{ sum += log($1 < 0.01 ? 0.01 : $1) } END { printf "%.2f", exp(sum / NR) }'; }
worst() { ratios "$@" | awk '$1 > most { most = $1 } END { printf "%.2f", most }'; }

summary() {
    echo "| $3 | | | $("$2" "$1" 1) | $("$2" "$1" 2) | $("$2" "$1" 3) | $("$2" "$1" 4) |"
}

# print_table SIZE ROUNDS
print_table() {
    echo '| game | C, seconds | C, MB | `run` time | `run` memory | `emit` time | `emit` memory |'
    echo '|---|---|---|---|---|---|---|'
    for game in $games; do
        race_game "$1" "$2" "$game"
    done
    summary "$1" mean "geometric mean"
    summary "$1" worst worst
}

print_table usual 3
report "run: time against C, geometric mean" "$(mean usual 1)" "<= 1"
report "  the worst" "$(worst usual 1)" "<= 10"
report "  peak memory against that of C and the compiler, the worst" "$(worst usual 2)" "<= 2"
report "emit: time against C, geometric mean" "$(mean usual 3)" "<= 0.5"
report "  the worst" "$(worst usual 3)" "<= 5"
report "  peak memory against C, the worst" "$(worst usual 4)" "<= 2"
sort -n "$work/usual.lines" | awk '{ lines[NR] = $1 }
    END { printf "emit: lines of C++, median %d and greatest %d\n", lines[int((NR + 1) / 2)], lines[NR] }'

if [ "${TENFOLD:-1}" != 0 ]; then
    echo "at about ten times the work"
    print_table tenfold 1
    growth() { echo "$(mean tenfold "$1") / $(mean usual "$1")"; }
    report "run: growth of time against that of C, geometric mean" "$(growth 1)" "<= 1"
    report "  of memory" "$(growth 2)" "<= 1"
    report "emit: growth of time against that of C, geometric mean" "$(growth 3)" "<= 1"
    report "  of memory" "$(growth 4)" "<= 1"
fi
