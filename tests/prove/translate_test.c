// Random expressions: the translation has the interpreter's value wherever it notes no fault, and
// a bounded condition lies between its bounds.
#include "support/proving.h"

#include <string.h>

#include "base/random.h"
#include "prove/witness.h"

static const char RULES[] = "state a, b in int, c in 0..3; move a - 1, b, c\n"
                            "def twice(x) = x + x\n"
                            "def evens(x) = [2 * y for y in 0..x]";

// N is a number, S a small one, C a condition and L a sequence.
static const char *const numbers[] = {"(N + N)",
                                      "(N - N)",
                                      "(S * N)",
                                      "(N // S)",
                                      "(N % S)",
                                      "(-N)",
                                      "(~N)",
                                      "(N & N)",
                                      "(N | N)",
                                      "(N ^ N)",
                                      "(N >> S)",
                                      "(N << c)",
                                      "(S ** c)",
                                      "(N * c)",
                                      "(N // c)",
                                      "abs(N)",
                                      "(N * N % 3)",
                                      "(N >> ctz(a) & 1)",
                                      "((N >> c) % 2)",
                                      "min(N, N)",
                                      "max(N, N, S)",
                                      "(N if C else N)",
                                      "[S, N, S][N]",
                                      "[3, 1, 4, 1][N % 4]",
                                      "twice(N)",
                                      "(popcount(N) % 3)",
                                      "(ctz(N) % 2)",
                                      "(1 << ctz(N))",
                                      "(2 ** bit_length(a))",
                                      "gcd(N, 6)",
                                      "sum(L)",
                                      "len(L)",
                                      "xor(L)",
                                      "min(L)",
                                      "max(L, default=S)",
                                      "count(L, N)",
                                      "(C + C)",
                                      "count(x > N for x in L)",
                                      "sorted([N, N, S])[1]",
                                      "put([a, b, S], N, S)[c]",
                                      "(sum(digits(N, 3)) % 2)",
                                      "digits(N, 3)[-1]",
                                      "zeckendorf(N)[0]",
                                      "max(zeckendorf(a), default=S)",
                                      "(len(zeckendorf(a)) % 2)",
                                      "isqrt(5 * a * a)",
                                      "(N % (a + 1))",
                                      "(b // (a + S))",
                                      "(a % 1000003)",
                                      "(N + 10 ** 20)",
                                      "reversed([a, b, S])[1:][c]",
                                      "ord(\"abc\"[c])"};
static const char *const conditions[] = {"(N == N)",
                                         "(N != S)",
                                         "(N < N)",
                                         "(N >= S)",
                                         "(not C)",
                                         "(C and C)",
                                         "(C or C)",
                                         "(N in L)",
                                         "(N in N..N)",
                                         "(C if C else C)",
                                         "((N, N) < (N, N))",
                                         "([a, N] == [N, c])",
                                         "is_prime(N)",
                                         "any(x + N == S for x in L)",
                                         "all(x < N for x in L)",
                                         "any(a % d == 0 for d in 2..b)",
                                         "(N in primes(a))",
                                         "(N in squares(N))",
                                         "(N in powers(S, a))",
                                         "(N in powers(b, a))",
                                         "(N in fibonaccis(N))",
                                         "(N in divisors(N))",
                                         "(N in factors(a))",
                                         "(N in zeckendorf(a))",
                                         "(S in digits(a, 3))",
                                         "(popcount(N) < S)",
                                         "(ctz(a) < bit_length(b) + S)",
                                         "(N in evens(a))",
                                         "(len(digits(a, 3)) == S)",
                                         "(count(digits(a, 2), 0) > S)",
                                         "(N in range(N, N, S))",
                                         "any(2 ** k == b for k in 0..bit_length(a))"};
static const char *const sequences[] = {"[N, N]",
                                        "(0..c)",
                                        "range(c, S, -2)",
                                        "([N] + [S, N])",
                                        "[x for x in [N, N] if x > S]",
                                        "([N] if C else [S, S])"};

static void expand(Random *random, const char *pattern, int depth, Text *text) {
    static const char *const leaves[] = {"a", "b", "c", "a", "b", "S"};
    for (; *pattern; pattern++) {
        if (*pattern == 'S') {
            text_format(text, "(%d)", (int)random_between(random, -1, 4));
        } else if (*pattern == 'N' && (depth <= 0 || random_between(random, 0, 2) == 0)) {
            expand(random, leaves[random_between(random, 0, COUNT_OF(leaves) - 1)], 0, text);
        } else if (*pattern == 'N') {
            expand(random, numbers[random_between(random, 0, COUNT_OF(numbers) - 1)], depth - 1,
                   text);
        } else if (*pattern == 'C') {
            int last = depth <= 0 ? 3 : COUNT_OF(conditions) - 1;
            expand(random, conditions[random_between(random, 0, last)], depth - 1, text);
        } else if (*pattern == 'L') {
            expand(random, sequences[random_between(random, 0, COUNT_OF(sequences) - 1)], depth - 1,
                   text);
        } else {
            text_append_bytes(text, pattern, 1);
        }
    }
}

static bool is_possible(Model *model, const Fact *here, const Fact *fact) {
    return !fact_is_impossible(model->logic, fact_and(model->logic, here, fact));
}

// Returns whether there was a value to compare.
static bool compare_at(Model *model, const Formula *formula, Symbolic value, const Value *state) {
    Task *task = model->logic->task;
    Machine *machine = model->translator.machine;
    const Fact *here = model->present;
    for (int i = 0; i < 3; i++) {
        here = fact_and(model->logic,
                        symbolic_is_value(model->algebra, model->situations[0].state[i], state[i]),
                        here);
    }
    here = fix_anchors(model->algebra, here);
    bool faulty = false;
    for (int64_t i = 0; i < model->algebra->faults.count && !faulty; i++) {
        faulty = is_possible(model, here, model->algebra->faults.items[i].condition);
    }
    Value expected;
    if (faulty || task_failed(task)) {
        return false;
    }
    if (!machine_formula(machine, formula, state, 0, &expected)) {
        if (task_is_invalid(task)) {
            FAIL("%s: no fault for: %s", formula->text, task->error.message);
        }
        return false;
    }
    const Fact *wrong =
        value.kind == SYMBOLIC_NUMBER
            ? fact_not(model->logic, symbolic_is_value(model->algebra, value, expected))
        : expected.integer ? fact_not(model->logic, value.truth.may)
                           : value.truth.must;
    bool right = !is_possible(model, here, wrong) && is_possible(model, here, model->logic->yes);
    if (!right && !task_failed(task)) {
        FAIL("%s is wrong in base %d at %lld %lld %lld", formula->text, model->logic->base,
             (long long)state[0].integer, (long long)state[1].integer, (long long)state[2].integer);
    }
    return right;
}

static int compare_everywhere(Machine *machine, const Formula *formula, Reading reading,
                              Random *random) {
    Task *task = machine_task(machine);
    Claim claim = {MEASURE_GRUNDY, .formula = formula_parse(machine_game(machine), "0", false)};
    Model model;
    model_init(&model, machine, &claim, reading);
    Allowance outer = task_begin_attempt(task, 150000);
    Symbolic value;
    int compared = 0;
    bool built = model_build_comparison(&model, formula, &value);
    for (int point = 0; built && point < 8 && !task_failed(task); point++) {
        int64_t most = point < 6 ? 9 : 1200;
        Value state[] = {{random_between(random, 0, most)},
                         {random_between(random, -most / 2, most)},
                         {random_between(random, 0, 3)}};
        compared += compare_at(&model, formula, value, state);
    }
    SUCCEEDS(task, task_end_attempt(task, outer));
    model_free(&model);
    return compared;
}

static void translations_agree_with_the_interpreter(void **unused) {
    (void)unused;
    Fixture *fixture = fixture_open(RULES, NULL);
    Machine *machine = machine_copy(fixture->machine, WIDTH_EXACT);
    Random random = {3};
    int rounds = test_rounds(1500);
    int compared = 0;
    for (int round = 0; round < rounds; round++) {
        Text text = {.task = &fixture->task};
        expand(&random, round % 2 ? "C" : "N", 1 + round % 3 / 2 + round % 7 / 6, &text);
        const char *source = text_string(&text);
        const Formula *formula = formula_parse(fixture->game, source, false);
        if (!formula) {
            FAIL("%s: %s", source, fixture->task.error.message);
        }
        int base = strstr(source, "zeckendorf") || strstr(source, "isqrt") ? FIBONACCI_NUMERATION
                   : strstr(source, ", 3)")                                ? 3
                                                                           : 2;
        compared += compare_everywhere(machine, formula,
                                       (Reading){base, round % 5 == 0, 100, VIEW_INTEGERS, true, 0},
                                       &random);
        text_free(&text);
    }
    assert_true(compared > 4 * rounds);
    machine_destroy(machine);
    fixture_close(fixture);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(translations_agree_with_the_interpreter)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
