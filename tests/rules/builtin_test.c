// Every row of the table of builtins goes through every back end, and what its columns claim holds.
#include <string.h>

#include "base/numbers.h"
#include "codegen/module.h"
#include "rules/builtin.h"
#include "support/emitted.h"
#include "support/testing.h"

// The rows of CLASS_DERIVED come last. Rules cannot name them, so tests/derive/ covers them.
#define NAMED_BUILTINS BUILTIN_HASH_PLACES

// A call of each builtin, and what `print` shows of it. The arguments use i = 12, a = [3, 1, 0, 3]
// and s = "abcab", so that no back end can work them out in advance.
static const char *const samples[NAMED_BUILTINS][2] = {
    [BUILTIN_ABS] = {"abs(-i)", "12"},
    [BUILTIN_GCD] = {"gcd(i, -18)", "6"},
    [BUILTIN_LCM] = {"lcm(i, 18)", "36"},
    [BUILTIN_ISQRT] = {"isqrt(i)", "3"},
    [BUILTIN_POPCOUNT] = {"popcount(i)", "2"},
    [BUILTIN_BIT_LENGTH] = {"bit_length(i)", "4"},
    [BUILTIN_CTZ] = {"ctz(i)", "2"},
    [BUILTIN_IS_PRIME] = {"is_prime(i + 1)", "1"},
    [BUILTIN_MODULAR_POWER] = {"pow(2, i + 1, i - 5)", "2"},
    [BUILTIN_DIGITS] = {"digits(i, i - 9)", "1 1 0"},
    [BUILTIN_DIVISORS] = {"divisors(i)", "1 2 3 4 6 12"},
    [BUILTIN_FACTORS] = {"factors(i)", "2 2 3"},
    [BUILTIN_ZECKENDORF] = {"zeckendorf(i)", "1 3 8"},
    [BUILTIN_STEPPED_RANGE] = {"range(i, 0, i - 17)", "12 7 2"},
    [BUILTIN_POWERS] = {"powers(i - 9, i)", "1 3 9"},
    [BUILTIN_SQUARES] = {"squares(i)", "1 4 9"},
    [BUILTIN_PRIMES] = {"primes(i)", "2 3 5 7 11"},
    [BUILTIN_FIBONACCIS] = {"fibonaccis(i)", "1 2 3 5 8"},
    [BUILTIN_LEN] = {"len(a)", "4"},
    [BUILTIN_SUM] = {"sum(a)", "7"},
    [BUILTIN_XOR] = {"xor(a)", "1"},
    [BUILTIN_MEX] = {"mex(a)", "2"},
    [BUILTIN_GCD_OF] = {"gcd([i, 18] + a[2:3])", "6"},
    [BUILTIN_FOLD] = {"fold(2 * t + x for x in a, t=i)", "223"},
    [BUILTIN_LET] = {"(m * m let m = i + 1)", "169"},
    [BUILTIN_COUNTS] = {"counts(s)", "2 2 1"},
    [BUILTIN_RUNS] = {"runs(sorted(s))", "aa bb c"},
    [BUILTIN_ACCUMULATE] = {"accumulate(a)", "3 4 4 7"},
    [BUILTIN_DISTANCES] = {"distances([a[:2], a[2:]], i - 11)", "2 0 -1 1"},
    [BUILTIN_ROOTED] = {"rooted([a[:2], a[2:]], i - 9)", "0  1  3 1 0"},
    [BUILTIN_ANY] = {"any(a)", "1"},
    [BUILTIN_ALL] = {"all(a)", "0"},
    [BUILTIN_COUNT_TRUE] = {"count(a)", "3"},
    [BUILTIN_MIN_OF] = {"min(a)", "0"},
    [BUILTIN_MAX_OF] = {"max(a)", "3"},
    [BUILTIN_COUNT] = {"count(s, s[:i - 10])", "2"},
    [BUILTIN_INDEX] = {"index(s, s[2:i - 8])", "2"},
    [BUILTIN_MIN] = {"min(i, 5, 7)", "5"},
    [BUILTIN_MAX] = {"max(5, i, 7)", "12"},
    [BUILTIN_SORTED] = {"sorted(a)", "0 1 3 3"},
    [BUILTIN_REVERSED] = {"reversed(s)", "bacba"},
    [BUILTIN_DISTINCT] = {"distinct(a)", "3 1 0"},
    [BUILTIN_PUT] = {"put(a, i - 13, i)", "3 1 0 12"},
    [BUILTIN_DROP] = {"drop(a, i - 11)", "3 0 3"},
    [BUILTIN_ENUMERATE] = {"enumerate(a, i)", "12 3 13 1 14 0 15 3"},
    [BUILTIN_ZIP] = {"zip(a, s)", "3 a 1 b 0 c 3 a"},
    [BUILTIN_SUBSETS] = {"subsets(s[:2])", " a b ab"},
    [BUILTIN_COMBINATIONS] = {"combinations(s[:3], i - 10)", "ab ac bc"},
    [BUILTIN_PERMUTATIONS] = {"permutations(s[:3])", "abc acb bac bca cab cba"},
    [BUILTIN_NEIGHBOURS] = {"neighbours([a[:2], a[2:]], i - 9)", "0 1"},
    [BUILTIN_REACH] = {"reach([a[:2], a[2:]], i - 11)", "0 1 3"},
    [BUILTIN_PIECES] = {"pieces(s, s[1:i - 10])", "a ca "},
    [BUILTIN_JOIN] = {"join([s, \"-\", s])", "abcab-abcab"},
    [BUILTIN_INT] = {"int(s[:2], i)", "131"},
    [BUILTIN_STR] = {"str(a)", "3 1 0 3"},
    [BUILTIN_ORD] = {"ord(s[1:i - 10])", "98"},
    [BUILTIN_CHR] = {"chr(i + 86)", "b"},
};

// Uses that the back ends treat apart.
static const char *const variants[][2] = {
    {"fold(t + x for x in a if x > i, t=i)", "12"},
    {"fold(x > t for x in a, t=0)", "1"},
    {"fold((u, t + u * x) for x in a let t, u = p, p=(0, 1))", "3 13"},
    {"fold((p[1], p[0]) for c in s, p=(i, False))", "0 12"},
    {"fold(p if x else (p[1], p[0]) for x in a, p=(1, 2))", "2 1"},
    {"fold(c + s for c in s, s=\"\")", "bacba"},
    {"fold(t[:-1] if t and t[-1] > x else t + [x] for x in a + a, t=[])", "0 3"},
    {"fold((n + 1, t + c) for c in s let n, t = p if n < 3, p=(0, \"-\"))", "3 -abc"},
    {"fold(t + y for x in a for y in 1..x if t % 2 == 0 or y > 1, t=0)", "12"},
    {"fold(t + fold(u + t for y in 1..x, u=1) for x in a, t=0)", "17"},
    {"fold(put(g, k, g[k - 1] + g[k]) for k in 1..3, g=a), a", "3 4 4 7 3 1 0 3"},
    {"fold(put(g, -k, sum(g)) for k in 1..2, g=a)", "3 1 11 7"},
    {"fold(put(g, v, 1 + sum(g[u] for u in c)) for v, c in rooted(zip(a, 4..7), 3), g=[0] * 8)",
     "0 0 0 3 1 0 0 1"},
    {"[(y + i let y = x * i let i = 1) for x in a]", "37 13 1 37"},
    {"(a[u], c let a = sorted(a) let u, c = 1, s[2])", "1 c"},
    {"gcd(a[:0]), gcd([-i]), accumulate(x > 0 for x in a)", "0 12 1 2 2 3"},
    {"[len(r) for r in runs([a, a, a[1:]])], len(runs(a[:0]))", "2 1 0"},
    {"counts(zip(a, s)), counts(((i, [1]), (i, []), (i, [1])))", "2 1 1 2 1"},
    {"distances([], 2), rooted([(0, 1), (1, 2), (2, 0), (1, 1)], 0)", "-1 -1 0 2  1  0 1 2"},
    // The shorthands.
    {"put([s, s], 1, i - 13, \"-\"), put(put(put([a, a], 0, 0, i), -1, a[1], 7), a[2], 1, 8)",
     "abcab abca- 12 8 0 3 3 7 0 3"},
    {"[at(a, k, i) for k in -1..4], at(s, i, \"none\"), at(sorted(s), a[0] * a[1], \"\")",
     "12 3 1 0 3 12 none b"},
    {"join(at([s[:1], s[1:3]], r, c, \"-\") for r in -1..2 for c in -1..1)", "----a--bc---"},
    {"cells([a[:1], [], a[:2]]), i, cells([s, s[2:]], s[0])", "0 0 2 0 2 1 12 0 0 0 3 1 1"},
    {"[10 * r + c + row for row in [i] for r, c in cells([a, a], row // 4)]", "12 15 22 25"},
    {"around([s, s, s], 1, 1), i, around([a], 0, 0), around([s[:1], s], 1, i - 8)",
     "0 1 1 0 1 2 2 1 12 0 1 1 3"},
    {"[10 * x + y for y in [1] for x in [0] for x, y in around([s, s], y, x)]", "0 11"},
    {"transposed([s[:3], s[3:]]), transposed([a, a[::-1]]), len(transposed([s][:0]))",
     "aa bb 3 3 1 0 0 1 3 3 0"},
    {"product(s[:2], 1..2), len(product(a, a[:0])), product(a[:2])", "a 1 a 2 b 1 b 2 0 3 1"},
    {"[x * y for x, y in product(a[:2], repeat=2)], len(product(a, repeat=0))", "9 3 3 1 1"},
    {"product(0..1, repeat=i - 10), [join(p) for p in product(s[:2], \"-\", repeat=i - 11)]",
     "0 0 0 1 1 0 1 1 a- b-"},
    {"len(cells([])), len(transposed([])), at([], 0, i), len(product([], a))", "0 0 12 0"},
};

static const char declarations[] =
    "param i in int default 12, a[] in int default [3, 1, 0, 3], s[] in LOWER default \"abcab\"\n";

// Rules with a `print` for each builtin, and their output.
typedef struct {
    Task task;
    Text rules;
    Text output;
} Samples;

static int gather_samples(void **state) {
    Samples *all = *state = malloc(sizeof *all);
    REQUIRE(all);
    task_init(&all->task);
    all->rules = all->output = (Text){.task = &all->task};
    text_append(&all->rules, declarations);
    for (Builtin builtin = 0; builtin < NAMED_BUILTINS; builtin++) {
        if (!samples[builtin][0]) {
            FAIL("%s has no sample", builtin_name(builtin));
        }
        text_format(&all->rules, "print %s\n", samples[builtin][0]);
        text_format(&all->output, "%s\n", samples[builtin][1]);
    }
    for (int i = 0; i < COUNT_OF(variants); i++) {
        text_format(&all->rules, "print [(%s)]\n", variants[i][0]);
        text_format(&all->output, "%s\n", variants[i][1]);
    }
    return 0;
}

static int free_samples(void **state) {
    Samples *all = *state;
    text_free(&all->rules);
    text_free(&all->output);
    free(all);
    return 0;
}

static const Node *sample_call(const Fixture *fixture, int index) {
    return fixture->game->prints[index].items->children[0];
}

static void the_interpreter_has_them_in_both_widths(void **state) {
    const Samples *all = *state;
    Fixture *fixture = fixture_open(all->rules.bytes, NULL);
    for (Width width = WIDTH_64; width <= WIDTH_EXACT; width++) {
        Machine *machine = machine_copy(fixture->machine, width);
        Text output = {.task = &fixture->task};
        for (int i = 0; i < fixture->game->print_count; i++) {
            assert_int_equal(node_builtin(sample_call(fixture, i)),
                             i < NAMED_BUILTINS ? i : BUILTIN_NONE);
            SUCCEEDS(&fixture->task, machine_print(machine, &fixture->game->prints[i], &output));
        }
        assert_string_equal(text_string(&output), all->output.bytes);
        text_free(&output);
        machine_destroy(machine);
    }
    fixture_close(fixture);
}

static void run_time_c_has_them(void **state) {
    const Samples *all = *state;
    Fixture *fixture = fixture_open(all->rules.bytes, NULL);
    Translator *translator = translator_create(fixture->game, &(Dialect){.hosted = true});
    REQUIRE(translator);
    Scope function = translator_begin_function(translator);
    for (int i = 0; i < fixture->game->print_count; i++) {
        const Node *call = sample_call(fixture, i);
        translator_line(translator, "if (which == %d) return shown(%s, %s);", i,
                        translate_shape(translator, call->type), translate_boxed(translator, call));
    }
    translator_line(translator, "return 0;");
    translator_end_function(translator, function, "show", "static List show(int which)");
    Module *module =
        module_load(fixture->machine, translator, "",
                    "EXPORT List entry(int which) { ENTER(0); LEAVE(show(which)); }", 1);
    translator_destroy(translator);
    SUCCEEDS(&fixture->task, module && module_attach(module));
    module_prepare_call(module);
    Text output = {.task = &fixture->task};
    for (int i = 0; i < fixture->game->print_count; i++) {
        const List *shown = ((const List *(*)(int))module_function(module, "entry"))(i);
        REQUIRE(shown);
        value_print(&output, WIDTH_64, STYLE_FLAT, &type_string, (Value){.list = shown});
        text_append(&output, "\n");
    }
    assert_string_equal(text_string(&output), all->output.bytes);
    text_free(&output);
    module_unload(module);
    fixture_close(fixture);
}

static void emitted_c_and_python_have_them(void **state) {
    const Samples *all = *state;
    Contest *contest = contest_open(all->rules.bytes);
    assert_emitted_print(contest, NULL, "", all->output.bytes);
    contest_close(contest);
}

// `otherwise` is for a row that gives no bound.
static int64_t bound_value(BuiltinBound bound, const Value *arguments, int64_t otherwise) {
    Value argument = arguments[bound.argument];
    int64_t measure = 0;
    if (bound.measure == OF_VALUE || bound.measure == OF_MAGNITUDE) {
        measure = bound.measure == OF_VALUE ? argument.integer : llabs(argument.integer);
    } else if (bound.measure == OF_BITS) {
        measure = argument.integer ? 64 - __builtin_clzll(magnitude(argument.integer)) : 0;
    } else if (bound.measure == OF_ROOT) {
        measure = integer_square_root(larger(argument.integer, 0));
    } else if (bound.measure == OF_LENGTH) {
        measure = argument.list->length;
    }
    return bound.measure == OF_NOTHING ? otherwise : bound.factor * measure + bound.offset;
}

static bool is_in_range(const Node *call, const Value *arguments, Value result) {
    const BuiltinRow *row = node_row(call);
    List items = type_is_sequence(call->type) ? *result.list : (List){1, &result};
    bool inside = items.length >= bound_value(row->shortest, arguments, 0) &&
                  items.length <= larger(bound_value(row->longest, arguments, INT64_MAX), 0);
    for (int64_t i = 0; i < items.length; i++) {
        inside &= items.items[i].integer >= bound_value(row->low, arguments, INT64_MIN) &&
                  items.items[i].integer <= bound_value(row->high[0], arguments, INT64_MAX) &&
                  items.items[i].integer <= bound_value(row->high[1], arguments, INT64_MAX);
    }
    return inside;
}

static bool meets_needs(const Node *call, const Value *arguments) {
    bool met = true;
    for (int i = 0; i < 2; i++) {
        BuiltinNeed need = node_row(call)->needs[i];
        Value argument = arguments[need.argument];
        bool of_length = need.kind == NEED_LENGTH || need.kind == NEED_ITEM;
        int64_t size = of_length ? argument.list->length : argument.integer;
        if (need.kind == NEED_INDEX) {
            met &= -arguments[0].list->length <= size && size < arguments[0].list->length;
        } else if (need.kind == NEED_BETWEEN || need.kind == NEED_LENGTH) {
            met &= need.low <= size && size <= need.high;
        } else if (need.kind != NEED_NOTHING) {
            met &= need.kind != NEED_CONTENTS && size != 0;
        }
    }
    return met;
}

static void check_columns(Fixture *fixture, const Node *call) {
    Value arguments[4] = {{0}};
    Value result;
    for (int i = 0; i < call->count; i++) {
        SUCCEEDS(&fixture->task,
                 machine_evaluate(fixture->machine, call->children[i], NULL, 0, &arguments[i]));
    }
    if (machine_evaluate(fixture->machine, call, NULL, 0, &result)
            ? !is_in_range(call, arguments, result)
            : meets_needs(call, arguments)) {
        FAIL("the row is wrong for %s", samples[call->builtin][0]);
    }
    task_clear(&fixture->task);
}

static void preconditions_and_ranges_are_true(void **state) {
    const Samples *all = *state;
    static const char *const lists[] = {"a=[] s=\"\"", "a=[0] s=a", "a=[2,0,1,-4] s=aaaa"};
    for (int i = 0; i < COUNT_OF(lists); i++) {
        Fixture *fixture = fixture_open(all->rules.bytes, lists[i]);
        for (int64_t integer = -100; integer <= 300; integer++) {
            SUCCEEDS(&fixture->task,
                     machine_set_parameter(fixture->machine, 0, integer_value(integer)));
            for (Builtin builtin = 0; builtin < NAMED_BUILTINS; builtin++) {
                check_columns(fixture, sample_call(fixture, builtin));
            }
        }
        fixture_close(fixture);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_interpreter_has_them_in_both_widths),
        cmocka_unit_test(run_time_c_has_them),
        cmocka_unit_test(emitted_c_and_python_have_them),
        cmocka_unit_test(preconditions_and_ranges_are_true),
    };
    return cmocka_run_group_tests(tests, gather_samples, free_samples);
}
