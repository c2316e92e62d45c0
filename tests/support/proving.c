#include "support/proving.h"

#include <string.h>

Attempt *attempt_proof(const char *rules, const char *settings, const char *what,
                       const char *formula, int64_t effort) {
    Attempt *attempt = calloc(1, sizeof *attempt);
    REQUIRE(attempt);
    Fixture *fixture = attempt->fixture = fixture_open(rules, settings);
    Task *task = attempt->arena.task = attempt->certificate.task = &fixture->task;
    Claim *claim = &attempt->claim;
    claim->measure = strcmp(what, "loses") == 0    ? MEASURE_OUTCOME
                     : strcmp(what, "grundy") == 0 ? MEASURE_GRUNDY
                                                   : MEASURE_VALUE;
    size_t length = strcspn(formula, ";");
    const char *first = arena_copy(&attempt->arena, formula, length);
    SUCCEEDS(task, first && (claim->formula = formula_parse(fixture->game, first,
                                                            claim->measure == MEASURE_OUTCOME)));
    SUCCEEDS(task, !formula[length] ||
                       (claim->draws = formula_parse(fixture->game, formula + length + 2, true)));
    SUCCEEDS(task,
             prove_claim(fixture->machine, claim, &(ProofOptions){&attempt->certificate, effort},
                         &attempt->arena, &attempt->proof));
    return attempt;
}

void attempt_close(Attempt *attempt) {
    arena_free(&attempt->arena);
    text_free(&attempt->certificate);
    fixture_close(attempt->fixture);
    free(attempt);
}

int test_rounds(int usual) {
    const char *scale = getenv("GRUNDY_TEST_SCALE");
    return usual * (scale ? (int)strtol(scale, NULL, 10) : 1);
}
