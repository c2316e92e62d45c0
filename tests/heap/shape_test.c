// Recognition: every natural spelling has a shape, and a shape always has exactly the rules' moves.
#include <ctype.h>
#include <string.h>

#include "base/numbers.h"
#include "support/heap_oracle.h"

enum { HEAPS = 36 };

static const char *const spellings[] = {
    "move n - 3",
    "move n - 1; move n - 3; move n - 4",
    "move n - k for k in [1, 3, 4]",
    "move n - k for k in (2, 5) if k <= n",
    "move n - k for k in [1, 4, 5, 9] if n >= k",
    "move n - k for k in 1..min(n, 12)",
    "move n - k for k in range(2, min(n, 7) + 1)",
    "move x for x in range(n)",
    "move x for x in max(0, n - 4)..n - 2",
    "move x for x in 0..n if n - x in [2, 3, 7]",
    "move x for x in range(n) if is_prime(n - x)",
    "move x for x in range(n - 1, -1, -1)",
    "move m for k in 1..3 let m = n - k if m >= 0",
    "move n + d for d in [-1, -4]",
    "move x for x in [n - 1, n - 5]",
    "move n - a - b for a in 1..3 for b in 0..2",
    "move n - a * b for a, b in [(1, 2), (2, 3)]",
    "move n - 2 * k for k in 1..3",
    "move n - 2 * k for k in 1..n // 2",
    "move n - 2 * k + 1 for k in 1..n",
    "move n - k for k in 1..n if k not in [2, 8]",
    "move n - k for k in 1..n if k != 3 and k != 5",
    "move n - k for k in 1..n if k < 3 or k > 6",
    "move n - k for k in 1..n if k % 2 == 1",
    "move n - k for k in 1..min(n, 9) if k % 3 != 0",
    "move n - k for k in range(1, n + 1, 3)",
    "move n - k for k in powers(4, n)",
    "move n - k for k in powers(2, n) if k > 1; move n - 3",
    "move n - 3 ** i for i in range(5)",
    "move n - k for k in squares(n)",
    "move n - k for k in squares(20)",
    "move n - k for k in 1..n if k in squares(n)",
    "move n - k for k in 1..n if k not in squares(n)",
    "move n - k for k in squares(n) if k % 5 != 0",
    "move n - k * k for k in 1..isqrt(n)",
    "move n - k ** 2 for k in 1..n if k * k <= n",
    "move n - k ** 3 for k in range(1, n + 1)",
    "move n - k * (k + 1) // 2 for k in 1..n",
    "move n - k for k in [i * i for i in 1..n]",
    "move n - k for k in [1] + primes(n)",
    "move n - p for p in primes(min(n, 11))",
    "move n - k for k in fibonaccis(n)",
    "move n - 1; move n - q for p in primes(n) for q in powers(p, n) if q > 1",
    "move n - p * q for p in primes(n) for q in primes(n)",
    "move n - k for k in 1..n if str(k) == reversed(str(k))",
    "move n - k for k in 1..n if popcount(k) == 2",
    "def S = [2, 3, 7]; move n - k for k in S",
    "def ok(k) = k % 4 != 0; move n - k for k in 1..n if ok(k)",
    "def left(a, b) = a - b; move left(n, k) for k in 2..3",
    "def amounts(m) = squares(m); move n - k for k in amounts(n)",
    "param m in int default 4; move n - k for k in ([1, m] if m > 2 else 1..2)",
    "move n - k for k in [1, 3, 4]; misere",
    "move n - k for k in 2..n; misere",
    "move n - k for k in squares(n); misere",
    "move 0 if n == 1; move n - 2 if n > 2",
    "move 0 if n in 1..2; move n - 3 if n > 3; misere",
    "move n - k for k in 1..3; move 0 if n == 12",
    "move max(n - 3, 0) if n > 0",
    "split [k, n - 2 - k] for k in 0..n - 2",
    "split [i, n - k - i] for k in 1..2 for i in 0..n - k",
    "split [i, n - k - i] for k in [1, 3] if n >= k for i in range((n - k) // 2 + 1)",
    "split [i, n - j] for i in 0..n for j in i + 1..i + 2 if j <= n",
    "split [a, b] for a in 0..n for b in 0..n if n - a - b in [1, 2]",
    "split [max(i - 1, 0), max(n - i - 2, 0)] for i in range(n)",
    "split [i - 1, n - i] for i in 1..n",
    "split [x for x in [i, n - 2 - i] if x > 0] for i in 0..n - 2",
    "split [i, n - k - i] for k in 1..5 if k % 2 == 1 for i in 0..n",
    "split [] if n == 1; split [n - 2] if n > 2; split [i, n - 2 - i] for i in 1..(n - 2) // 2",
    "move n - 1 if n > 1; split [i, n - 1 - i] for i in 1..n - 2",
    "split [i, n - i] for i in 1..n // 2; move n - 1",
    "split [i, j, n - 3 - i - j] for i in 1..(n - 3) // 3 for j in i..(n - 3 - i) // 2",
    "split [i, j, n - 1 - i - j] for i in 0..n for j in 0..n",
    "split [k, n - k] for k in 1..n if k < n - k",
    "split [k, n - k] for k in 1..n - 1 if 2 * k != n",
    "split [k, n - k] for k in range(1, (n + 1) // 2) if n > 2",
    "move n - k for k in 1..n; split [i, n - i] for i in 1..n - 1",
};

static const char *const shapeless[] = {
    "move n - 1 ways 1 // (n - 999)",
    "move n - 1 ways 999 - n",
    "move n - 1; move n - 2 if 1 // (n - 999) > 5 if 0",
    "move n - k for k in 1..n; move n - k for k in 1..n if 1 // (k - 99999) > 5",
    "move n - k for k in 1..n // 2",
    "move n - k for k in 0..3",
    "move n - 1; move n // 2 if n > 0",
    "move n - 1; move n + 1 if n >= 1000",
    "move n - k for k in 1..2; move n - 3 if n == 1000003",
    "move n - k for k in 1..3 if n != 10 ** 12",
    "move n - k for k in 1..n if n % k == 0",
    "move n - k for k in squares(n - 1) if n < 10 ** 9",
    "move p for p in primes(n - 1)",
    "move n - q for p in primes(n) for q in powers(p, n)",
    "move n - k for k in [1, 3, 4]; win if n == 100",
    "move n - k for k in ([1, 3] if turn == 0 else [2, 3])",
    "move n - 1 again; move n - 2",
    "move n - k score k for k in 1..3",
    "state n in 1..; move n - k for k in 1..3",
    "state n in 0..1000001; move n - k for k in 1..3",
    "split [i, n - 2 - i] for i in 0..min(n - 2, 10 ** 6)",
    "split [i, n - 1 - i] for i in 2..n - 3",
    "split [i, n - 1 - i] for i in 0..n - 1; misere",
    "split [i, n + 1 - i] for i in 2..n - 1",
    "param k; move n - j for j in 1..k",
};

typedef struct {
    Task *task;
    Integers moves;
} Found;

static Flow note_move(void *data, const Value *parts, int64_t count) {
    Found *found = data;
    return flow_if(VECTOR_PUSH(found->task, &found->moves, encode_parts(parts, count)));
}

// Collects the moves to every value, which are all the moves.
static bool has_the_same_moves(Fixture *fixture, Heap *heap, const Integers *values, int64_t n) {
    Integers wanted = {0};
    Found found = {.task = &fixture->task};
    REQUIRE(oracle_moves(fixture, n, &wanted));
    int64_t largest = 0;
    for (int64_t i = 0; i < wanted.count; i++) {
        largest = larger(largest, oracle_move_value(values, wanted.items[i]));
    }
    mpz_t size;
    mpz_t target;
    mpz_init_set_si(size, n);
    mpz_init(target);
    bool same = true;
    for (int64_t value = 0; value <= largest + !fixture->game->misere; value++) {
        int64_t first = found.moves.count;
        mpz_set_si(target, value);
        same &= heap_moves_to(heap, NULL, size, target, note_move, &found) == FLOW_CONTINUE;
        for (int64_t i = first; i < found.moves.count; i++) {
            same &= oracle_move_value(values, found.moves.items[i]) == value;
        }
    }
    sort_integers(found.moves.items, found.moves.count);
    same &= found.moves.count == wanted.count;
    for (int64_t i = 0; same && i < wanted.count; i++) {
        same = found.moves.items[i] == wanted.items[i];
    }
    mpz_clears(size, target, NULL);
    VECTOR_FREE(&wanted);
    VECTOR_FREE(&found.moves);
    return same;
}

// Returns whether the rules have a shape, and fails if that shape is wrong.
static bool check_rules(const char *rules) {
    Fixture *fixture = fixture_open(rules, NULL);
    Heap *heap =
        open_heap(fixture, fixture->game->misere ? MEASURE_OUTCOME : MEASURE_GRUNDY, false);
    Integers values = {0};
    if (heap && oracle_values(fixture, HEAPS, &values) != heap_extend(heap, HEAPS)) {
        FAIL("only one side fails (%s) for: %s", fixture->task.error.message, rules);
    }
    for (int64_t n = 0; values.count == HEAPS && n < HEAPS; n++) {
        if (heap_value(heap, n) != values.items[n] ||
            !has_the_same_moves(fixture, heap, &values, n)) {
            FAIL("heap %d differs for: %s", (int)n, rules);
        }
    }
    bool recognised = heap != NULL;
    VECTOR_FREE(&values);
    heap_close(heap);
    fixture_close(fixture);
    return recognised;
}

static void recognises_every_spelling(void **state) {
    (void)state;
    for (int i = 0; i < COUNT_OF(spellings); i++) {
        if (!check_rules(spellings[i])) {
            FAIL("no shape for: %s", spellings[i]);
        }
    }
}

static void declines_what_has_no_shape(void **state) {
    (void)state;
    for (int i = 0; i < COUNT_OF(shapeless); i++) {
        if (check_rules(shapeless[i])) {
            FAIL("a shape for: %s", shapeless[i]);
        }
    }
}

static const char *pick(Random *random, const char *const *words, int count) {
    return words[random_between(random, 0, count - 1)];
}

#define PICK(random, ...)                                                                          \
    pick(random, (const char *const[]){__VA_ARGS__}, COUNT_OF(((const char *const[]){__VA_ARGS__})))

// Appends something like the token. Most results are rules that differ in a few moves.
static void append_variant(Text *text, Random *random, const char *token, size_t length) {
    if (isdigit((unsigned char)*token)) {
        text_append(text, PICK(random, "0", "1", "2", "3", "4", "7", "n", "(n // 2)", "(-1)"));
    } else if (length == 1 && isalpha((unsigned char)*token)) {
        const char *after = PICK(random, " + 1)", " - 1)", " - 2)", " * 2)", " // 2)", " % 7)",
                                 " if n > 5 else 1)", " * 0 + n)");
        const char *wrapper = PICK(random, "", "", "", "min(9, ", "max(2, ", "abs(");
        text_format(text, "%s%c%s", *wrapper ? wrapper : "(", *token, *wrapper ? ")" : after);
    } else if (strchr("<>!=", *token)) {
        text_append(text, PICK(random, "<", "<=", ">", ">=", "==", "!="));
    } else if (strchr("+-*/%", *token)) {
        text_append(text, PICK(random, "+", "-", "*", "//", "%"));
    } else if (*token == ';' || *token == '\n') {
        text_format(text, " if %s%c",
                    PICK(random, "n > 0", "n > 2", "n != 9", "n < 20", "n % 2 == 0", "not n < 1"),
                    *token);
    } else if (length > 4) {
        text_append(text, PICK(random, "squares", "primes", "fibonaccis", "range", "divisors"));
    } else {
        text_append(text, PICK(random, "min", "max", "and", "or", "in", "not in"));
    }
}

static size_t token_length(const char *text) {
    size_t length = 1;
    const char *group = strchr("<>!=", *text) ? "<>!=" : strchr("*/", *text) ? "*/" : "";
    while (isalnum((unsigned char)*text) ? isalnum((unsigned char)text[length])
                                         : text[length] && strchr(group, text[length])) {
        length++;
    }
    return length;
}

static void mutate(Text *text, Random *random, const char *rules) {
    int64_t odds = (int64_t)strlen(rules) / 3;
    while (*rules) {
        size_t length = token_length(rules);
        if (!strchr(" ,.()[]", *rules) && random_between(random, 0, odds) < 1 + (*rules == '\n')) {
            append_variant(text, random, rules, length);
        } else {
            text_append_bytes(text, rules, length);
        }
        rules += length;
    }
}

static void is_never_fooled_by_a_near_miss(void **state) {
    (void)state;
    const char *rounds = getenv("GRUNDY_TEST_ROUNDS");
    Task task;
    task_init(&task);
    Random random = {1};
    Text original = {.task = &task};
    Text rules = {.task = &task};
    int verdicts[2] = {0};
    for (long round = rounds ? strtol(rounds, NULL, 10) : 4000; round > 0; round--) {
        text_truncate(&original, 0);
        text_truncate(&rules, 0);
        for (int64_t left = 1 + (round % 4 == 0); left > 0; left--) {
            text_format(&original, "%s\n", pick(&random, spellings, COUNT_OF(spellings)));
        }
        mutate(&rules, &random, text_string(&original));
        Game *game = game_parse(&task, rules.bytes, rules.length, false);
        task_clear(&task);
        if (game && strcmp(text_string(&rules), text_string(&original)) != 0) {
            verdicts[check_rules(text_string(&rules))]++;
        }
        game_destroy(game);
    }
    assert_true(verdicts[false] > 200 && verdicts[true] > 200);
    text_free(&original);
    text_free(&rules);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(recognises_every_spelling),
        cmocka_unit_test(declines_what_has_no_shape),
        cmocka_unit_test(is_never_fooled_by_a_near_miss),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
