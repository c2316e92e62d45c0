// How much work each activity may do, in the steps of base/task.h. Steps do not depend on the
// machine or its load, so neither do the answers. The clock only ends the work.
#pragma once

enum {
    // A usual machine's pace. It only turns --time-limit and estimates of time into steps.
    STEPS_PER_SECOND = 1 << 25,
    // The passes of a simple loop in C that take as long as a step.
    PASSES_PER_STEP = 32,

    // ---- The schedule (solver/schedule.c) ----

    // Every question gets this much of its exact method before anything is estimated.
    GLANCE_STEPS = 1 << 16,
    // A search goes on for this long to show its pace: enough to be compiled.
    PACING_STEPS = 1 << 23,
    // The same where the position looks too large, since the looks may deceive.
    DOUBTFUL_PACING_STEPS = 1 << 21,
    // Exact work that is expected to end this soon is finished, and nothing is guessed.
    NEAR_END_STEPS = 1 << 26,
    // The exact work after which the early, middle and late stages fall due. Each is about what the
    // stages up to it cost, so neither activity more than doubles the time that the other needs.
    EARLY_DUE_STEPS = 1 << 24,
    MIDDLE_DUE_STEPS = 1 << 27,
    LATE_DUE_STEPS = 1 << 29,
    // A position that looks too large gets one of this many parts of those steps.
    DOUBTFUL_PARTS = 8,
    // A last case that is solved by its parts gets this much before any stage, since its looks say
    // little. Unless it looks too large, the later stages also wait four times as long.
    BOARD_DUE_STEPS = 1 << 27,
    // Work that grows with --time-limit gets one of this many parts of it, by its chance to
    // succeed.
    LIKELY_PARTS = 2,
    UNLIKELY_PARTS = 10,
    // Most proofs are found within this. A full discovery ends by its own budgets, below.
    BRIEF_DISCOVERY_STEPS = 1 << 24,
    // Exact work that surely ends within this is never replaced by a conjecture.
    FITTING_STEPS = 1 << 28,
    // A conjecture is tested for this long at the very position that it is to answer.
    CONSISTENCY_STEPS = 1 << 22,
    // How long a search that is not expected to end goes on, although a conjecture would answer;
    // and how long where the position also looks too large.
    UNLIKELY_SEARCH_STEPS = 1 << 26,
    DOUBTFUL_SEARCH_STEPS = 1 << 25,
    // The same for later positions, once the answer is a conjecture anyway. The nth that is in vain
    // gets an nth of the first figure, but enough to see the moves of a finished game.
    RETRY_STEPS = 1 << 19,
    LEAST_RETRY_STEPS = 1 << 8,
    // Once a rule over the input answers, later cases share these to be compared with it. One case
    // gets one of so many parts of what is left, and is charged a little for starting.
    COMPARING_STEPS = 1 << 24,
    COMPARING_PARTS = 64,
    STEPS_OF_COMPARING = 1 << 10,
    // The exact work for a measure that was not asked for, but is nice to have.
    EXTRA_MEASURE_STEPS = 1 << 27,
    // Computing heaps costs this much before it is worth looking for a period among them.
    UNEXAMINED_HEAP_STEPS = 1 << 13,
    // For the period that most heap games show early.
    QUICK_PERIOD_STEPS = 1 << 22,

    // ---- Solutions (emit/) ----

    // A game that repeats a position, or has endless play, mostly shows it on its smallest inputs.
    REPETITION_STEPS = 6000000,
    // All full-size inputs on which solutions are timed: enough for a few lists of a million items.
    FULL_SIZE_STEPS = 60000000,
    // One of them takes no new cases after this, and no longer to repair a draw.
    FULL_INPUT_STEPS = 3000000,
    // The rules get this long to fail on its first case. Most faults show at the opening position.
    FULL_CASE_CHECK_STEPS = 200000,

    // ---- Compiling (search/native/, solver/runner/, contest/print/) ----

    // Compiling takes as long as several million steps, but most work that gets this far goes on.
    STEPS_BEFORE_COMPILING = 1 << 19,
    // The same where the cases to come will repay it.
    STEPS_BEFORE_COMPILING_EARLY = 1 << 15,
    // An attempt with fewer steps left is not worth compiling for, until such attempts add up.
    STEPS_WORTH_COMPILING = 6 << 20,
    // The loops of `print` statements, without their queries, before they are compiled.
    STEPS_BEFORE_COMPILING_PRINTS = 1 << 22,
    // A plan for a case of `run`, which usually takes a few thousand.
    PLANNING_STEPS = 1 << 22,
    // Listing the moves of a few positions, where the bound on the work of a table is high.
    SAMPLING_STEPS = 1 << 19,
    // Rules that take longer to translate would take the C compiler far too long.
    TRANSLATION_STEPS = 1 << 20,

    // ---- Search (search/) ----

    // Depth-first search takes turns with retrograde analysis. It gets this, then twice this, and
    // so on.
    FIRST_TURN_STEPS = 1 << 14,
    // Its first turn where retrograde analysis has a head start.
    SHORT_TURN_STEPS = 1 << 6,
    // Retrograde analysis after an overflow or a lack of memory. Each time that it is in vain
    // halves it, so that a table of such positions stays quick.
    MOST_RESCUE_STEPS = 1 << 23,
    LEAST_RESCUE_STEPS = 1 << 10,
    // Grounding the rules on a board that seems hard: enough for 100 cells, and for some thousands.
    LEAST_GROUNDING_STEPS = 1 << 19,
    GROUNDING_STEPS = 1 << 24,
    // Each option after one that was too hard, since those are likely to be as hard.
    LATER_OPTION_STEPS = 1 << 15,

    // ---- The tests of `canon` (search/canon_check.c) ----

    // The smallest positions, for each goal: some 10 ms. The nth set of parameters gets an nth of
    // it, so that a run of many small cases stays quick.
    CANON_DOMAIN_STEPS = 1 << 18,
    CANON_LEAST_STEPS = 1 << 6,
    // The same for `emit`, where the parameters vary too.
    CANON_PROBLEM_STEPS = 1 << 23,
    // The search without `canon` from a position that was asked about.
    CANON_EXPLORING_STEPS = 40000,
    // Comparing one position with its canonical form.
    CANON_COMPARISON_STEPS = 8000,
    // The test one move deep, along one line of play.
    CANON_ONE_MOVE_STEPS = 1 << 18,
    // In all, for the positions where that test raises a doubt.
    CANON_DOUBT_STEPS = 1 << 26,

    // ---- What `solve` and `table` add to an answer (solver/) ----

    // The length of play needs the whole game to be searched, so it is tried only after a cheap
    // answer, and not for long.
    CHEAP_ANSWER_STEPS = 1 << 21,
    LENGTH_STEPS = 1 << 21,
    // A Grundy value where play seems to have no bound, so that there is likely none.
    UNLIKELY_GRUNDY_STEPS = 1 << 24,
    // The cycle of a draw: enough for a line of play of a million moves.
    CYCLE_STEPS = 1 << 24,
    // Trying the moves in order, before solving for the winning ones; and where nothing better is
    // left.
    SHORT_MOVE_SCAN_STEPS = 1 << 15,
    LONG_MOVE_SCAN_STEPS = 1 << 22,
    // The same for a heap with a shape whose moves can only be tried one by one.
    HEAP_MOVE_SCAN_STEPS = 4000000,
    // Solving for the winning moves of one component; and all listing, however many components
    // there are.
    MOVE_SOLVING_STEPS = 1 << 27,
    MOVE_LISTING_STEPS = 1 << 29,
    // The lengths of play after all moves.
    MOVE_LENGTHS_STEPS = 1 << 24,
    // Searching the options where play seems to have no bound, so that some never end.
    ENDLESS_OPTIONS_STEPS = 1 << 23,
    // Seeing whether the first rows of a table have Grundy values, and why the first without one
    // has none.
    GRUNDY_PROBE_STEPS = 1 << 20,
    UNSOLVED_ROW_STEPS = 1 << 24,

    // ---- Discovery (discover/, pattern/) ----

    // All tables of examples; and where the rules name a heap further on.
    ALL_TABLES_STEPS = 40000000,
    FAR_TABLES_STEPS = 200000000,
    // The first table of random positions. Each later one has three times as many.
    FIRST_SAMPLE_STEPS = 500000,
    // Guessers keep to a smaller table where the one to test on would cost more than this.
    TEST_TABLE_STEPS = 25000000,
    // All enumeration of terms, so that a game with no formula is soon given up.
    FORMULA_STEPS = 150000000,
    // Shortening one formula that fits, which should cost less than testing it does.
    SIMPLIFYING_STEPS = 8000000,
    // At each tier, making the views of the lists; their folds may take as many again.
    SHORT_VIEW_STEPS = 150000,
    QUICK_VIEW_STEPS = 600000,
    WIDE_VIEW_STEPS = 2500000,
    DEEP_VIEW_STEPS = 9000000,
    // At each tier, a search for a decision tree tries less promising branches for this long.
    SHORT_TREE_STEPS = 300000,
    QUICK_TREE_STEPS = 1500000,
    WIDE_TREE_STEPS = 6000000,
    DEEP_TREE_STEPS = 16000000,
    // Tables of what items are worth: all readings that come to nothing, extending a table that the
    // examples bear out, and seeking its closed form. The wide tier gets three times each.
    READING_STEPS = 3000000,
    WORTH_GROWTH_STEPS = 4000000,
    WORTH_FORM_STEPS = 2000000,
    // Deriving worths from the moves: on the smallest rows, where most readings fail, and on all.
    FIRST_WORTHS_STEPS = 60000,
    ALL_WORTHS_STEPS = 1500000,
    // The searches for a small algorithm share these at the quick tier, and at the wide one.
    QUICK_ALGORITHM_STEPS = 4000000,
    WIDE_ALGORITHM_STEPS = 20000000,
    // A formula for one part of a sum. It is small, since each way to split the game gets it.
    CLOSED_FORM_STEPS = 1 << 21,
    // The values of such parts: enough for the largest part that is tabulated.
    PART_STEPS = 1500000,
    // A table that costs no more is consulted before the prover.
    CHEAP_TABLE_STEPS = 1500000,
    // Solving a position at which a proof broke.
    COUNTEREXAMPLE_STEPS = 2000000,
    // A conjecture meets ever larger tables until they cost this.
    CONFIRMING_STEPS = 2000000,
    // One test of a conjecture that may be left out; and one that shows whether a constant is
    // reached.
    OPTIONAL_TEST_STEPS = 150000,
    REQUIRED_TEST_STEPS = 4000000,
    // The tests at all constants, of which a given list may have thousands.
    CONSTANT_TESTS_STEPS = 60000000,
    // The tests at random positions, and again at random inputs.
    RANDOM_TESTS_STEPS = 3000000,
    // Testing whether a problem wants an answer for each prefix of its input.
    PREFIX_TESTS_STEPS = 2000000,
    // Seeing that the rows show enough values of each number in a conjecture.
    COVERAGE_STEPS = 4000000,
    // After this a line of play is not followed further.
    LINE_OF_PLAY_STEPS = 40000,

    // ---- Proofs (prove/, solver/check/) ----

    // One proof; and one for a single value of a parameter, where that for all values fails.
    PROOF_STEPS = 36000000,
    INSTANCE_PROOF_STEPS = 3000000,
    // A proof about a list in order. Those that succeed take under half of this.
    WINDOW_PROOF_STEPS = 12000000,
    // Evaluating a constant expression for the prover.
    PROVER_CONSTANT_STEPS = 1 << 21,
    // Building the automaton of the winning moves, and reading each move from it.
    MOVE_AUTOMATON_STEPS = 60000000,
    AUTOMATON_MOVE_STEPS = 20000000,
    // `check` compares a formula with search before the prover, after it, and after discovery.
    CHECK_GLANCE_STEPS = 100000,
    CHECK_SHORT_SCAN_STEPS = 6000000,
    CHECK_LONG_SCAN_STEPS = 40000000,
    // Its search for a proved pattern to compare the formula with.
    CHECK_DISCOVERY_STEPS = 30000000,
    // Solving the counterexample that it reports.
    EXAMINING_STEPS = 4000000,

    // ---- Reading the rules (rules/, analysis/, heap/shape/) ----

    // Whether a filtered list of choices is empty may take long to tell, and is then not told.
    EMPTINESS_STEPS = 1 << 20,
    // An expression that takes longer is a computation, and no constant.
    FOLDING_STEPS = 10000,
    // Finding the order of a table: far more than real rules take, and under a second.
    ORDER_STEPS = 1 << 24,
    // Rules that take longer than this to rewrite are run as written. Real ones take a hundredth.
    DERIVING_STEPS = 1 << 22,
    // Rules whose constants take longer than this to evaluate are left to search.
    RECOGNITION_STEPS = 20000000,

    // ---- Tests of a solution (contest/, positions/) ----

    // Shared among the planned tests, with a least and a most for one case.
    ALL_TESTS_STEPS = 60000000,
    LEAST_CASE_STEPS = 400000,
    MOST_CASE_STEPS = 3000000,
    // In all, to learn which sizes are too large.
    FAILED_CASES_STEPS = 40000000,
    // The largest cases, where lists make a proof unlikely.
    LARGEST_CASE_STEPS = 10000000,
    // Enough to find and prove a pattern, which then serves every size.
    PATTERN_CASE_STEPS = 30000000,
    // The hunt for one test where a solution waits for it; and for one that is written to a file,
    // with a most for all of those.
    HASTY_HUNT_STEPS = 60000,
    CHOOSY_HUNT_STEPS = 8000000,
    ALL_HUNTS_STEPS = 100000000,
    // What starting a solution counts for, when work is shared among the kinds of test.
    STEPS_PER_TEST = 30000,
    // Bookkeeping that nothing else charges, for a bred case and for a mutant's try at it.
    STEPS_PER_BRED_CASE = 200,
    STEPS_PER_MUTANT = 20,
    // The length of play in one case, and all cases in which it proves out of reach.
    PLAY_LENGTH_STEPS = 100000,
    FAILED_LENGTHS_STEPS = 2000000,
    // Making all mutants; one's answer to a small case; and their answers to the planned tests.
    MUTATING_STEPS = 10000000,
    MUTANT_CASE_STEPS = 30000,
    FIRST_MUTANT_STEPS = 10000000,
    // All shrinking of a failing test. A run that times out is charged its whole limit.
    SHRINKING_STEPS = 20 * STEPS_PER_SECOND,
    // Solving one smaller test, and making it valid again, when it may have a million items.
    CANDIDATE_STEPS = 20000000,
    REFITTING_STEPS = 20000000,
    // Saying why the right answer is right.
    EXPLAINING_STEPS = 50000000,
    // Checking an answer file. One that cannot be solved within this is trusted.
    ANSWER_CHECK_STEPS = 20000000,
};
