#include "rules/claim.h"

#include "rules/big_integer.h"

const char *measure_name(Measure measure) {
    static const char *const names[] = {"outcome", "grundy", "value"};
    return names[measure];
}

static bool take_result(Machine *machine, const mpz_t number, Value *result) {
    if (machine_width(machine) == WIDTH_EXACT) {
        return integer_from_gmp(machine_scratch(machine), number, result);
    }
    result->integer = mpz_get_si(number);
    return mpz_fits_slong_p(number) ||
           task_fail(machine_task(machine), FAILURE_OVERFLOW, NOWHERE, "a value passes 64 bits");
}

static bool evaluate_period(Machine *machine, const Period *period, Value heap, Value *result) {
    Width width = machine_width(machine);
    if (!integer_is_big(width, heap) && period_value(period, heap.integer, &result->integer) &&
        !integer_is_big(width, *result)) {
        return true;
    }
    IntegerView view;
    mpz_t number;
    mpz_init(number);
    period_exact_value(period, integer_view(&view, width, heap), number);
    bool done = take_result(machine, number, result);
    mpz_clear(number);
    return done;
}

// Adds one number's digits, times `weight`, to `length` symbols with the most significant first.
static bool add_digits(Task *task, int base, mpz_srcptr number, int32_t weight, int32_t *symbols,
                       int64_t length) {
    mpz_t rest;
    mpz_t term;
    mpz_t below;
    mpz_init_set(rest, number);
    mpz_inits(term, below, NULL);
    if (base == FIBONACCI_NUMERATION) {
        mpz_fib2_ui(term, below, length + 1);
    }
    bool done = true;
    for (int64_t i = 0; done && mpz_sgn(rest) > 0; i++) {
        if (base != FIBONACCI_NUMERATION) {
            symbols[length - 1 - i] += weight * (int32_t)mpz_fdiv_q_ui(rest, rest, base);
        } else if (mpz_cmp(term, rest) <= 0) {
            symbols[i] += weight;
            mpz_sub(rest, rest, term);
        }
        mpz_sub(term, term, below);
        mpz_swap(term, below);
        done = task_charge(task, 1 + (int64_t)mpz_size(rest) / 8);
    }
    mpz_clears(rest, term, below, NULL);
    return done;
}

static bool evaluate_automaton(Machine *machine, const DigitAutomaton *automaton,
                               const Value *state, int turn, Value *result) {
    Task *task = machine_task(machine);
    IntegerView views[MOST_STATE_VARIABLES + 1];
    mpz_srcptr tracks[MOST_STATE_VARIABLES + 1];
    int count = automaton->track_count;
    int64_t length = 0;
    for (int i = 0; i < count; i++) {
        Value number = i < machine_game(machine)->state_count ? state[i] : integer_value(turn);
        if (number.integer < 0) {
            return task_unable(task, "a digit automaton cannot read a negative number");
        }
        tracks[i] = integer_view(&views[i], machine_width(machine), number);
        // Enough in any base, and for Fibonacci numbers, which grow by over two thirds of a bit.
        length = larger(length, 3 * (int64_t)mpz_sizeinbase(tracks[i], 2) / 2 + 1);
    }
    int32_t *symbols = memory_allocate(task, length, sizeof *symbols);
    bool done = symbols != NULL;
    int radix = automaton->base == FIBONACCI_NUMERATION ? 2 : automaton->base;
    for (int32_t i = 0, weight = 1; done && i < count; i++, weight *= radix) {
        done = add_digits(task, automaton->base, tracks[i], weight, symbols, length);
    }
    int64_t reached = 0;
    for (int64_t i = 0; done && i < length; i++) {
        reached = automaton->next[reached * automaton->symbol_count + symbols[i]];
    }
    memory_free(symbols);
    return done && value_convert(machine_scratch(machine), WIDTH_64, machine_width(machine),
                                 &type_integer, integer_value(automaton->output[reached]), result);
}

bool claim_evaluate(Machine *machine, const Claim *claim, const Value *state, int turn,
                    Value *result) {
    if (claim->period) {
        return evaluate_period(machine, claim->period, state[0], result);
    }
    if (!claim->formula) {
        return evaluate_automaton(machine, claim->automaton, state, turn, result);
    }
    if (!machine_formula(machine, claim->formula, state, turn, result)) {
        return false;
    }
    if (claim->measure != MEASURE_OUTCOME) {
        return true;
    }
    bool loses = result->integer != 0;
    Value draws = {0};
    if (!loses && claim->draws && !machine_formula(machine, claim->draws, state, turn, &draws)) {
        return false;
    }
    result->integer = loses ? OUTCOME_LOSS : draws.integer ? OUTCOME_DRAW : OUTCOME_WIN;
    return true;
}
