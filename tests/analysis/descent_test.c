// No move that the interpreter makes goes against a trend, a cap or the bound on the length of
// play.
#include <string.h>

#include "analysis/limits.h"
#include "base/random.h"
#include "support/seeds.h"
#include "support/testing.h"

enum { USUAL_SEEDS = 900, WALKS = 4, WALK_LENGTH = 12, MOST_FORMS = 24, DEEPEST_FORM = 3 };

// In a form, `$` and a symbol stand for one of that symbol's forms. The first form has no holes.
typedef struct {
    char symbol;
    const char *forms[MOST_FORMS];
} Forms;

// `p` is a place, `r` a move statement, `l` the state's type, `v` an item and `b` a condition.
static const Forms common[] = {
    {'p', {"i", "i", "j", "i + 1", "i + 2", "i - 1", "0", "1", "-1", "-2", "j + 1", "-i", "K"}},
    {'f',
     {"for i in range(len(a)) for j in range(i) let x = a[j]",
      "for i, x in enumerate(a) for j in i + 1..len(a)", "for x in a for i, j in [(0, 1), (1, 3)]",
      "for i in range(len(a) - 1) for j in -2..1 for x in distinct(a)",
      "for i, j in [(p, q) for p in 0..3 for q in p..3] for x in a[1:]"}},
    {'r', {"move a[1:]", "move $l $f", "move $l $f if $b", "move $l $f if $b if $b"}},
    {'l',
     {"a", "a", "a[:$p] + a[$p:]", "a[:i] + $l + a[$p:]", "$l[$p:$p]", "$l[:$p]", "$l[$p:]",
      "put($l, $p, $v)", "put(a, i, $v)", "put(put(a, i, $v), j, $v)", "drop($l, $p)",
      "without($l, $v)", "reversed($l)", "($l if $b else $l)", "$l + $s", "a[:i] + $s + a[i + 2:]",
      "a[:i] + $s + a[i + 1:]", "$c"}},
    {'b', {"i < j", "$e", "$e", "$e", "($b or $b)", "$b and $b", "not $e", "$p < $p", "$v in a"}},
    {0},
};

static const struct {
    const char *rules;
    Forms forms[6];
} kinds[] = {
    {"state a[] in $d\nprint wins($S) for k in 1..K",
     {{'d', {"0..", "1..", "1..9", "-2..9"}},
      {'S',
       {"[3, 1, 4, 1, 5]", "[2] * K + [k]", "range(1, 4 + k)", "[1 for z in range(5 - k)] + [k]"}},
      {'v', {"x", "x - 1", "a[$p]", "a[i] - 1", "x + a[i]", "1", "j", "x // 2", "min(x, j)"}},
      {'s', {"[]", "[$v]", "[$v, $v]"}},
      {'e', {"x > 1", "$v == $v", "$v < $v", "$v not in a", "len(a) > $p"}},
      {'c',
       {"sorted(a)", "[y for y in $l if y != $v]", "[y for y in a if y not in [x, 2]]",
        "[$v if z >= i else y for z, y in enumerate(a)]", "[min(y, j) for y in a]",
        "[a[z] - (1 if z == $p else 0) for z in range(len(a))]", "sorted(a + [j] + $s)"}}}},
    {"state a[] in \"abc\"\nprint wins($S)",
     {{'S', {"\"aabcab\"", "\"abaaa\""}},
      {'v', {"x", "\"a\"", "\"b\"", "a[$p]", "\"bc\"[i % 2]"}},
      {'s', {"\"\"", "\"b\"", "\"cb\"", "$v"}},
      {'e',
       {"a[i] == \"a\"", "a[$p] == $v", "a[$p:$p] == \"aa\"", "a[i:i + 2] == \"ab\"",
        "a[$p] != \"b\"", "\"ab\" in a"}},
      {'c',
       {"put(a, index(a, \"a\"), \"\")", "join([\"b\" if z == $p else y for z, y in enumerate(a)])",
        "join([y for y in a if y != $v])", "without(a, \"ab\")"}}}},
    {"state a[][3] in \".x\"\nprint wins([\"..x\", \"...\", \"x..\"])",
     {{'v',
       {"x", "put(a[$p], $p, \"x\")", "put(a[i], j, \"x\")", "put(x, index(x, \".\"), \"x\")"}},
      {'s', {"[]", "[$v]"}},
      {'e',
       {"a[i][j] == \".\"", "a[j][i] == \"x\"[0]", "a[$p][$p:$p] == \"..\"", "\".\" in x",
        "a[$p][$p] != \"x\""}},
      {'c',
       {"put(a, i, j, \"x\")", "put(put(a, i, j, \"x\"), $p, $p, \".x\"[i % 2])",
        "put(put(a, i, j, \".\"), j, i, \"x\")", "put($l, $p, $p, \".\")",
        "[put(y, j, \"x\") for y in a]"}}}},
};

static const Forms *find_forms(const Forms *own, char symbol) {
    for (int i = 0; i < COUNT_OF(kinds[0].forms); i++) {
        if (own[i].symbol == symbol) {
            return &own[i];
        }
    }
    const Forms *forms = common;
    while (forms->symbol != symbol) {
        REQUIRE((forms++)->symbol);
    }
    return forms;
}

static void expand(Random *random, const Forms *own, const char *form, int depth, Text *text) {
    for (; *form; form++) {
        if (*form != '$') {
            text_append_bytes(text, form, 1);
            continue;
        }
        const Forms *forms = find_forms(own, *++form);
        int count = 1;
        while (forms->forms[count] && (depth <= DEEPEST_FORM || forms->symbol == 'p')) {
            count++;
        }
        expand(random, own, forms->forms[random_between(random, 0, count - 1)], depth + 1, text);
    }
}

static int64_t measure(Trend trend, const Type *type, Value value) {
    if (!type_is_sequence(type)) {
        return trend.kind == TALLY_SUM ? value.integer : value.integer == trend.letter;
    }
    int64_t sum = 0;
    for (int64_t i = 0; i < value.list->length; i++) {
        sum += trend.kind == TALLY_LENGTH
                   ? 1
                   : measure(trend, type_stored_at(type, i), value.list->items[i]);
    }
    return sum;
}

typedef struct {
    Fixture *fixture;
    const Limits *limits;
    Random *random;
    Arena arena;
    int rule;
    Value state;
    Value next;
    int options;
} Walk;

#define CHECK(walk, condition)                                                                     \
    ((condition) ? (void)0 : FAIL("%s is false in:\n%s", #condition, (walk)->fixture->game->source))

static void check_state(const Walk *walk, Value state) {
    const Type *type = walk->fixture->game->state[0].variable.type;
    const Descent *descent = &walk->limits->descent;
    CHECK(walk, interval_covers(walk->limits->state[0], interval_of_value(WIDTH_64, type, state)));
    CHECK(walk, measure((Trend){.kind = TALLY_SUM}, type, state) <= descent->sums[0]);
    for (int64_t i = 0; descent->distinct && i < state.list->length; i++) {
        for (int64_t j = 0; j < i; j++) {
            CHECK(walk, state.list->items[i].integer != state.list->items[j].integer);
        }
    }
}

static Flow check_move(void *data, const Move *move) {
    Walk *walk = data;
    const Type *type = walk->fixture->game->state[0].variable.type;
    for (int i = 0; i < walk->limits->descent.trend_count; i++) {
        Trend trend = walk->limits->descent.trends[i];
        int64_t rise = measure(trend, type, move->parts[0]) - measure(trend, type, walk->state);
        uint64_t allowed = rise > 0 ? trend.may_rise : rise < 0 ? trend.may_fall : trend.may_stay;
        CHECK(walk, allowed >> walk->rule & 1);
    }
    check_state(walk, move->parts[0]);
    if (move->parts[0].list->length < 2 * WALK_LENGTH &&
        random_between(walk->random, 0, walk->options++) == 0) {
        REQUIRE(value_copy(&walk->arena, WIDTH_64, type, move->parts[0], &walk->next));
    }
    return FLOW_CONTINUE;
}

// The rules may fail after some moves, and those moves still count.
static void play_at_random(Walk *walk, Value start) {
    Fixture *fixture = walk->fixture;
    walk->next = start;
    walk->options = 1;
    for (int step = 0; step < WALK_LENGTH && walk->options > 0; step++) {
        CHECK(walk, step <= walk->limits->longest_descent);
        walk->state = walk->next;
        walk->options = 0;
        for (walk->rule = 0; walk->rule < fixture->game->move_count; walk->rule++) {
            (void)machine_rule_moves(fixture->machine, &fixture->game->moves[walk->rule],
                                     &walk->state, 0, check_move, walk);
            task_clear(&fixture->task);
        }
    }
}

static bool play_from_query(void *data, Query query, const Value *arguments, int turn,
                            Value *result) {
    Walk *walk = data;
    (void)query;
    (void)turn;
    *result = (Value){0};
    check_state(walk, arguments[0]);
    return value_copy(&walk->arena, WIDTH_64, walk->fixture->game->state[0].variable.type,
                      arguments[0], &walk->next);
}

// Returns whether play is shown to end.
static bool check_game(Random *random, const char *rules) {
    Fixture *fixture = fixture_open(rules, "K=2");
    Limits limits;
    Text output = {.task = &fixture->task};
    Walk walk = {fixture, &limits, random, .arena.task = &fixture->task};
    SUCCEEDS(&fixture->task, limits_of_play(&limits, fixture->machine, NULL));
    machine_set_query_handler(fixture->machine, play_from_query, &walk);
    SUCCEEDS(&fixture->task, machine_print(fixture->machine, fixture->game->prints, &output));
    Value start = walk.next;
    for (int i = 0; i < WALKS; i++) {
        play_at_random(&walk, start);
    }
    bool ends = limits.longest_descent < UNBOUNDED;
    text_free(&output);
    arena_free(&walk.arena);
    limits_free(&limits);
    fixture_close(fixture);
    return ends;
}

static void random_moves_keep_to_their_trends(void **unused) {
    (void)unused;
    Seeds seeds = test_seeds(USUAL_SEEDS);
    uint64_t ending = 0;
    for (uint64_t seed = seeds.first; seed <= seeds.last; seed++) {
        announce_seed(seed);
        Task task;
        task_init(&task);
        Random random = {seed};
        Text rules = {.task = &task};
        const Forms *forms = kinds[seed % COUNT_OF(kinds)].forms;
        expand(&random, forms, kinds[seed % COUNT_OF(kinds)].rules, 0, &rules);
        text_append(&rules, "\nparam K in 1..3\ndef without(b, y) = drop(b, index(b, y))\n");
        expand(&random, forms, seed % 4 == 0 ? "$r\n$r" : "$r", 0, &rules);
        ending += check_game(&random, text_string(&rules));
        text_free(&rules);
    }
    assert_true(10 * ending >= seeds.last - seeds.first);
}

static void usual_spellings_bound_play(void **unused) {
    (void)unused;
    static const struct {
        const char *rules;
        End longest;
    } rows[] = {
        {"state s[] in \"o.\"; read S[1..30] in \"o.\"; print wins(S)\n"
         "move s[:i] + t + s[i + 3:] for i in range(len(s) - 2)\n"
         "    for u, t in [(\"oo.\", \"..o\"), (\".oo\", \"o..\")] if s[i:i + 3] == u",
         30},
        {"state g[3][4] in \".xo\"; print wins([\"....\"] * 3)\n"
         "move put(g, c, put(v, index(v, \".\"), \"xo\"[turn])) for c, v in enumerate(g) if \".\" "
         "in v",
         12},
        {"state g[3][4] in 0..2; print wins([[0] * 4] * 3)\n"
         "move put(g, r, c, 1 + turn) for r, c in cells(g, 0)",
         24},
        {"state a[] in 1..; read N in 1..20; print wins([N])\n"
         "move sorted(drop(a, i) + [k, x - k]) for i, x in enumerate(a) for k in 1..x - 1",
         20},
        // Each stone that is taken may be followed by splits.
        {"state a[] in 1..; read N in 1..9; print wins([N])\n"
         "move drop(a, i) + [1, x - 1] for i, x in enumerate(a); move a[1:] if a",
         99},
        {"state a[4] in 0..5; print wins([5] * 4)\n"
         "move [min(x, c) if i >= r else x for i, x in enumerate(a)] for r in 0..3 for c in "
         "range(a[r])",
         20},
        {"state a[] in 0..6; print wins([]); move a + [v] for v in 0..6 if v not in a", 7},
        {"state a[] in 1..9, b[] in 1..9; print wins([1, 2], [3, 4]); move b, drop(a, i) for i in "
         "range(len(a))",
         4},
        {"state g[2][3] in \".xo\"; print wins([\"xox\", \"oxo\"])\n"
         "move put(put(g, r, c, \".\"), y, x, \"xo\"[turn]) for r, c in cells(g, \"xo\"[turn])\n"
         "    for dr, dc in [(0, 1), (1, 0), (0, -1)] let y, x = (r + dr, c + dc)\n"
         "    if y < 2 and 0 <= x < 3 and g[y][x] == \"ox\"[turn]",
         6},
        {"state a[3] in 0..5; print wins([5] * 3)\n"
         "move put(put(a, i, a[i] - 1), j, a[j] - 1) for i in 0..2 for j in range(i)",
         15},
        {"state s[] in \"ab\"; print wins(\"aab\"); move s[1:] + s[0]", UNBOUNDED},
    };
    for (int i = 0; i < COUNT_OF(rows); i++) {
        Fixture *fixture = fixture_open(rows[i].rules, NULL);
        Limits limits;
        SUCCEEDS(&fixture->task, limits_of_play(&limits, fixture->machine, NULL));
        if (limits.longest_descent != rows[i].longest) {
            FAIL("play has %g moves in:\n%s", end_estimate(limits.longest_descent), rows[i].rules);
        }
        limits_free(&limits);
        fixture_close(fixture);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_moves_keep_to_their_trends),
        cmocka_unit_test(usual_spellings_bound_play),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
