#include "support/random_problem.h"

#include <ctype.h>
#include <inttypes.h>
#include <string.h>

#include "base/numbers.h"
#include "positions/random_codes.h"
#include "support/families.h"
#include "support/testing.h"

enum { MOST_INTEGERS = 3 };

// The `read` variables. The domains of the first three depend on the problem.
static const struct {
    const char *declaration;
    const char *domains[9];
} inputs[INPUT_COUNT] = {
    {"N", {NULL}},
    {"M", {NULL}},
    {"K", {NULL}},
    {"A[N]", {"-9..9", "0..9", "1..9", "1..N", "-5..-1", "0..1e9", "-1e18..1e18", "1..9e18"}},
    {"B[N]", {"1..N", "1..N", "0..N", "0..1", "-2..N"}},
    {"P[N - 1]", {"1..N"}},
    {"S[N]", {"\"ab\""}},
    {"G[N][N]", {"0..9", "1..N", "-1e9..1e9"}},
    {"H[N][K]", {"\"ab\""}},
    {"E[M][2]", {"1..N", "1..N", "0..N", "-1..N", "0..1e9"}},
    {"R[M][3]", {"1..N", "0..1e9"}},
    {"U[M]", {"1..N", "0..200"}},
    {"W[M]", {"1..N", "-3..3"}},
    {"Z", {"0..2147483647", "0..4e18", "-9223372036854775807..9223372036854775807"}},
};

// An integer of the state. Queries stay between `low` and `high`.
typedef struct {
    const char *name;
    const char *low;
    const char *high;
    bool is_open; // the domain has no upper end
    bool rises;   // in play
} Integer;

typedef struct {
    Grammar grammar;
    Random *random;
    ProblemStyle style;
    Text rules;
    int depth; // of expressions
    const Family *family;
    Integer integers[MOST_INTEGERS];
    int integer_count; // besides a family's `a`
    // The first two integers are the ends of an interval, or only move back along their diagonals.
    bool is_interval;
    bool is_diagonal;
    bool has_points;
    bool has_values; // Grundy values
} Author;

#define FORMAT(author, ...) arena_format((author)->grammar.arena, __VA_ARGS__)
#define EXPAND(author, ...) expand(author, PICK(&(author)->grammar, __VA_ARGS__))

static const char *expand(Author *author, const char *form) {
    return grammar_expand(&author->grammar, form, author->depth);
}

static const char *pick_form(Author *author, const char *const *forms) {
    return expand(author, grammar_pick(&author->grammar, forms));
}

static const char *replaced(Author *author, const char *text, char mark, const char *filling) {
    const char *at = strchr(text, mark);
    return at ? FORMAT(author, "%.*s%s%s", (int)(at - text), text, filling,
                       replaced(author, at + 1, mark, filling))
              : text;
}

// For a score or a payoff.
static const char *number(Author *author) {
    if (author->family && !one_in(author->random, 3)) {
        return pick_form(author, author->family->numbers);
    }
    return author->style == PROBLEM_HEAPS
               ? EXPAND(author, "$n - 2 * $n", "A[$n % N]", "7", "$n * 1e9 + $d", "$i", "$a")
               : EXPAND(author, "$i", "$a");
}

static const char *condition(Author *author) {
    return author->family ? FORMAT(author, "(%s + %s) %% 3", number(author), expand(author, "$n"))
                          : expand(author, "$b");
}

// The ends of a domain. The first few may also be left open, and the last few use the variable `a`.
static const char *const ranges[][2] = {
    {"0", "N"},      {"0", "N"},     {"0", "N"},         {"0", "M"},         {"1", "N"},
    {"-3", "M + 1"}, {"K", "N + K"}, {"-N", "-1"},       {"0", "N // 2"},    {"1e12", "1e12 + N"},
    {"a", "N"},      {"a", "N"},     {"0", "2 * a + 6"}, {"a - K", "a + 2"}, {"0", "a * a % 7"},
    {"0", "N - a"},  {"0", "a"}};
enum { OPEN_RANGES = 7, FIXED_RANGES = 10 };

static void write_integer(Author *author, int index) {
    Random *random = author->random;
    bool may_follow = index == 1 && strcmp(author->integers[0].high, "N") == 0;
    int64_t range = random_between(random, 0, (may_follow ? COUNT_OF(ranges) : FIXED_RANGES) - 1);
    range = author->is_interval ? 0 : range;
    Integer *integer = &author->integers[index];
    *integer = (Integer){.name = FORMAT(author, "%c", 'a' + index),
                         .low = index == 2 ? "0" : ranges[range][0],
                         .high = index == 2 ? "2" : ranges[range][1],
                         .is_open = index < 2 && range < OPEN_RANGES &&
                                    author->style != PROBLEM_CYCLES && one_in(random, 2)};
    integer->rises = !integer->is_open && *integer->low != 'a' && one_in(random, 2);
    integer->rises = author->is_interval && index < 2 ? index == 0 : integer->rises;
    text_format(&author->rules, "%s %s in %s..%s", index > 0 ? "," : "state", integer->name,
                integer->low, integer->is_open ? "" : integer->high);
    grammar_declare(&author->grammar, integer->name, 'i');
}

static void write_state(Author *author) {
    const char *rest = "";
    if (author->style == PROBLEM_FAMILY) {
        author->family = &families[random_between(author->random, 0, family_count - 1)];
        const char *declarations = author->family->declarations;
        rest = declarations + strcspn(declarations, "\n");
        author->integer_count = one_in(author->random, 3);
        text_format(&author->rules, "%.*s%s", (int)(rest - declarations), declarations,
                    author->integer_count > 0 ? ", n in -1..1" : "");
        grammar_declare(&author->grammar, "a", author->family->symbol);
        grammar_declare(&author->grammar, author->integer_count > 0 ? "n" : "K", 'i');
    } else {
        author->integer_count = 1 + !one_in(author->random, 4) + one_in(author->random, 5);
        bool is_pair = author->style == PROBLEM_HEAPS && author->integer_count > 1;
        author->is_interval = is_pair && one_in(author->random, 6);
        author->is_diagonal = is_pair && !author->is_interval && one_in(author->random, 6);
        for (int i = 0; i < author->integer_count; i++) {
            write_integer(author, i);
        }
    }
    text_format(&author->rules, "%s\n",
                replaced(author, rest, '#', author->integer_count > 0 ? ", n" : ""));
    if (!author->has_values && one_in(author->random, 3)) {
        grammar_declare(&author->grammar, "turn", 'i');
    }
}

// Clauses that end by giving `k` a value, which is positive where play must end.
static const char *amounts(Author *author) {
    if (author->style == PROBLEM_HEAPS || one_in(author->random, 4)) {
        return EXPAND(author, " let k = 1", " let k = 1", " for k in 1..K", " for k in 1..$o",
                      " for k in 1..$o", " for k in 1..min($o, $o)", " for k in 1..N",
                      " for k in range(1, min(K, $o) + 1)", " for k in squares($o)",
                      " for k in [1, 4]", " for k in B if k > 0", " for k in 2..$o // 2",
                      " for k in powers(2, $o)", " for k in 1..$o - $o + 1", " for k in 1..300",
                      " for k in 1..$p", " for k in K..2 * K + 9", " for k in 1..N if 2 * k < $o",
                      " for k in 0..$o if k > $o - K if k > 0", " for k in [1, K, $o + 1] if k > 0",
                      " for j, i in [(1, 0), (2, K)] for h in 1..K let k = h * j + i",
                      " for j in 1..K for i in 0..min(2, $o) if A[j % N] != i let k = i + j",
                      " if $o > 1 for k in B if k > 0", " if $o % 3 for k in 1..K");
    }
    const char *clauses = EXPAND(author, "$g", "$g", "$g$h", "$h$g", "$h");
    return FORMAT(author, "%s%s", clauses,
                  author->style == PROBLEM_INPUT
                      ? EXPAND(author, " let k = $x if k > 0", " let k = 1 + $i % 3",
                               " let k = $x - $o if k > 0")
                      : EXPAND(author, " let k = $x", " let k = $p", " for k in [-1, 1]"));
}

// The first variable to change goes its own way, so that play ends. `*` stands for that sign.
static const char *integer_target(Author *author) {
    bool is_free = author->style == PROBLEM_CYCLES || author->style == PROBLEM_ANY_RULES;
    int64_t first = random_between(author->random, 0, author->integer_count - 1);
    const char *target = "";
    for (int i = 0; i < author->integer_count; i++) {
        const Integer *integer = &author->integers[i];
        Grammar *grammar = &author->grammar;
        const char *form =
            i < first    ? "#"
            : is_free    ? PICK(grammar, "#", "# + k", "# - k", "k", "$x", "$p", "(# + k) % N + 1")
            : i == first ? PICK(grammar, "# * k", "# * k", "# * k", "# * k", "# * k * k", "# * 1")
            : integer->is_open || one_in(author->random, 2)
                ? PICK(grammar, "#", "#", "#", "# * k", "# * k", "# * 1", "# * K", "min(#, k)")
                : PICK(grammar, "#", "# + k", "# - k", "# - 1", "k", "max(#, k)", "2 - #", "$p");
        const char *text = replaced(author, replaced(author, form, '#', integer->name), '*',
                                    integer->rises ? "+" : "-");
        target = FORMAT(author, "%s%s%s", target, i > 0 ? ", " : "", expand(author, text));
    }
    return target;
}

// A move of an interval's ends, or one that goes back along the diagonals but not along each axis.
static const char *pair_target(Author *author, const char **clauses) {
    static const char *const interval_steps[][2] = {{"k", "0"}, {"0", "k"}, {"1", "k"}, {"k", "k"}};
    static const char *const diagonal_steps[][2] = {
        {"k + 1", "-1"}, {"-1", "k + 1"}, {"2 * k", "-k"}, {"-k", "k + 2"}};
    const char *const *steps =
        (author->is_interval ? interval_steps
                             : diagonal_steps)[random_between(author->random, 0, 3)];
    const char *ends[2];
    for (int i = 0; i < 2; i++) {
        const Integer *integer = &author->integers[i];
        ends[i] = FORMAT(author, "%s %c (%s)", integer->name, integer->rises ? '+' : '-', steps[i]);
    }
    if (author->is_interval) {
        *clauses = FORMAT(author, "%s if %s <= %s%s", *clauses, ends[0], ends[1],
                          PICK(&author->grammar, "", "", " + 1"));
    }
    return FORMAT(author, "%s, %s%s", ends[0], ends[1],
                  author->integer_count > 2 ? PICK(&author->grammar, ", c", ", 2 - c") : "");
}

// A move that names where one variable lands.
static const char *landing(Author *author, const char **clauses) {
    int64_t landed = random_between(author->random, 0, author->integer_count - 1);
    const char *target = "";
    for (int i = 0; i < author->integer_count; i++) {
        target = FORMAT(author, "%s%s%s", target, i > 0 ? ", " : "",
                        i == landed ? "k" : author->integers[i].name);
    }
    Grammar *grammar = &author->grammar;
    const char *form =
        author->integers[landed].rises
            ? PICK(grammar, " for k in # + 1..$o", " for k in # + 1..min(N, # + K)")
            : PICK(grammar, " for k in range($o, #)", " for k in max(0, # - K)..# - 1",
                   " for k in range(#) if # - k <= $o");
    *clauses = expand(author, replaced(author, form, '#', author->integers[landed].name));
    return target;
}

// Where the clauses of a move start, which is outside all brackets.
static const char *clause_text(const char *move) {
    for (int depth = 0; *move; move++) {
        if (depth == 0 && (strncmp(move, " for ", 5) == 0 || strncmp(move, " if ", 4) == 0 ||
                           strncmp(move, " let ", 5) == 0)) {
            break;
        }
        depth += (*move == '(' || *move == '[') - (*move == ')' || *move == ']');
    }
    return move;
}

static void write_move(Author *author, bool is_first) {
    const char *clauses = NULL;
    const char *target = NULL;
    if (author->family) {
        const char *move = pick_form(author, author->family->moves);
        clauses = clause_text(move);
        target = FORMAT(author, "%.*s%s", (int)(clauses - move), move,
                        author->integer_count ? FORMAT(author, ", %s - 1", condition(author)) : "");
    } else if (author->style == PROBLEM_HEAPS && one_in(author->random, 6)) {
        target = landing(author, &clauses);
        author->grammar.names[author->grammar.name_count++] = (Name){"k", 'i'};
    } else {
        clauses = amounts(author);
        author->grammar.names[author->grammar.name_count++] = (Name){"k", 'i'};
        target = author->is_interval || author->is_diagonal ? pair_target(author, &clauses)
                                                            : integer_target(author);
    }
    if (author->has_values && author->integer_count == 1 && !author->family &&
        !author->integers[0].rises && one_in(author->random, 4)) {
        text_append(&author->rules, "split [z, a - k - z]");
        clauses = FORMAT(author, "%s for z in %s", clauses,
                         PICK(&author->grammar, "0..a - k", "1..a - k - 1", "range(a - k)"));
    } else if (author->has_values && one_in(author->random, 5)) {
        text_format(&author->rules, "split [(%s), (%s)]%s", target,
                    author->family ? target : integer_target(author),
                    PICK(&author->grammar, "", "", "", "[:1]", "[1:] * 3"));
    } else {
        text_format(&author->rules, "move %s", target);
    }
    if (author->has_points && (is_first || !one_in(author->random, 4))) {
        text_format(&author->rules, " score %s",
                    author->is_interval && one_in(author->random, 2)
                        ? PICK(&author->grammar, "sum(A[a:a + k])", "k * K - 1", "sum(A[a:b])",
                               "sum(A[j % N] for j in b - k..b)", "A[a] - A[b - 1]")
                        : number(author));
    }
    text_append(&author->rules, one_in(author->random, 12) ? expand(author, " ways abs($p)") : "");
    text_append(&author->rules, !author->has_values && one_in(author->random, 8) ? " again" : "");
    text_append(&author->rules, clauses);
    if (one_in(author->random, 4)) {
        text_format(&author->rules, " if %s", condition(author));
    }
    bool is_partizan = !author->has_values && one_in(author->random, 8);
    text_format(&author->rules, "%s\n",
                is_partizan ? PICK(&author->grammar, " if turn", " if turn == 0") : "");
    author->grammar.name_count = author->grammar.outer_count;
}

static void write_endings(Author *author) {
    while (one_in(author->random, 3)) {
        const char *result = author->has_points ? FORMAT(author, "payoff %s", number(author))
                                                : PICK(&author->grammar, "win", "lose", "draw");
        text_format(&author->rules, "%s if %s\n", result,
                    author->family ? FORMAT(author, "%s == 2", number(author))
                                   : EXPAND(author, "$o == $p", "$o - $o == 2", "$o < 2", "$b",
                                            "$i % 11 == 5", "$o >= N$t"));
    }
    if (one_in(author->random, 3)) {
        text_append(&author->rules, author->has_points
                                        ? FORMAT(author, "payoff %s\n", number(author))
                                        : "misere\n");
    }
}

// It asks about the first position of play, or about many.
static void write_print(Author *author) {
    const char *state = "";
    const char *clauses = "";
    bool is_single = one_in(author->random, 2);
    if (author->family) {
        state = FORMAT(author, "%s%s", pick_form(author, author->family->starts),
                       author->integer_count > 0 ? ", 0" : "");
    }
    for (int i = 0; !author->family && i < author->integer_count; i++) {
        const Integer *integer = &author->integers[i];
        const char *start = replaced(author, integer->rises ? integer->low : integer->high, 'a',
                                     FORMAT(author, "(%s)", state));
        state =
            FORMAT(author, "%s%s%s", state, i > 0 ? ", " : "", is_single ? start : integer->name);
        if (!is_single) {
            clauses =
                FORMAT(author, "%s for %s in %s(%s..%s)[::1 + N // 8]", clauses, integer->name,
                       PICK(&author->grammar, "", "reversed"), integer->low, integer->high);
        }
    }
    const char *query = author->has_points                                 ? "value"
                        : author->has_values && !one_in(author->random, 4) ? "grundy"
                                                                           : "wins";
    text_format(&author->rules, "print %s(%s)", query, state);
    if (one_in(author->random, 2)) {
        text_format(&author->rules, ", count_winning_moves(%s)", state);
    }
    if (!author->has_values && one_in(author->random, 2)) {
        text_format(&author->rules, ", draws(%s, turn=1)", state);
    }
    if (!author->has_points && !author->has_values &&
        one_in(author->random, author->style == PROBLEM_CYCLES ? 2 : 8)) {
        text_format(&author->rules, ", -1 if draws(%s) else length(%s)", state, state);
    }
    if (!author->family && author->integer_count == 1 && one_in(author->random, 4)) {
        text_format(&author->rules, ", count_losing(%s, %s)", author->integers[0].low, state);
    }
    text_format(&author->rules, "%s\n", clauses);
}

// A statement that makes every move of a small state of integers.
static const char *survey(Author *author) {
    const char *state = "";
    const char *clauses = "";
    for (int i = 0; i < author->integer_count; i++) {
        const Integer *integer = &author->integers[i];
        state = FORMAT(author, "%s%s, ", state, integer->name);
        clauses = FORMAT(author, "%s for %s in %s..%s", clauses, integer->name, integer->low,
                         integer->high);
    }
    return FORMAT(author, "print sum(count_winning_moves(%sturn=t)%s for t in 0..1)\n", state,
                  clauses);
}

// The limits are those of the input, or so far beyond it that no table fits.
static void write_reads(Author *author, RandomProblem *problem) {
    Grammar *grammar = &author->grammar;
    bool is_large = author->style == PROBLEM_HEAPS && !strchr(author->rules.bytes, 'G');
    problem->size = author->family ? 6 : !is_large ? 9 : author->integer_count == 1 ? 200 : 36;
    const char *size = FORMAT(author, "%d", problem->size);
    const char *limit = author->family ? PICK(grammar, size, "36")
                        : is_large     ? PICK(grammar, size, size, "210", "210", "1e9")
                                       : PICK(grammar, size, "70", "70", "1e5", "1e5");
    problem->has_cases = !one_in(author->random, 3);
    problem->domains[0] =
        FORMAT(author, "%d..%s", 1 + (author->family || one_in(author->random, 2)), limit);
    problem->domains[1] = FORMAT(author, "%d..%s", one_in(author->random, 2), limit);
    problem->domains[2] = author->family ? "1..3" : PICK(grammar, "1..4", "1..9", "2..2");
    for (int i = 3; i < INPUT_COUNT; i++) {
        problem->domains[i] = !strchr(author->rules.bytes, *inputs[i].declaration) ? NULL
                              : author->family && i == 3                           ? "0..3"
                                                         : grammar_pick(grammar, inputs[i].domains);
    }
    // Many cases make a solution worth packing.
    text_append(&author->rules, !problem->has_cases ? ""
                                : author->family    ? "cases 1..1e7\n"
                                                    : "cases 1..20\n");
    for (int i = 0; i < INPUT_COUNT; i++) {
        if (problem->domains[i]) {
            text_format(&author->rules, "read %s in %s\n", inputs[i].declaration,
                        problem->domains[i]);
        }
    }
}

RandomProblem random_problem(Random *random, Arena *arena, ProblemStyle style) {
    bool is_wild = style == PROBLEM_ANY_RULES;
    Author author = {
        .grammar = {random, arena, .caution = is_wild ? 2 : 12, .helper_count = HELPER_COUNT},
        .random = random,
        .style = style,
        .rules.task = arena->task};
    author.depth = (int)random_between(random, 0, 1) + is_wild + (style == PROBLEM_INPUT);
    author.has_points = is_wild || (style != PROBLEM_CYCLES && one_in(random, 3));
    author.has_values = !author.has_points && style != PROBLEM_CYCLES && one_in(random, 2);
    write_state(&author);
    for (int64_t i = 0, count = random_between(random, 1, 3 - is_wild); i < count; i++) {
        write_move(&author, i == 0);
    }
    if (!author.has_values) {
        write_endings(&author);
    }
    do {
        write_print(&author);
    } while (one_in(random, 6));
    for (int i = HELPER_COUNT - 1; i >= 0; i--) {
        if (strstr(author.rules.bytes, FORMAT(&author, "f%d", i))) {
            text_append(&author.rules, grammar_helper(&author.grammar, i));
        }
    }
    RandomProblem problem = {0};
    write_reads(&author, &problem);
    problem.rules = FORMAT(&author, "%s", author.rules.bytes);
    bool is_small = style == PROBLEM_INPUT || style == PROBLEM_CYCLES;
    problem.thorough_rules =
        FORMAT(&author, "%s%s", problem.rules, is_small ? survey(&author) : "");
    text_free(&author.rules);
    return problem;
}

// Reads a number such as `-1e9`, `N` or `N - 1`. `sizes` has the values of N, M and K.
static int64_t read_end(const char *text, const int64_t *sizes) {
    if (isupper(*text)) {
        return sizes[(*text == 'M') + 2 * (*text == 'K')] - (text[1] == ' ');
    }
    char *rest = NULL;
    int64_t end = strtoll(text, &rest, 10);
    for (int64_t zeros = *rest == 'e' ? strtoll(rest + 1, NULL, 10) : 0; zeros > 0; zeros--) {
        end *= 10;
    }
    return end;
}

// Most items are small, so that they meet each other, and the others are at the ends.
static void append_item(Random *random, const char *domain, const int64_t *sizes, Text *input) {
    if (*domain == '"') {
        text_append(input, one_in(random, 2) ? "a" : "b");
        return;
    }
    int64_t low = read_end(domain, sizes);
    int64_t high = read_end(strstr(domain, "..") + 2, sizes);
    int64_t item = !one_in(random, 6)
                       ? random_between(random, larger(low, -9), smaller(high, larger(sizes[0], 9)))
                   : one_in(random, 2) ? low
                                       : high;
    text_format(input, "%" PRId64 " ", item);
}

void random_case(Random *random, const RandomProblem *problem, Text *input) {
    int64_t sizes[3] = {0};
    for (int i = 0; i < 3; i++) {
        int64_t low = read_end(problem->domains[i], sizes);
        int64_t high = smaller(read_end(problem->domains[i] + 3, sizes), problem->size);
        sizes[i] = random_between(random, one_in(random, 2) ? low : larger(low, high - 3), high);
        text_format(input, "%" PRId64 "\n", sizes[i]);
    }
    for (int i = 3; i < INPUT_COUNT; i++) {
        const char *outer = strchr(inputs[i].declaration, '[');
        const char *inner = strrchr(inputs[i].declaration, '[');
        int64_t rows = outer != inner ? read_end(outer + 1, sizes) : 1;
        for (int64_t row = 0; problem->domains[i] && row < rows; row++) {
            for (int64_t left = inner ? read_end(inner + 1, sizes) : 1; left > 0; left--) {
                append_item(random, problem->domains[i], sizes, input);
            }
            text_append(input, "\n");
        }
    }
}
