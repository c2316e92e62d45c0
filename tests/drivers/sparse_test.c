// Games on bit masks and on large integers give what plain search does, in seeded random spellings:
// compiled by `run`, and emitted under sanitizers.
#include <string.h>

#include "positions/random_codes.h"
#include "support/agreement.h"
#include "support/testing.h"

enum { CASES = 3, MOST_BITS = 9 };

// In these texts `{A|B}` is a random choice. Before the name of an item, `?` tests that it is free,
// `!` that it is taken, and `@` takes it out of the mask. `$` is the mask with all items free, and
// `#` the range of the items.
static const struct {
    const char *word; // that the solution has
    const char *rules;
} games[] = {
    {"accepted &", "state m in 0..2**N - 1\n"
                   "move m @i @j for i in # if ?i for j in # {if j < i and|if i > j if} ?j"
                   " if {w[i] == w[j]|w[i] % 2 or s[j][-1] == s[i][0]|(w[i] + w[j]) % K == 0}\n"
                   "print {grundy|count_winning_moves}($)"},
    {"sole_letter", "state m in 0..2**N - 1\ndef best = sorted(w)\n"
                    "move m @i score (best[i] if s[popcount(m) % N] {==|!=} \"a\" else -1)"
                    " again ({w[popcount(m) - 1] > 4|w[i] > K}) for i in # if ?i\nprint value($)"},
    {"bit_sums", "state m in 0..2**N - 1, z in 0..N\n"
                 "def pot(x) = {sum|xor}(w[k] * K for k in range(N) if {not|} x >> k & 1)\n"
                 "move m @i, i score {pot(m) % 7|sum(k for k in # if !k and w[k] > 2)} for i in #"
                 " if {z == 0 or w[z - 1] <= w[i] + 3|s[i] != \"b\"} if ?i\nprint value($, 0)"},
    {"? -1LL : 1) *",
     "state m in 0..2**N - 1\n"
     "def pot(x) = sum(sum(w[k] + c for k in range(N) if x >> k & 1) // 9 {-|+} c for c in 0..K)\n"
     "move m @i score g again ({g > 1|g % 3 == K}) for i in # if ?i let g = pot(m @i) - pot(m - "
     "{0|3})\nprint value($)"},
    {"fill_table", "state v in 0..9, z in 0..K\nrequire all({x < y|y - x >= 1 and y < 99} for x, y "
                   "in zip(w, u))\n"
                   "move b, (z + a) % (K + 1) score z * b % 5 for a, b in zip(w, u) if {a == v|v "
                   "<= a}\nprint value(w[0], 0)"},
    {"items()", "state m in 0..2**N - 1\ndef left(x) = [k for k in range(N) if x >> k & 1]\n"
                "move m {^ 1 << i ^ 1 << j|& ~bit(i) & ~(1 << j)} score gcd(w[i] + K, w[j]) {for i "
                "in left(m) for j in left(m) if j < i|"
                "let l = left(m) for i in l for j in l if j < i|for i, j in combinations(range(N), "
                "2) if has(m, i) and has(m, j)|"
                "for i, x in enumerate(w) if has(m, i) for j in [k - 1 for k in 1..i if m >> k - 1 "
                "& 1] if x}\n"
                "move m & ~(w[i] * K) & ~2**i for i in left(m) if w[i] > 6\nprint value(2**N - 1)"},
    {"next_submask", "state m in 0..2**N - 1\n"
                     "move m {^|-} x for x in 1..{m|2**N - 1} if {x & m == x|m & x == x|not x & ~m}"
                     " and popcount(x) % 3 == K % 3\nprint grundy(2**N - 1)"},
    {"next_submask", "state m in 0..2**N - 1\n"
                     "move m {^|+} x score x % 5 for x in {0|1}..2**N - K if {x & m == 0|not m & x}"
                     " if x > 0\nprint value(0)"},
    {"untagged(",
     "state m in 0..2**N - 1, z in 0..500\nlose if z > 11 * K\n"
     "move m @i, {z + w[i]|(z * 2) % 37|max(w[i] * 2, z)|z + 5} for i in # if ?i and (z + i) % 4\n"
     "print [wins($, z) for z in [3, 0, 1, 3]]"},
    {"key_2",
     "state x in 1.., y in -1e18..1e18, z in 0..2\n"
     "move x * k, y, (z + k) % 3 score w[k % N] {+ turn|} for k in 2..K + 2 if x * k < N * 1e15\n"
     "move x * 999, {-y|y // 7}, z if 999 * x <= 1e16\nprint value(1e13, w[0] * 1e17, 0), "
     "value(1e13, 3, 1)"},
    {"defer_option",
     "state m in 0..2**(3 * N) - 1\n"
     "move m {^|+} (3 << 2 * i + K) {if turn == 0|} for i in range(N) if {m >> 2 * i + K & 3|m & 3 "
     "<< 2 * i + K} == 0\n"
     "move m ^ x for i in 1..N let x = 5 << i + w[i - 1] % 3 if {m & x == 0|not x & m}\n"
     "{misere|draw if m % 11 == 3|}\nprint [wins(m) for m in 0..9]"},
    {"recall_block", "state p in 0..1e6, d in -1e9..1e9\n"
                     "move p + 1 + w[d % N] % 2, d + e for e in {-1..1|[2, -3]} if p < 3 * N\n"
                     "print [wins(p, p + w[0]) for p in 0..5]"},
    // Its blocks stay nearly empty.
    {"recall_block", "state x in 0..1e12, d in 0..99\n"
                     "move 3 * x + b, d + 1 score x % 1009 for b in 0..2 if d < 17 and b != x % 2\n"
                     "print value(1, 0), value(K, 9)"},
    {"solve_bands", "state d in 3..1e4, a in -9..9 * N, b in 5..900\n"
                    "move e, a - e - e % K, b for e in d - 1..d + 1\nmove d + 2, a, b + d + 2 + "
                    "w[d % N] if b < 9 * N\n"
                    "print [grundy(d, 4 * N, 5 + K) for d in [14, 3, 4]]"},
    {"solve_bands", "state p in 0..4 * N, d in -1e9..1e9\n"
                    "move p + j, e score w[(p + x) % N] {+ turn|} for e in d - 1..d + {0|2}"
                    " for x, j in [(e, K), (d, 1 + d % 3)]\n{payoff d if p > 3 * N|}\n"
                    "print value(2, w[0] - 4), value(0, w[1]), value(K, w[1] - 1)"},
};

// The ways to test that a bit is set, to test that it is clear, and to flip it. `%` is its place.
static const char *const spellings[][3] = {
    {"{m >> % & 1|m & 2**% != 0|has(m, %)|m & bit(%)}",
     "{not m >> % & 1|m & 1 << % == 0|has(m, %) == 0|m // 2**% & 1 == 0}", "^ {bit(%)|1 << %}"},
    {"{(m >> %) & 1 == 1|has(m, %) > 0}", "{not has(m, %)|not m & bit(%)}", "^ 2**%"},
};

typedef struct {
    Random random;
    Text text;
    bool marks_free; // a bit is set for a free item, and otherwise for a taken one
    bool skips_zero; // item 0 is unused, and item i has bit i - 1
} Speller;

static void spell(Speller *speller, const char *text, size_t length, char item);

// Returns the place of the closing brace.
static const char *spell_choice(Speller *speller, const char *brace, char item) {
    const char *end = strchr(brace, '}');
    const char *chosen = brace + 1;
    int count = 1;
    for (const char *at = brace; at < end; at++) {
        chosen = *at == '|' && one_in(&speller->random, ++count) ? at + 1 : chosen;
    }
    spell(speller, chosen, strcspn(chosen, "|}"), item);
    return end;
}

static void spell(Speller *speller, const char *text, size_t length, char item) {
    for (const char *at = text; at < text + length; at++) {
        if (*at == '{') {
            at = spell_choice(speller, at, item);
        } else if (strchr("?!@", *at) && at[1] != '=') {
            const char *way = spellings[one_in(&speller->random, 3)]
                                       [*at == '@' ? 2 : (*at == '?') != speller->marks_free];
            at++;
            spell(speller, way, strlen(way), *at);
        } else if (*at == '%' && item) {
            text_format(&speller->text, speller->skips_zero ? "(%c - 1)" : "%c", item);
        } else if (*at == '$') {
            text_append(&speller->text, speller->marks_free ? "2**N - 1" : "0");
        } else if (*at == '#') {
            text_append(&speller->text, speller->skips_zero ? "1..N - 1" : "range(N)");
        } else {
            text_append_bytes(&speller->text, at, 1);
        }
    }
}

static void append_case(Random *random, Text *input) {
    static const char *const words[] = {"a", "b", "ab", "bba"};
    int count = (int)random_between(random, MOST_BITS - 4, MOST_BITS);
    text_format(input, "\n%d %d", count, (int)random_between(random, 1, 4));
    for (int i = 0; i < count; i++) {
        int weight = (int)random_between(random, 0, 9);
        text_format(input, " %d %d %s", weight, (int)random_between(random, weight + 1, 10),
                    words[random_between(random, 0, COUNT_OF(words) - 1)]);
    }
}

static void random_spellings_agree_with_plain_search(void **unused) {
    (void)unused;
    Seeds seeds = test_seeds(COUNT_OF(games));
    for (uint64_t seed = seeds.first; seed <= seeds.last; seed++) {
        announce_seed(seed);
        Scratch *scratch = scratch_open();
        Speller speller = {.random = {seed}, .text.task = &scratch->task};
        speller.marks_free = one_in(&speller.random, 2);
        speller.skips_zero = one_in(&speller.random, 3);
        text_append(
            &speller.text,
            "def has(x, i) = x >> i & 1\ndef bit(i) = 1 << i\ncases 1..9\n"
            "read N in 2..18, K in 1..4\nread w in 0..9, u in 1..10, s[1..3] in \"ab\" times N\n");
        const char *rules = games[seed % COUNT_OF(games)].rules;
        const char *word = games[seed % COUNT_OF(games)].word;
        spell(&speller, rules, strlen(rules), 0);
        Text input = {.task = &scratch->task};
        text_format(&input, "%d", CASES);
        for (int i = 0; i < CASES; i++) {
            append_case(&speller.random, &input);
        }
        if (!check_generated_code(scratch, text_string(&speller.text), text_string(&input), word)) {
            FAIL("this problem fails, or its solution lacks `%s`:\n%s", word, speller.text.bytes);
        }
        text_free(&speller.text);
        text_free(&input);
        scratch_close(scratch);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(random_spellings_agree_with_plain_search)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
