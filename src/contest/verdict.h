// What a judge says of a solution.
#pragma once

#include "base/task.h"

typedef enum {
    VERDICT_ACCEPTED,
    VERDICT_WRONG_ANSWER,
    VERDICT_WRONG_FORMAT, // a kind of wrong answer, which checkers tell apart
    VERDICT_CRASHED,
    VERDICT_OUT_OF_TIME,
    VERDICT_OUT_OF_MEMORY,
} Verdict;

// "AC", "WA", "RE", "TLE" or "MLE".
const char *verdict_name(Verdict verdict);

// Start one as `Judgement judgement = {0}`, which accepts.
typedef struct {
    Verdict verdict;
    int64_t case_number; // the case at fault, from 1; 0 where it is not known
    char reason[MESSAGE_CAPACITY];
} Judgement;

static inline bool judgement_accepts(const Judgement *judgement) {
    return judgement->verdict == VERDICT_ACCEPTED;
}

// Records a verdict against the solution, unless there is one already.
void judgement_reject(Judgement *judgement, Verdict verdict, const char *format, ...)
    PRINTF_LIKE(3);

// Notes which case a rejection is for, and starts its reason with that.
void judgement_name_case(Judgement *judgement, int64_t case_number);
