#include "support/random_expression.h"

#include <string.h>

#include "support/testing.h"

#define PICK(random, choices) ((choices)[random_between(random, 0, COUNT_OF(choices) - 1)])

static const char *const limit_pairs[][2] = {
    {"0", "5"},
    {"1", "1"},
    {"1", "100"},
    {"-7", "3"},
    {"-9", "-4"},
    {"2147483645", "2147483650"},
    {"-2147483650", "-2147483646"},
    {"9007199254740991", "9007199254740996"},
    {"1000000000000000000", "1000000000000000005"},
    {"-1000000000000000003", "-999999999999999998"},
    {"9199999999999999994", "9199999999999999999"},
    {"9223372036854775802", "9223372036854775807"},
    {"9223372036854775805", "9223372036854775810"},
    {"-9223372036854775808", "-9223372036854775803"},
    {"0", "3037000500"},
    {"1", "1000000000000000000"},
    {"-9000000000000000000", "9000000000000000000"},
    {"0", "18446744073709551616"},
    {"1", "1000000000000000000000000000000"},
};

void random_limits(Random *random, InputLimits *limits, Text *rules) {
    for (int i = 0; i < INPUT_INTEGERS; i++) {
        int64_t last = random_between(random, 0, 2) ? COUNT_OF(limit_pairs) - 1 : 4;
        const char *const *pair = limit_pairs[random_between(random, 0, last)];
        limits->lows[i] = pair[0];
        limits->highs[i] = pair[1];
    }
    text_format(rules,
                "read A in %s..%s, B in %s..%s, K in 1..4\nread C[K] in %s..%s\n"
                "read T[1..4] in \"1a\"\n"
                "def twice(y) = y + y\ndef clip(y, z) = y if y < z else z - 1\n"
                "def halvings(y) = 1 + halvings(y // 2) if y > 0 else 0\n",
                limits->lows[0], limits->highs[0], limits->lows[1], limits->highs[1],
                limits->lows[2], limits->highs[2]);
}

static void append_near_end(Random *random, const InputLimits *limits, int index, Text *input) {
    bool high = random_between(random, 0, 1);
    mpz_t number;
    mpz_init_set_str(number, (high ? limits->highs : limits->lows)[index], 10);
    if (strcmp(limits->lows[index], limits->highs[index]) != 0 && !random_between(random, 0, 2)) {
        (high ? mpz_sub_ui : mpz_add_ui)(number, number, random_between(random, 1, 3));
    }
    char digits[64];
    text_format(input, "%s ", mpz_get_str(digits, 10, number));
    mpz_clear(number);
}

void random_input(Random *random, const InputLimits *limits, Text *input) {
    static const char *const strings[] = {"1", "a", "11a1", "1111", "aa1"};
    append_near_end(random, limits, 0, input);
    append_near_end(random, limits, 1, input);
    int count = random_between(random, 0, 1) ? 4 : 1;
    text_format(input, "%d\n", count);
    for (int i = 0; i < count; i++) {
        append_near_end(random, limits, 2, input);
    }
    text_format(input, "\n%s\n", PICK(random, strings));
}

// The first few forms of each kind have no parts. $x is an integer that may use the loop variable,
// $c such a condition, and $k a small integer.
static const char *const integer_forms[] = {"A",
                                            "B",
                                            "A",
                                            "B",
                                            "K",
                                            "C[0]",
                                            "$k",
                                            "$k",
                                            "1000000000000000000",
                                            "4294967296",
                                            "($i + $i)",
                                            "($i - $i)",
                                            "($i - $i)",
                                            "($i * $i)",
                                            "($i * $k)",
                                            "($i // $i)",
                                            "($i // $k)",
                                            "($i % $i)",
                                            "($i % 7)",
                                            "($i ** $k)",
                                            "($k ** ($i % 70))",
                                            "($i << ($i % 70))",
                                            "($i >> ($i % 140))",
                                            "($i >> 40)",
                                            "($i & $i)",
                                            "($i | $i)",
                                            "(($i) ^ ($i))",
                                            "(-$i)",
                                            "(~$i)",
                                            "($i if $b else $i)",
                                            "($i if $b else $i)",
                                            "(0 + $b)",
                                            "abs($i)",
                                            "gcd($i, $i)",
                                            "lcm($i, $i)",
                                            "isqrt($i)",
                                            "popcount($i)",
                                            "bit_length($i)",
                                            "(64 - bit_length($i))",
                                            "ctz($i)",
                                            "pow($i, abs($i), $i)",
                                            "min($i, $i)",
                                            "max($i, $i, $i, $i)",
                                            "len($l)",
                                            "len($s)",
                                            "len($i..$i)",
                                            "len(range($i, $i, $k))",
                                            "sum($l)",
                                            "xor($l)",
                                            "mex($l)",
                                            "min($l)",
                                            "max($l, default=$i)",
                                            "count($l, $i)",
                                            "count($s, $s)",
                                            "index($l, $i)",
                                            "index($s, $s)",
                                            "count($c for x in $l)",
                                            "$l[$k]",
                                            "$l[-1]",
                                            "C[$i % K]",
                                            "int($s, 36)",
                                            "ord($s[0])",
                                            "twice($i)",
                                            "clip($i, $i)",
                                            "halvings($i)",
                                            "count(1000 ** x <= $i for x in 0..20)",
                                            "($i * $i * $i % 1000000007)",
                                            "min($i, 7 ** ($i % 60))",
                                            "($i // 10 ** ($i % 50))"};
static const char *const condition_forms[] = {"(A < B)",
                                              "(K == 1)",
                                              "($i < $i)",
                                              "($i <= $i)",
                                              "($i > $i)",
                                              "($i >= $i)",
                                              "($i == $i)",
                                              "($i != $i)",
                                              "(A + $k > $i)",
                                              "(B - $i <= $k)",
                                              "($b and $b)",
                                              "($b or $b)",
                                              "(not $b)",
                                              "($i in $l)",
                                              "($i in $i..$i)",
                                              "($i in range($i, $i, $k))",
                                              "($i in squares($i))",
                                              "any($c for x in $l)",
                                              "($l < $l)"};
static const char *const list_forms[] = {"C",
                                         "[1, 3]",
                                         "[$i, $i]",
                                         "[$x for x in $l]",
                                         "[$x for x in $l if $c]",
                                         "[$x for y in $l let x = y * $i if $c]",
                                         "[$x for x, y in enumerate($l, $i)]",
                                         "[$x for y, x in zip($s, $l)]",
                                         "[$x for x in A - 2..A]",
                                         "[x for x in range(B, B - 7, -3)]",
                                         "[x for x in reversed(B..B + 1)]",
                                         "($l + $l)",
                                         "($l * $k)",
                                         "$l[$k:]",
                                         "$l[K - $k:K + $i]",
                                         "$l[:$i]",
                                         "$l[-K:$k - K]",
                                         "(B + $k - K..B + $k)",
                                         "$l[::$k]",
                                         "sorted($l)",
                                         "distinct($l)",
                                         "put($l, $k, $i)",
                                         "drop($l, $k)",
                                         "digits($i)",
                                         "digits($i, $i)",
                                         "divisors($i % 999)",
                                         "factors($i % 999)",
                                         "zeckendorf($i)",
                                         "powers($k, $i)",
                                         "fibonaccis($i)",
                                         "squares($i % 50)",
                                         "primes($i % 50)",
                                         "[sum(y) for y in subsets($l[:3])]",
                                         "reach(zip($l, $l), $i)",
                                         "neighbours([($i, $i)], $i)"};
static const char *const string_forms[] = {"T",
                                           "\"1\"",
                                           "str($i)",
                                           "str($l)",
                                           "($s + $s)",
                                           "join(pieces($s, $s))",
                                           "put($s, 0, $s)",
                                           "max($s, $s)",
                                           "chr(97 + $i % 9)"};
static const char *const value_forms[] = {"$i",
                                          "$i",
                                          "$i",
                                          "$i",
                                          "$i",
                                          "$l",
                                          "$s",
                                          "$b",
                                          "enumerate($s, $i)",
                                          "zip($l, $s)",
                                          "permutations($l[:3])",
                                          "combinations($s[:5], $k)",
                                          "str([[[$l], [$l]]])",
                                          "($i, $l, $s)"};
static const char *const small_forms[] = {"0", "1", "2", "2", "3", "(-1)", "(-2)", "5"};
static const char *const item_forms[] = {"x", "x", "(x * x)", "(x - $i)", "($i // x)", "(x % 5)"};
static const char *const item_condition_forms[] = {"(x > 0)", "(x < $i)", "(x + 1 >= $i)",
                                                   "(x == $i)", "(x != 0 and $i % x < 2)"};

static const char *pick_form(Random *random, char kind, int depth, const char *const *extras) {
    int extra_count = 0;
    while (extras[extra_count]) {
        extra_count++;
    }
    switch (kind) {
    case 'i':
        if (extra_count > 0 && depth > 0 && random_between(random, 0, 3) == 0) {
            return extras[random_between(random, 0, extra_count - 1)];
        }
        return depth > 0 ? PICK(random, integer_forms)
                         : integer_forms[random_between(random, 0, 9)];
    case 'b':
        return depth > 0 ? PICK(random, condition_forms)
                         : condition_forms[random_between(random, 0, 1)];
    case 'l':
        return depth > 0 ? PICK(random, list_forms) : list_forms[random_between(random, 0, 1)];
    case 's':
        return depth > 0 ? PICK(random, string_forms) : string_forms[random_between(random, 0, 1)];
    case 'v':
        return PICK(random, value_forms);
    case 'x':
        return PICK(random, item_forms);
    case 'c':
        return PICK(random, item_condition_forms);
    default:
        return PICK(random, small_forms);
    }
}

void random_expression(Random *random, const char *form, int depth, const char *const *extras,
                       Text *text) {
    for (; *form; form++) {
        if (*form != '$') {
            text_append_bytes(text, form, 1);
            continue;
        }
        char kind = *++form;
        int inner = kind == 'v' ? depth : depth - (int)random_between(random, 1, 2);
        random_expression(random, pick_form(random, kind, depth, extras), inner, extras, text);
    }
}
