# What `run` costs where reading is all the work: Nim, against a scanf loop.
. bench/common.sh

rules='move n - k for k in 1..n; cases 1..1e7; read N in 1..1e7; read A[N] in 1..1e9
print "first" if xor(grundy(x) for x in A) else "second"'

# write_input NAME CASES HEAPS
write_input() {
    awk -v cases="$2" -v heaps="$3" 'BEGIN {
        srand(1)
        print cases
        while (cases--) {
            print heaps
            for (i = 1; i <= heaps; i++) printf "%d%s", 1 + rand() * 999999999, i < heaps ? " " : "\n"
        }
    }' >"$work/$1.in"
}

# race NAME WHAT
race() {
    measure loop 3 "$work/$1.in" "$work/nim"
    measure run 3 "$work/$1.in" "$grundy" run -e "$rules"
    same_output loop run
    report "$2, as a multiple of the loop's time" "$run_processor / $loop_processor"
}

compile bench/contest/nim.c
write_input long 1 2000000
race long "one case of 2,000,000 heaps"
write_input many 2000000 2
race many "2,000,000 cases of 2 heaps"
write_input few 500000 2
measure few 3 "$work/few.in" "$grundy" run -e "$rules"
report "their memory, as a multiple of that for a quarter of the cases" "$run_bytes / $few_bytes" "<= 1.5"
