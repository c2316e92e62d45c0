// Builds a solution and runs it on full-size input, to see whether it meets a judge's limits.
#pragma once

#include "contest/generate/full_size.h"
#include "plan/plan.h"

enum { JUDGE_SECONDS = 2, JUDGE_MEBIBYTES = 256 };

typedef struct {
    bool is_measured;    // otherwise only `fault` means anything
    Verdict verdict;     // accepted here means only that it ended well, and in time
    double seconds;      // of processor time, on the slowest input
    int64_t cases;       // in that input
    bool may_be_excused; // it crashed, on an input that `run` did not get through either
    // NULL, or the error that the rules themselves give on an input. It lasts as the benchmark
    // does.
    const char *fault;
} Measurement;

static inline bool measurement_fits(const Measurement *measurement) {
    return measurement->is_measured && measurement->verdict == VERDICT_ACCEPTED;
}

// Start one with its first two fields, and end it with benchmark_close. It must stay where it is.
typedef struct {
    Task *task;
    bool is_skipped;
    const Machine *model; // of the inputs, as for full_size_open; needed only until `has_inputs`
    bool has_inputs;
    FullSize inputs;
    KeySet sources; // the programs that were run, numbered as `measurements`
    VECTOR(Measurement) measurements;
    double seconds_spent; // on the clock
} Benchmark;

// Measures the solution that a plan gives, once for each program. Nothing is measured where there
// is no compiler or no Python, no full-size input was found, or the benchmark's part of the time is
// up.
bool benchmark_measure(Benchmark *benchmark, const Plan *plan, Machine *machine,
                       Measurement *measurement);

// The same for the solution that was chosen, which may take all the time that is left.
bool benchmark_measure_last(Benchmark *benchmark, const Plan *plan, Machine *machine,
                            Measurement *measurement);

// Whether the solution is measured to fit, or else estimated to. A failure stays in the task.
bool benchmark_fits(Benchmark *benchmark, const Plan *plan, Machine *machine);

void benchmark_close(Benchmark *benchmark);

// Appends why the solution does not fit, or may not. Appends nothing where it does.
void describe_misfit(const Plan *plan, const Measurement *measurement, Text *text);
