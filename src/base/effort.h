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
    // The exact work for a measure that was not asked for, but is nice to have.
    EXTRA_MEASURE_STEPS = 1 << 27,
    // Computing heaps costs this much before it is worth looking for a period among them.
    UNEXAMINED_HEAP_STEPS = 1 << 13,
    // For the period that most heap games show early.
    QUICK_PERIOD_STEPS = 1 << 22,

    // ---- Solutions (emit/) ----

    // A game that repeats a position mostly does so on its smallest inputs.
    REPETITION_STEPS = 6000000,

    // ---- Compiling (search/native/, contest/print/) ----

    // Compiling takes as long as several million steps, but most work that gets this far goes on.
    STEPS_BEFORE_COMPILING = 1 << 19,
    // Of those, the part that one program must account for to be compiled.
    STEPS_OF_ONE_PROGRAM = 1 << 15,
    // An attempt with fewer steps left is not worth compiling for, until such attempts add up.
    STEPS_WORTH_COMPILING = 6 << 20,
    // The loops of `print` statements, without their queries, before they are compiled.
    STEPS_BEFORE_COMPILING_PRINTS = 1 << 22,
    // Rules that take longer to translate would take the C compiler far too long.
    TRANSLATION_STEPS = 1 << 20,
};
