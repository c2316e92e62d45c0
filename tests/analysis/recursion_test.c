// Recursive helpers get ranges that hold their values, and compiled code agrees with plain search.
#include "analysis/recursion.h"

#include "rules/settings.h"
#include "support/agreement.h"
#include "support/testing.h"

typedef struct {
    const char *definition;
    const char *call;
    bool is_bounded;
    bool is_quick;
} Sample;

static const Sample samples[] = {
    {"f(n) = 0 if n == 0 else n % 10 + f(n // 10)", "f(abs(N))", true, true},
    {"f(n) = 1 if n == 0 or n == -1 else 1 + f(n >> 1)", "f(N)", true, true},
    {"f(n) = -3 if n == 0 or n == -1 else 2 * f(n // 2)", "f(N)", true, true},
    {"f(n) = n if n < 10 else max(n % 10, f(n // 10))", "f(N)", true, true},
    {"f(n) = 1 if n < 1 else f(n // 2) + f(n // 3)", "f(N)", true, false},
    {"f(a, b) = a if b == 0 else f(b, a % b)", "f(360, N)", true, true},
    {"f(a, b) = b if a == 0 else f(b % a, a)", "f(N, 84)", true, true},
    {"f(n) = 1 if n < 1 else (f(n - 1) * 3 + n) % 1009", "f(N)", true, false},
    {"f(n) = 0 if n < 1 else 1 + f(n - 1)", "f(N)", false, false},
    {"f(n, t) = t if n < 1 else f(n // 2, 2 * t - 3)", "f(N, 1)", false, false},
    {"f(n) = 5 if n > 300 else f(n // 1 + 7) - 1", "f(N)", false, false},
    {"f(n) = 1 if n < 1 else fold(t + f(n // 4) for i in 1..3, t=0)", "f(N)", false, false},
    {"f(n) = sum(digits(n))", "f(abs(N))", true, true},
};

static void check_values(const Sample *sample, Machine *machine, const Node *call) {
    Task *task = machine_task(machine);
    Analyser analyser;
    analyser_open_machine(&analyser, machine);
    Interval range = bounds_of(&analyser, call);
    analyser_close(&analyser);
    assert_int_equal(interval_magnitude(range) < FITS_64_BITS, sample->is_bounded);
    for (int n = -255; n <= 255; n++) {
        char text[16];
        snprintf(text, sizeof text, "%d", n);
        Value value = {0};
        SUCCEEDS(task, settings_apply(machine, &(Setting){"N", text}, 1) &&
                           machine_evaluate(machine, call, NULL, 0, &value));
        if (!interval_covers(range, interval_point(value.integer))) {
            FAIL("%s is outside its interval at %d", sample->definition, n);
        }
    }
}

static void values_lie_in_their_intervals(void **state) {
    (void)state;
    for (int i = 0; i < COUNT_OF(samples); i++) {
        char rules[256];
        snprintf(rules, sizeof rules, "def %s\nmove n - 1\nread N in -255..255\nprint 0, %s\n",
                 samples[i].definition, samples[i].call);
        Fixture *fixture = fixture_open(rules, NULL);
        const Node *call = fixture->game->prints[0].items->children[1];
        assert_int_equal(helper_is_quick(call->helper), samples[i].is_quick);
        check_values(&samples[i], fixture->machine, call);
        fixture_close(fixture);
    }
}

// The arguments lie on both sides of the end of the array that remembers small ones.
static void quick_helpers_agree_with_plain_search(void **state) {
    (void)state;
    static const char rules[] = "def total(n) = 0 if n == 0 else n % 10 + total(n // 10)\n"
                                "def common(a, b) = a if b == 0 else common(b, a % b)\n"
                                "def top(n) = max(digits(n))\n"
                                "move n - k if n > 0 for k in [total(n), common(n, 60), top(n)]\n"
                                "read N in 1..3e6\n"
                                "print [grundy(n) for n in 0..N]\n";
    Scratch *scratch = scratch_open();
    assert_true(check_generated_code(scratch, rules, "2000\n", "typedef long long Int"));
    scratch_close(scratch);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(values_lie_in_their_intervals),
        cmocka_unit_test(quick_helpers_agree_with_plain_search),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
