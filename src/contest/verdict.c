#include "contest/verdict.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>

const char *verdict_name(Verdict verdict) {
    static const char *const names[] = {
        [VERDICT_ACCEPTED] = "AC", [VERDICT_WRONG_ANSWER] = "WA", [VERDICT_WRONG_FORMAT] = "WA",
        [VERDICT_CRASHED] = "RE",  [VERDICT_OUT_OF_TIME] = "TLE", [VERDICT_OUT_OF_MEMORY] = "MLE"};
    return names[verdict];
}

void judgement_reject(Judgement *judgement, Verdict verdict, const char *format, ...) {
    if (!judgement_accepts(judgement)) {
        return;
    }
    judgement->verdict = verdict;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(judgement->reason, sizeof judgement->reason, format, arguments);
    va_end(arguments);
}

void judgement_name_case(Judgement *judgement, int64_t case_number) {
    Judgement named = {.case_number = case_number};
    judgement_reject(&named, judgement->verdict, "case %" PRId64 ": %s", case_number,
                     judgement->reason);
    *judgement = named;
}
