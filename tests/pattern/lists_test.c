// The grammar of lists on random examples. The interpreter is its plain twin: whatever is printed
// must mean there what it meant on the flat arrays.
#include <string.h>

#include "pattern/lists/grammar.h"
#include "support/testing.h"

#define NUMBERS_GAME "state a[]; move a[1:] if len(a) > 0"
#define LETTERS_GAME "state s[] in \"ab\"; move s[1:] if len(s) > 0"

typedef struct {
    Fixture *fixture;
    Task *task;
    Layout layout;
    Dataset examples;
    Constants constants;
    Vocabulary vocabulary;
    Arena arena;
    Random random;
} Bench;

// A value of a declaration from a depth on. Lists at the top have `length` items.
static Value draw(Bench *bench, const Domain *domain, int depth, int64_t length) {
    const Node *letters = domain->items.members;
    if (depth == domain->depth && letters) {
        return letters->string.list
            ->items[random_between(&bench->random, 0, letters->string.list->length - 1)];
    }
    if (depth == domain->depth) {
        int64_t low = domain->items.low ? domain->items.low->integer : -4;
        return integer_value(random_between(&bench->random, low, low + (length < 4 ? 4 : 12)));
    }
    const Bounds *bounds = &domain->lengths[depth];
    int64_t least = bounds->low && bounds->low->kind == NODE_INTEGER ? bounds->low->integer : 0;
    int64_t count = least > 0 && bounds->low == bounds->high ? least : least + length;
    Value list;
    Value *items = list_create(&bench->arena, count, &list);
    REQUIRE(items);
    for (int64_t i = 0; i < count; i++) {
        items[i] = draw(bench, domain, depth + 1, depth + 1 < domain->depth ? length % 4 : length);
    }
    return list;
}

static bool interpret(Bench *bench, const Formula *formula, const Value *row, Value *value) {
    SUCCEEDS(bench->task, layout_enter(&bench->layout, bench->fixture->machine, row, NULL));
    return evaluate_on_row(&bench->vocabulary, formula, row, value);
}

static void add_examples(Bench *bench, int64_t count, const char *result) {
    const Formula *formula = result ? formula_parse(bench->fixture->game, result, false) : NULL;
    for (count += dataset_count(&bench->examples); dataset_count(&bench->examples) < count;) {
        Value row[MOST_COLUMNS] = {0};
        int64_t length = random_between(&bench->random, 0, 7);
        for (int column = 0; column < bench->layout.width - 1; column++) {
            row[column] =
                draw(bench, &layout_declaration(&bench->layout, column)->domain, 0, length);
        }
        Value value = integer_value(dataset_count(&bench->examples));
        REQUIRE(!result || interpret(bench, formula, row, &value));
        SUCCEEDS(bench->task, dataset_add(&bench->examples, row, value.integer));
    }
}

// With an `opening`, which is "" for none, the examples are inputs. Their results are those of the
// formula `result`, or all differ where that is NULL.
static void open_bench(Bench *bench, const char *rules, const char *opening, int64_t count,
                       const char *result) {
    Fixture *fixture = fixture_open(rules, NULL);
    *bench = (Bench){fixture, &fixture->task, .arena = {.task = &fixture->task}, .random = {1}};
    if (opening) {
        const Node *const *position =
            *opening ? expression_fill(&bench->arena, opening, "", NULL)->children : NULL;
        REQUIRE(layout_init_input(&bench->layout, fixture->machine, MEASURE_VALUE, position));
    } else {
        REQUIRE(layout_init(&bench->layout, fixture->machine, MEASURE_VALUE));
    }
    bench->examples = dataset_start(&bench->layout);
    SUCCEEDS(bench->task, constants_collect(fixture->machine, NULL, &bench->constants));
    SUCCEEDS(bench->task, vocabulary_init(&bench->vocabulary, &bench->layout, &bench->constants,
                                          fixture->machine, false));
    add_examples(bench, count, result);
}

static void close_bench(Bench *bench) {
    vocabulary_free(&bench->vocabulary);
    constants_free(&bench->constants);
    dataset_clear(&bench->examples);
    arena_free(&bench->arena);
    fixture_close(bench->fixture);
}

static const char *printed(Bench *bench, const Node *expression) {
    Text text = {.task = bench->task};
    expression_print(&text, expression);
    return text_finish(&text, &bench->arena);
}

static void check_word(Bench *bench, const Word *word) {
    const char *text = printed(bench, word_expression(&bench->vocabulary, word));
    const Formula *formula = formula_parse(bench->fixture->game, text, false);
    if (!formula) {
        FAIL("%s: %s", text, bench->task->error.message);
    }
    for (int64_t index = 0; index < dataset_count(&bench->examples); index++) {
        Value row[MOST_COLUMNS];
        Value value;
        dataset_row(&bench->examples, index, row);
        if (word->values.items[index] != UNDEFINED &&
            (!interpret(bench, formula, row, &value) ||
             value.integer != word->values.items[index])) {
            FAIL("%s differs in row %lld", text, (long long)index);
        }
    }
}

static void every_word_means_what_it_prints(void **state) {
    (void)state;
    static const char *const games[] = {
        "state a[] in int; move a[1:] if len(a) > 5",
        "state x[1..] in 1..; param k; move x[k:] score sum(3 * y for y in x[:2])",
        "state a[], b[], m; move b, a[1:], m if xor(a) != m",
        "state s[] in \"ab.\"; move s[i:] for i in range(len(s)) if s[i:i + 2] == \"ab\"",
        "state s[] in \"0123456789?\", t[] in LOWER; move s[1:], t if s[0] in \"89?\"",
        "state r[][2] in 1..; move r[1:] score sum(y * z for y, z in r)",
        "state rows[][1..]; move rows[1:]",
        "state grid[][] in \".#\"; move grid[1:]",
        "state n, k; move n - 3, k",
    };
    for (int game = 0; game < COUNT_OF(games); game++) {
        Bench bench;
        open_bench(&bench, games[game], NULL, 24, NULL);
        SUCCEEDS(bench.task, vocabulary_evaluate(&bench.vocabulary, &bench.examples, 6));
        const Vocabulary *vocabulary = &bench.vocabulary;
        assert_true(vocabulary->words.count > 200);
        // All of the cheapest, and ever fewer of the rest.
        for (int64_t i = 0; i < vocabulary->words.count; i += 1 + i / 700) {
            if (vocabulary->words.items[i].view) {
                check_word(&bench, &vocabulary->words.items[i]);
            }
        }
        close_bench(&bench);
    }
}

static void a_mapped_view_keeps_names_apart(void **state) {
    (void)state;
    Bench bench;
    open_bench(&bench, "state a[], b[]; move b, a[1:]", NULL, 20, NULL);
    Views views;
    SUCCEEDS(bench.task, vocabulary_views(&bench.vocabulary, &bench.examples, 2, &views));
    assert_true(views.count > 50);
    const Node *name = expression_name(&bench.arena, "v");
    const Node *body = EXPRESSION(&bench.arena, "sum(v + x for x in [1, 2])", NULL);
    for (int64_t i = 0; i < views.count; i++) {
        const View *view = views.items[i];
        int32_t values[20] = {0};
        for (int index = 0; index < COUNT_OF(values); index++) {
            for (int at = view->starts[index]; at < view->starts[index + 1]; at++) {
                values[index] += 2 * view->items[at] + 3;
            }
            values[index] = view->missing && view->missing[index] ? UNDEFINED : values[index];
        }
        const Node *list = view_mapped(&bench.vocabulary, view, name, body);
        check_word(&bench,
                   &(Word){EXPRESSION(&bench.arena, "sum(A)", list), .values.items = values});
    }
    close_bench(&bench);
}

// The cost of the word that is written so, or 0 where there is none up to `most_cost`.
static int cost_of(Bench *bench, const char *text, int most_cost) {
    Vocabulary *vocabulary = &bench->vocabulary;
    SUCCEEDS(bench->task, vocabulary_evaluate(vocabulary, &bench->examples, most_cost));
    int least = 0;
    for (int64_t i = 0; i < vocabulary->words.count; i++) {
        const Word *word = &vocabulary->words.items[i];
        if (word->cost <= most_cost && (least == 0 || word->cost < least) &&
            strcmp(printed(bench, word_expression(vocabulary, word)), text) == 0) {
            least = word->cost;
        }
    }
    return least;
}

typedef struct {
    const char *rules;
    const char *word;
    int cost; // at most
} Feature;

static void check_features(const Feature *features, int count) {
    for (int i = 0; i < count; i++) {
        Bench bench;
        open_bench(&bench, features[i].rules, NULL, 100, NULL);
        int cost = cost_of(&bench, features[i].word, features[i].cost > 3 ? 4 : 3);
        if (cost == 0 || cost > features[i].cost) {
            FAIL("%s has no word %s", features[i].rules, features[i].word);
        }
        close_bench(&bench);
    }
}

static void words_read_as_a_person_writes_them(void **state) {
    (void)state;
    static const Feature features[] = {
        {NUMBERS_GAME, "any(x % 2 for x in a)", 2},
        {NUMBERS_GAME, "gcd(a)", 2},
        {NUMBERS_GAME, "count(x < y for x, y in zip(a, a[1:]))", 2},
        {NUMBERS_GAME, "index([x == 1 for x in a] + [False], False)", 3},
        {"state a[] in 1..; move a[1:]", "mex(a + [0])", 2},
        {"state s[] in \"ab\"; move s[1:] if s[:2] == \"ab\"[turn] * 2",
         "s[:2] == \"ab\"[1 - turn] * 2", 2},
        {"state n, e[n][2] in 1..n; move n, e", "sum(distances(e, 1)[1:])", 1},
        {NUMBERS_GAME, "a[0] % 2", 3},
        {NUMBERS_GAME, "sum(sorted(a)[::-2])", 3},
        {NUMBERS_GAME, "count(a, max(a, default=0))", 3},
        {NUMBERS_GAME, "xor(a) in a", 3},
        {NUMBERS_GAME, "len(distinct(a))", 2},
        {NUMBERS_GAME, "xor(i for i, x in enumerate(a) if x % 2)", 3},
        {NUMBERS_GAME, "count(x % 2 for x in a[::2])", 3},
        {"state a[1..]; move a[1:]", "max(a)", 1},
        {"state a[], b[]; move b, a", "xor(abs(x - y) for x, y in zip(a, b))", 2},
        {"state a[][2]; move a[1:]", "sum(sorted(r[0] + r[1] for r in a)[::2])", 4},
        {LETTERS_GAME, "count(s, \"a\")", 1},
        {LETTERS_GAME, "s[-1] == \"a\"", 2},
        {LETTERS_GAME, "max(len(r) for r in pieces(s, \"a\"))", 2},
        {LETTERS_GAME, "count(x != y for x, y in zip(s, reversed(s)))", 3},
    };
    check_features(features, COUNT_OF(features));
}

static void the_rules_and_hints_seed_the_grammar(void **state) {
    (void)state;
    static const Feature features[] = {
        {NUMBERS_GAME "; lose if xor(a) == 5", "(xor(a) ^ 5) in a", 2},
        {"state a[]; move drop(a, i) for i, y in enumerate(a) if 3 <= y <= 7",
         "count(3 <= x and x <= 7 for x in a)", 1},
        {"state s[] in DIGITS; move s[1:]; win if len(s) == 4 and s[0] in \"358\"",
         "count(x in \"358\" for x in s[:-3])", 2},
        {"state s[] in LOWER; move s[1:] score sum(123 - ord(c) for c in s[:1])",
         "sum(123 - ord(x) for x in s)", 1},
        {"state s[] in \"ab\"; move drop(s, i) for i in 1..len(s) - 2 if s[i - 1] != s[i + 1]",
         "count(s[i - 1] != s[i + 1] for i in 1..len(s) - 2)", 2},
        {NUMBERS_GAME "; hint [x * x % 7 for x in a]", "xor(x * x % 7 for x in a[::2])", 2},
    };
    check_features(features, COUNT_OF(features));
}

static void an_input_is_seeded_through_its_opening(void **state) {
    (void)state;
    Bench bench;
    open_bench(&bench, NUMBERS_GAME "; lose if xor(a) == 3; read A[1..9]; print 0",
               "([y // 5 for y in A], 0)", 100, NULL);
    assert_int_equal(cost_of(&bench, "max(y // 5 for y in A)", 1), 1);
    assert_int_equal(cost_of(&bench, "xor(y // 5 for y in A) ^ 3", 1), 1);
    close_bench(&bench);
}

static void without_an_opening_no_seed_names_the_state(void **state) {
    (void)state;
    Bench bench;
    open_bench(&bench,
               "state a[]; move a[1:]; lose if count(x > 2 * y for x, y in zip(a, A)) == 1\n"
               "read A[1..9]; print 0",
               "", 100, NULL);
    SUCCEEDS(bench.task, vocabulary_evaluate(&bench.vocabulary, &bench.examples, 4));
    assert_int_equal(cost_of(&bench, "max(A)", 1), 1);
    close_bench(&bench);
}

static void only_what_takes_linear_time_is_a_seed(void **state) {
    (void)state;
    static const struct {
        const char *expression;
        bool is_linear;
    } cases[] = {
        {"count(a[i] > a[i - 1] for i in 1..len(a) - 1)", true},
        {"sum(y for r in rows for y in r if y in 1..n)", true},
        {"sum(total(r) for r in rows)", true},
        {"count(a[i:i + 2] == [1, 2] for i in range(len(a)))", true},
        {"len([0] * k) + len(primes(1000))", true},
        {"count(x - 1 in a for x in a)", false},
        {"count(x == max(a) for x in a)", false},
        {"sum(total(a[:i]) for i in range(len(a)))", false},
        {"count(x > y for x, y in combinations(a, 2))", false},
        {"sum(y for x in a for y in 1..x)", false},
        {"sum(1..n)", false},
        {"len([[0] * k] * k)", false},
        {"steps(n)", false},
        {"2 ** n % 3", false},
    };
    Fixture *fixture =
        fixture_open("state a[], rows[][], n; param k in 1..1e5; move a, rows, n - k\n"
                     "def total(r) = sum(r)\n"
                     "def steps(m) = 0 if m == 0 else 1 + steps(m - 1)",
                     NULL);
    for (int i = 0; i < COUNT_OF(cases); i++) {
        const Formula *formula = formula_parse(fixture->game, cases[i].expression, false);
        SUCCEEDS(&fixture->task, formula);
        if (takes_linear_time(fixture->game, formula->root) != cases[i].is_linear) {
            FAIL("%s is misjudged", cases[i].expression);
        }
    }
    fixture_close(fixture);
}

static void sorting_is_cheap_until_order_is_seen_to_matter(void **state) {
    (void)state;
    Bench bench;
    open_bench(&bench, NUMBERS_GAME, NULL, 150, "sum(a)");
    assert_int_equal(cost_of(&bench, "sum(sorted(a)[::2])", 3), 2);
    assert_int_equal(cost_of(&bench, "sum(a[::2])", 3), 0);
    add_examples(&bench, 50, "sum(a[::2])");
    assert_int_equal(cost_of(&bench, "sum(sorted(a)[::2])", 3), 3);
    assert_int_equal(cost_of(&bench, "sum(a[::2])", 3), 2);
    close_bench(&bench);
}

static void the_grammar_builds_on_what_is_promoted(void **state) {
    (void)state;
    Bench bench;
    open_bench(&bench, NUMBERS_GAME, NULL, 100, "sum(a[::2])");
    const char *promoted = "sum(accumulate(x // 3 for x in a))";
    const char *of_list = "xor(accumulate(x // 3 for x in a))";
    const char *of_number = "count(a, sum(accumulate(x // 3 for x in a)))";
    assert_int_equal(cost_of(&bench, of_list, 2), 0);
    SUCCEEDS(bench.task,
             vocabulary_promote(&bench.vocabulary, EXPRESSION(&bench.arena, promoted, NULL), 5));
    assert_int_equal(cost_of(&bench, of_list, 2), 1);
    assert_int_equal(cost_of(&bench, of_number, 3), 3);
    vocabulary_demote(&bench.vocabulary);
    assert_int_equal(cost_of(&bench, of_list, 2), 0);
    close_bench(&bench);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_word_means_what_it_prints),
        cmocka_unit_test(a_mapped_view_keeps_names_apart),
        cmocka_unit_test(words_read_as_a_person_writes_them),
        cmocka_unit_test(the_rules_and_hints_seed_the_grammar),
        cmocka_unit_test(an_input_is_seeded_through_its_opening),
        cmocka_unit_test(without_an_opening_no_seed_names_the_state),
        cmocka_unit_test(only_what_takes_linear_time_is_a_seed),
        cmocka_unit_test(sorting_is_cheap_until_order_is_seen_to_matter),
        cmocka_unit_test(the_grammar_builds_on_what_is_promoted),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
