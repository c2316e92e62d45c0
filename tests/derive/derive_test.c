// Derived rules against the rules as written: the same moves, values and errors, in fewer steps.
#include "derive/derive.h"

#include <string.h>

#include "base/random.h"
#include "contest/input.h"
#include "emit/write/program.h"
#include "support/emitted.h"
#include "support/searching.h"

enum { ROUNDS = 8, CUTS = 3 };

// The parents in P form a tree, and U and W are the two ends of further edges.
static const char declarations[] =
    "read N in 2..1e5, M in 0..1e5, K in 1..50\n"
    "read a[N] in -9..9\nread b[N] in 1..N\nread s[N] in \"ab\"\nread d[N] in DIGITS\n"
    "read g[N][N] in 0..9\nread maze[N][N] in \".#\"\nread edges[M][2] in 1..N\n"
    "read roads[M][3] in 0..1e9\nread U[M] in 1..N\nread W[M] in 1..N\nread P[N - 1] in 1..N\n"
    "read words[M][1..3] in \"ab\"\n"
    "def total(list) = sum(x * x for x in list)\ndef cost(i) = a[i] * b[i]\n"
    "def between(i, j) = sum(a[i:j])\ndef kids(u) = [c for c in 2..N if P[c - 2] == u]\n"
    "def near(list, x) = [w for u, w in list if u == x]\ndef joined(x, y) = [x, y] in edges\n"
    "def size(u) = 1 + sum(size(c) for c in 2..N if P[c - 2] == u and c > u)\n"
    "def ordered = sorted(a)\ndef both = edges + [[w, u] for u, w in edges]\n"
    "def accumulate(x) = 7\ndef follows(u, i) = 0 <= i < N and u == b[i]\n";

// Each takes constant or amortised time where L and R are the ends of a stretch, and V is a vertex.
static const char *const spellings[] = {
    "sum(a[L:R])",
    "sum(a[L:]) + sum(b[:R])",
    "xor(b[L:R])",
    "sum(a[i] for i in range(L, R))",
    "sum(a[i] * b[i] for i in L..R - 1 if a[i] > 0)",
    "sum(abs(a[i] - a[i - 1]) for i in L + 1..R - 1)",
    "sum(a[L + i] for i in range(R - L))",
    "sum(a[R - i] for i in 1..R - L)",
    "sum(x % K for x in a[L:R] if x != 3)",
    "sum(y * y for x in a[L:R] let y = x + K)",
    "sum(sum(digits(x)) for x in b[L:R])",
    "sum(i * i for i in L..R)",
    "sum(a[i % N] for i in L..L + R)",
    "sum(a[b[i] - 1] for i in range(L, R))",
    "sum(100 // x for x in b[L:R])",
    "sum(cost(i) for i in range(L, R))",
    "total(a[L:R])",
    "between(L, R)",
    "sum(ordered[L:R])",
    "(sum(part) + max(part, default=0) let part = a[L:R])",
    "(sum(list[L:R]) let list = sorted(b))",
    "sum((a if V % 2 else b)[L:R])",
    "sum(g[V - 1][L:R])",
    "sum(g[i][V - 1] for i in range(L, R))",
    "sum(g[V - 1])",
    "sum(g[i][j] for i in range(L, R) for j in range(V))",
    "sum(sum(row[:V]) for row in g[L:R])",
    "sum(count(row[L:R], \"#\") for row in maze[:V])",
    "any(\"#\" in row[L:R] for row in maze[V:])",
    "all(maze[i][j] == \".\" for j in range(L, R) for i in range(V))",
    "(\"c\" not in maze[V - 1][L:R])",
    "sum(ord(c) - 96 for c in s[L:R])",
    "sum(int(c) for c in d[L:R])",
    "count(s[L:R], \"a\")",
    "count(a[L:R], K)",
    "count(x for x in a[L:R])",
    "len([x for x in a[L:R] if x < 0])",
    "all(x < 10 for x in a[L:R])",
    "min(a[L:R], default=99)",
    "max(a[i] - b[i] for i in L - 1..R - 1) if L > 0 else 0",
    "max(a[:V]) - min(b[V - 1:])",
    "max(g[V - 1][L:R], default=-1)",
    "gcd(a[L:R])",
    "V - max(a) + len(distinct(b))",
    "(V in b) + (L - 5 in a) + ((L, R) in edges) + (s[:V % 3] in words)",
    "count(b, V) + count(a, L) + index(a, R) + index(edges, [V, R])",
    "[w for u, w in edges if u == V]",
    "[u * w for u, w in edges if V == w and u != L]",
    "[w for u, w in edges if w != L if u == V]",
    "[w for u, w in edges if u < w and u - 1 == L]",
    "[w for u, w in edges if u - V == 0] + [u for u, w in edges if not w != V]",
    "[u + w for u, w in edges if (u == V) != (w == V)]",
    "[u + w for u, w in edges if not (u != V and w != V)]",
    "[e[1] for e in edges if e[0] == V]",
    "[u + w - V for u, w in edges if u == V or w == V]",
    "[w if u == V else u for u, w in edges if V in (u, w)]",
    "[sum(e) for e in edges if V in e]",
    "[u + w for u, w in edges if u == V and w > L or w == V and u > R]",
    "[y for u, w in edges for x, y in [(u, w), (w, u)] if x == V]",
    "[w for u, w in edges + [[w, u] for u, w in edges] if u == V]",
    "[w for u, w in both if u == V]",
    "[w for u, w in (edges if L % 2 else both) if u == V]",
    "[i for i, (u, w) in enumerate(edges) if u == V]",
    "[w + c for u, w, c in roads if u == V]",
    "[u * 9 + w for u, w in edges if u == V and w != u]",
    "[c for u, w, c in roads if u == L and w == R]",
    "[W[i] for i in range(M) if U[i] == V]",
    "[w for u, w in zip(U, W) if u == V]",
    "[W[i] * c + roads[i][2] % 7 for i in range(M) if U[i] == V let c = b[W[i] - 1] if c != L]",
    "[ord(s[w - 1]) + L for u, w in edges if u == V]",
    "[w for u, w in edges if u == b[b[V - 1] - 1]]",
    "[len(w) for w in words if w[:2] == s[V - 1:V + 1]]",
    "[c for c in 2..N if P[c - 2] == V]",
    "[c for c in range(M) if b[c] == V and c != L] if M <= N else []",
    "[c for c in V + 1..N if P[c - 2] == V]",
    "[c for c, p in enumerate(P, 2) if p == V]",
    "[c for c in 2..N if P[c - 2] == V or V > 1 and c == V - 1]",
    "[c for p, list in rooted(edges, 1) if p == V for c in list]",
    "kids(V)",
    "size(V)",
    "near(edges, V)",
    "neighbours(edges, V)",
    "neighbours([(u, w) for u, w, c in roads], V)",
    "[w for w in 1..N if (V, w) in edges]",
    "[w for w in L..N if [V, w] in edges or [w, V] in edges]",
    "[w for w in 1..N if joined(V, w) and w != R]",
    "[k for k in 1..N if any(u == V and w == k or k == u and w == V for u, w in edges)]",
    "[w for w in 1..N if (V, w) in zip(U, W)] + neighbours(zip(U, W), V)",
    "[w for w in 1..N if w in neighbours(edges, V)]",
    "any(u == V and w > R for u, w in edges)",
    "all(u != V for u, w in edges) + sum(V in e for e in edges)",
    "[k for k in 1..V if V % k == 0]",
    "[p for p in primes(V) if V % p == 0]",
    "([V, L] in edges) + (V * 7 - R in [x * x * 9 for x in a])",
    "[k for k in 2..R - 1 if R % k == 0 and k != L]",
};

// These fail on some items or positions, or have no quick form.
static const char *const hazards[] = {
    "sum(100 // x for x in a[L:R])",
    "sum(a[i + 1] for i in L..R)",
    "sum(a[a[i]] for i in range(L, R))",
    "sum(a[i] * (i - L) for i in range(L, R))",
    "sum(a[i] + a[i + V] for i in range(L, R))",
    "sum(a[b[L]:b[R]]) + sum(a[i] for i in a[L]..a[R])",
    "min(a[L:R])",
    "(a[L:R] == sorted(a[L:R])) + 2 * (sorted(s[L:R], reverse=True) != s[L:R])",
    "(edges[L:R] == sorted(edges[L:R])) + 2 * (b[L:V] == sorted(b[L:V], reverse=K > 2))",
    "(s[L:R] == reversed(s[L:R])) + 2 * (a[L:R][::-1] != a[L:R]) + 4 * (s[L:R] == s[L:V][::-1])",
    "[w for u, w in edges if (u == V) ^ (w == b[R])] + [w for u, w in edges if 0 == b[R] - u]",
    "[w for u, w in edges if (u == V and a[w] > 0) != (w == V)]",
    "max(x for x in a[L:R] if x % 2)",
    "sum(a[L:R:2]) + sum(g[R][L:V])",
    "sum(g[i][j] for i in L..R for j in i..V)",
    "sum(len(w[1]) for w in words[L:R])",
    "len([1 // x for x in a[L:R]])",
    "count(s[L:R], \"ab\") + (\"ba\" in s[L:R])",
    "sum(x * 2 ** 60 for x in a[L:R]) // 2 ** 59",
    "any(1 // x > 0 for x in a[L:R])",
    "any(x == V for x in [9 // y for y in a])",
    "[w for u, w in edges if 6 // (w - L) > 0 and u == V]",
    "[w for u, w in edges if u == b[R]]",
    "[w for u, w in edges if u > K and u == b[R]]",
    "[c for c in 1..N if P[c - 1] == V]",
    "[9 // a[c] for c in 0..N - 1 if U[c] == V] + [c for c in 0..M if P[c - 2] == b[R]]",
    "any(b[c + 1] == V for c in range(M))",
    "[k for k in 1..N if any(k == w and a[k] > 0 and u == V or u == k for u, w in edges)]",
    "[k for k in 0..R if any(w > k and a[w - k - 1] == k and u != V for u, w in edges)]",
    "[a[w] + b[w - 1] for u, w in edges if u == V]",
    "[a[w] for u, w in edges if w < L if u == V]",
    "[9 // a[W[i] - 1] if W[i] < R else 0 for i in range(M) if U[i] == V]",
    "[len(y) for x, y in words if x == s[V - 1]]",
    "[w for w in 1..N if (V, w) in roads]",
    "[w for w in 1..N if a[w] > 0 and (V, w) in edges]",
    "[k for k in L..R if V % k == 0]",
    "[k for k in 1..R if is_prime(k)]",
    "[k for k in 1..R if k & (k - 1) == 0] + [k for k in 3..V if 1 == popcount(k) and k != L]",
    "[k for k in 2..R if isqrt(k) ** 2 == k] + [k for k in 0..R if k & -k == k]",
    "[k for k in 1..R if k & -k == k or k == isqrt(k) * isqrt(k)]",
    "[j for j in L..R if abs(V - j) % N == 0]",
    "[k for k in 1..min(V, N - V) if all(g[V - j][V + j - 1] > 1 for j in 1..k)]",
    "[k for k in -2..min(V, N - V) if all(g[V - j][V + j - 1] > 1 for j in range(1, k))]",
    "[k + t for t in 1..2 for k in 0..R if all((j * t + V) % 7 > t for j in t..k - 2)]",
    "[k for k in L..R if all((j * V + K) % 5 for j in V..k) and k != 3]",
    "[j for j in L..R if a[j] > 0 and (K - (j + L)) % V == K]",
    "[j for j in L..R if (j - V) % K == 0 or j % V == 1]",
    "[j for j in L..R if abs(j - K) % V == 1]",
    "[j for j in range(R) if a[j] == a[V - 1]]",
    "len(neighbours(roads, V)) + (b[R] in a)",
    "(N < 4 and (V in [x * 70 for x in U] or (L, R) in edges))",
    "fold(w for u, w in edges if u == t, t=V)",
    "fold(t + 2 for i in 1..N if i == t, t=V) + fold(t // i for i in 2..V if t % i == 0, t=V)",
    "sum(w for u, w in edges if R < N if u == b[R])",
    "sum(w for u, w in edges if follows(u, R))",
    "sum(c for u, w, c in roads if u == V and w == b[R])",
    "fold(t + sum(a[L:t % 5]) for x in b, t=R)",
};

static const char *const ends[][6] = {{"l", "l", "l + 1", "l - 2", "-l", "r - v"},
                                      {"r", "r", "r + 2", "r - 1", "l + K", "-v"},
                                      {"v", "v", "v", "l", "v + 1", "r - 1"}};

// `choices` picks the expressions for L, R and V.
static void append_spelling(Text *text, const char *spelling, const int *choices) {
    for (const char *at = spelling; *at; at++) {
        const char *hole = strchr("LRV", *at);
        int which = *at == 'L' ? 0 : *at == 'R' ? 1 : 2;
        text_format(text, hole ? "(%s)" : "%.1s", hole ? ends[which][choices[which]] : at);
    }
}

static void append_list(Text *text, Random *random, int64_t rows, int64_t count, int64_t low,
                        int64_t high) {
    for (int64_t i = 0; i < rows * count; i++) {
        text_format(text, "%d%c", (int)random_between(random, low, high),
                    (i + 1) % count ? ' ' : '\n');
    }
}

static void append_words(Text *text, Random *random, int64_t rows, int64_t length,
                         const char *alphabet) {
    for (int64_t row = 0; row < rows; row++) {
        for (int64_t i = length > 0 ? length : random_between(random, 1, 3); i > 0; i--) {
            text_format(text, "%c", alphabet[random_between(random, 0, (int)strlen(alphabet) - 1)]);
        }
        text_append(text, "\n");
    }
}

static void append_input(Text *text, Random *random, int64_t n, int64_t m) {
    text_format(text, "%d %d %d\n", (int)n, (int)m, (int)random_between(random, 1, 4));
    append_list(text, random, 1, n, -3, 4);
    append_list(text, random, 1, n, 1, n);
    append_words(text, random, 1, n, "ab");
    append_words(text, random, 1, n, "0189");
    append_list(text, random, n, n, 0, 9);
    append_words(text, random, n, n, "....#");
    append_list(text, random, m, 2, 1, n);
    append_list(text, random, m, 3, 0, n);
    append_list(text, random, 2, m, 1, n);
    for (int64_t child = 2; child <= n; child++) {
        text_format(text, "%d ", (int)random_between(random, 1, child - 1));
    }
    append_words(text, random, m, 0, "ab");
}

static Problem *open_problem(Fixture *fixture, bool plain, const char *input) {
    Problem *problem = malloc(sizeof *problem);
    REQUIRE(problem);
    Tokens tokens = tokens_from_text(&fixture->task, "the input", input, strlen(input));
    SUCCEEDS(&fixture->task,
             problem_open_game(problem, fixture->machine, &(SolverOptions){.plain = plain}) &&
                 input_read_case(problem, &tokens, 1));
    tokens_free(&tokens);
    return problem;
}

static void close_problem(Problem *problem) {
    problem_close(problem);
    free(problem);
}

static Flow note_move(void *data, const Move *move) {
    text_format(data, "%lld ", (long long)move->score.integer);
    return FLOW_CONTINUE;
}

// The scores of a position's moves, or else the error with its place.
static void describe_moves(Machine *machine, const Value *state, Text *text) {
    Task *task = machine_task(machine);
    text_truncate(text, 0);
    if (machine_moves(machine, state, 0, note_move, text) == FLOW_FAILED) {
        text_truncate(text, 0);
        text_format(text, "%d:%d: %s", task->error.place.line, task->error.place.column,
                    task->error.message);
        task_clear(task);
    }
}

static Fixture *open_game_of(const char *spelling, const int *choices) {
    Task task;
    task_init(&task);
    Text rules = {.task = &task};
    bool is_list = strchr("[kn", spelling[0]) != NULL;
    text_format(&rules, "%sstate l in 0..N, r in l..N, v in 1..N\nprint value(0, N, 1)\n%s",
                declarations, is_list ? "move l, r, v score x for x in (" : "move l, r, v score (");
    append_spelling(&rules, spelling, choices);
    text_append(&rules, ")\n");
    Fixture *fixture = fixture_open(text_string(&rules), NULL);
    text_free(&rules);
    return fixture;
}

static void compare_on_all_positions(const char *spelling, const int *choices, Random *random) {
    Fixture *fixture = open_game_of(spelling, choices);
    Text texts[3] = {{.task = &fixture->task}, {.task = &fixture->task}, {.task = &fixture->task}};
    int64_t n = random_between(random, 2, 9);
    append_input(&texts[2], random, n, random_between(random, 0, 3) * n / 2);
    Problem *written = open_problem(fixture, true, texts[2].bytes);
    Problem *derived = open_problem(fixture, false, texts[2].bytes);
    for (int64_t i = 0; i < (n + 1) * (n + 1) * n; i++) {
        Value state[] = {{i % (n + 1)}, {i / (n + 1) % (n + 1)}, {1 + i / (n + 1) / (n + 1)}};
        if (state[0].integer > state[1].integer) {
            continue;
        }
        describe_moves(written->machine, state, &texts[0]);
        describe_moves(derived->machine, state, &texts[1]);
        if (strcmp(text_string(&texts[0]), text_string(&texts[1])) != 0) {
            FAIL("%s\n%s\nat %d %d %d: %s, not %s", fixture->game->source, texts[2].bytes,
                 (int)state[0].integer, (int)state[1].integer, (int)state[2].integer,
                 text_string(&texts[1]), text_string(&texts[0]));
        }
    }
    close_problem(written);
    close_problem(derived);
    for (int i = 0; i < 3; i++) {
        text_free(&texts[i]);
    }
    fixture_close(fixture);
}

static void moves_and_errors_are_those_of_the_rules_as_written(void **state) {
    (void)state;
    Random random = {1};
    for (int round = 0; round < ROUNDS; round++) {
        for (int i = 0; i < COUNT_OF(spellings) + COUNT_OF(hazards); i++) {
            int choices[3] = {0};
            for (int j = 0; round > 0 && j < 3; j++) {
                choices[j] = (int)random_between(&random, 0, COUNT_OF(ends[j]) - 1);
            }
            compare_on_all_positions(i < COUNT_OF(spellings) ? spellings[i]
                                                             : hazards[i - COUNT_OF(spellings)],
                                     choices, &random);
        }
    }
}

// The steps for the moves of some positions whose stretch is long, once the tables are built.
static int64_t steps_of(Machine *machine, int64_t n, Text *scores) {
    int64_t start = 0;
    for (int64_t i = 0; i < 40; i++) {
        start = i == 20 ? task_steps(machine_task(machine)) : start;
        Value position[] = {{1 + i % 20}, {n - i % 20}, {n / 2 + i % 20 + i / 20 * 20}};
        describe_moves(machine, position, scores);
    }
    return task_steps(machine_task(machine)) - start;
}

static void each_spelling_takes_a_few_steps_for_a_position(void **state) {
    (void)state;
    enum { N = 150, MOST_STEPS = 20 * 50 };
    int slow = 0;
    for (int i = 0; i < COUNT_OF(spellings); i++) {
        Fixture *fixture = open_game_of(spellings[i], (int[3]){0});
        Text text = {.task = &fixture->task};
        append_input(&text, &(Random){2}, N, N);
        Problem *problem = open_problem(fixture, false, text.bytes);
        int64_t steps = steps_of(problem->machine, N, &text);
        if (steps > MOST_STEPS || machine_rules(problem->machine) == fixture->game) {
            print_error("%s takes %d steps\n", spellings[i], (int)steps);
            slow++;
        }
        close_problem(problem);
        text_free(&text);
        fixture_close(fixture);
    }
    assert_int_equal(slow, 0);
}

// Returns whether the rules were derived within so many steps and bytes.
static bool derives_within(const char *spelling, int64_t steps, size_t bytes) {
    Fixture *fixture = open_game_of(spelling, (int[3]){0});
    Task *task = &fixture->task;
    task->account.memory_limit = task->account.memory_used + bytes;
    Allowance outer = task_begin_attempt(task, steps);
    (void)derive_rules(fixture->machine);
    SUCCEEDS(task, task_end_attempt(task, outer));
    bool is_derived = machine_rules(fixture->machine) != fixture->game;
    fixture_close(fixture);
    return is_derived;
}

// Ctrl-C or a limit may come at any point.
static void work_that_is_cut_short_leaves_the_rules_as_written(void **state) {
    (void)state;
    enum { AMPLE = 1 << 26 };
    for (int i = 0; i < COUNT_OF(spellings); i++) {
        for (int64_t steps = 100 + i; !derives_within(spellings[i], steps, AMPLE);) {
            steps += 1 + steps / CUTS;
            REQUIRE(steps < AMPLE);
        }
        for (size_t bytes = 1000 + 10 * i; !derives_within(spellings[i], AMPLE, bytes);) {
            bytes += 1 + bytes / CUTS;
            REQUIRE(bytes < AMPLE);
        }
    }
}

// One game, in which every spelling bears on the value of each position.
static void append_whole_game(Text *rules) {
    text_format(rules, "%sstate l in 0..N, r in l..N, v in 1..N\n", declarations);
    text_append(rules, "print [value(l, r, v) for l in 0..N for r in l..N for v in 1..N]\n"
                       "move l + 1, r, v score 0");
    for (int i = 0; i < COUNT_OF(spellings); i++) {
        bool is_list = strchr("[kn", spellings[i][0]) != NULL;
        text_format(rules, "\n    + %d * %s(", i + 1,
                    is_list ? "fold(3 * t % 1009 + x for x in " : "");
        append_spelling(rules, spellings[i], (int[3]){0});
        text_append(rules, is_list ? "), t=0)" : ")");
    }
    text_append(rules, " for once in 0..0\n");
}

// Writes the exact method, without the search for a pattern that `emit` would begin with.
// The source must contain `spelled`.
static void assert_emitted(Fixture *fixture, Language language, const char *input,
                           const char *output, const char *spelled) {
    Machine *machine = machine_copy(fixture->machine, WIDTH_64);
    Plan plan = {.language = language};
    Text source = {.task = &fixture->task};
    SUCCEEDS(&fixture->task, machine && derive_rules(machine) && plan_problem(&plan, machine) &&
                                 write_program(&plan, machine, &source));
    assert_non_null(strstr(source.bytes, spelled));
    assert_source_prints(language, source.bytes, input, output);
    text_free(&source);
    plan_free(&plan);
    machine_destroy(machine);
}

static void compiled_and_emitted_code_agree_with_the_rules_as_written(void **state) {
    (void)state;
    Task task;
    task_init(&task);
    Text texts[3] = {{.task = &task}, {.task = &task}, {.task = &task}};
    append_whole_game(&texts[0]);
    append_input(&texts[1], &(Random){3}, 9, 14);
    Fixture *fixture = fixture_open(texts[0].bytes, NULL);
    Problem *written = open_problem(fixture, true, texts[1].bytes);
    Problem *derived = open_problem(fixture, false, texts[1].bytes);
    SUCCEEDS(&fixture->task, problem_answer(written, &texts[2]));

    Search *search = search_create(derived->machine, &(SearchOptions){.compiles_at_once = true});
    char *expected = texts[2].bytes;
    for (int64_t i = 0; i < 10 * 10 * 9; i++) {
        Value position[] = {{i / 90}, {i / 9 % 10}, {1 + i % 9}};
        int64_t value = 0;
        if (position[0].integer <= position[1].integer) {
            SUCCEEDS(&fixture->task,
                     search_measure(search, MEASURE_VALUE, &(Position){position, 1, 0}, &value));
            assert_int_equal(value, strtoll(expected, &expected, 10));
        }
    }
    assert_true(search_is_compiled(search));
    search_destroy(search);
    assert_emitted(fixture, LANGUAGE_C, texts[1].bytes, texts[2].bytes, "edges->items");
    assert_emitted(fixture, LANGUAGE_PYTHON, texts[1].bytes, texts[2].bytes, "edges");
    close_problem(written);
    close_problem(derived);
    fixture_close(fixture);
    for (int i = 0; i < 3; i++) {
        text_free(&texts[i]);
    }
}

// The rules use `roads` only by its columns, and `edges` by its rows too.
static void emitted_code_holds_rows_as_columns_where_it_can(void **state) {
    (void)state;
    Fixture *fixture = fixture_open(
        "read N in 1..1e5, M in 0..1e5\nread edges[M][2] in 1..N\nread roads[M][3] in 1..N\n"
        "state v in 1..N\n"
        "move w score c + len(roads) for u, w, c in roads if u == v and w < v\n"
        "move u score roads[w % M][2] - roads[-1][0] for u, w in edges if w == v and u < v\n"
        "print [value(v) for v in 1..N], [u * c for u, w, c in roads], sum(edges[0])\n",
        NULL);
    Text texts[2] = {{.task = &fixture->task}, {.task = &fixture->task}};
    Random random = {4};
    text_append(&texts[0], "9 30\n");
    append_list(&texts[0], &random, 30, 2, 1, 9);
    append_list(&texts[0], &random, 30, 3, 1, 9);
    Problem *written = open_problem(fixture, true, texts[0].bytes);
    SUCCEEDS(&fixture->task, problem_answer(written, &texts[1]));
    assert_emitted(fixture, LANGUAGE_C, texts[0].bytes, texts[1].bytes, "grouped(roads_0, roads_2");
    close_problem(written);
    text_free(&texts[0]);
    text_free(&texts[1]);
    fixture_close(fixture);
}

static void generated_code_holds_grids_as_bytes(void **state) {
    (void)state;
    Fixture *fixture = fixture_open("cases 1..2\nread H in 1..3000, W in 1..3000\nread g[H][W] in "
                                    "\".#\"\nread a[H][W] in 0..200\n"
                                    "state r in 0..H - 1, c in 0..W - 1\n"
                                    "move r + 1, c score a[r][~c] if g[r][c] == \".\"\n"
                                    "move r, c + 1 score a[r - 1][c] + ord(g[-r][c - 1])\n"
                                    "print [value(r, c) for r in range(H) for c in range(W)]\n",
                                    NULL);
    static const char INPUT[] = "2\n2 3\n.#.\n#..\n1 200 3\n4 5 6\n1 2\r\n#.\r\n7 8\r\n";
    const SolverOptions options[] = {{.plain = true}, {.compiles_at_once = true}};
    Text outputs[2] = {{.task = &fixture->task}, {.task = &fixture->task}};
    for (int i = 0; i < 2; i++) {
        Problem problem;
        Tokens tokens = tokens_from_text(&fixture->task, "the input", INPUT, strlen(INPUT));
        SUCCEEDS(&fixture->task, problem_open_game(&problem, fixture->machine, &options[i]) &&
                                     input_read_count(&problem, &tokens, &(int64_t){0}));
        for (int number = 1; number <= 2; number++) {
            SUCCEEDS(&fixture->task, input_read_case(&problem, &tokens, number) &&
                                         printer_expect_case(problem.printer, number, 2) &&
                                         problem_answer(&problem, &outputs[i]));
        }
        tokens_free(&tokens);
        problem_close(&problem);
    }
    assert_string_equal(outputs[0].bytes, outputs[1].bytes);
    assert_emitted(fixture, LANGUAGE_C, INPUT, outputs[0].bytes, "g_cells[");
    text_free(&outputs[0]);
    text_free(&outputs[1]);
    fixture_close(fixture);
}

static void a_helper_that_builds_a_list_from_one_end_is_a_loop(void **state) {
    (void)state;
    Fixture *fixture = fixture_open(
        "read N in 2..1e5\nread P[N - 1] in 1..N\nstate v in 1..N\n"
        "def above(u, k) = [] if k == 0 or u == 1 else [P[u - 2]] + above(P[u - 2], k - 1)\n"
        "def path(u) = path(P[u - 2]) + [u, -u] + digits(u * 12) if u > 1 else [1, 0]\n"
        "def odd(u, w) = [] if u == 1 else (odd(p, w + u) if u % 2 else [(u, w)] + odd(p, u) let p "
        "= "
        "P[u - 2])\n"
        "def name(u) = \"r\" if u == 1 else str(u * 7) + \"/\" + name(P[u - 2])\n"
        "def both(u) = [u] if u == 1 else [u] + both(P[u - 2]) + [u]\n"
        "move w for u in above(v, 1 + v % 3) for w in above(u, 2)\n"
        "print grundy(v), above(v, 9), path(v), odd(v, 1), name(v), both(v) for v in 1..N\n",
        NULL);
    static const char INPUT[] = "9\n1 2 2 3 5 4 7 8\n";
    Text output = {.task = &fixture->task};
    Problem *written = open_problem(fixture, true, INPUT);
    SUCCEEDS(&fixture->task, problem_answer(written, &output));
    assert_emitted(fixture, LANGUAGE_C, INPUT, output.bytes, "return reversed_list(built(");
    close_problem(written);
    text_free(&output);
    fixture_close(fixture);
}

static void a_test_of_a_letter_goes_before_a_long_range(void **state) {
    (void)state;
    Fixture *fixture = fixture_open("read N in 0..1e9\nstate x, c in [\"R\", \"K\"]\n"
                                    "move x - k, c for k in 1..x if c == \"R\"\n"
                                    "move x - 1, c if c == \"K\"\n"
                                    "print grundy(N, \"K\"), grundy(N % 9, \"R\")\n",
                                    NULL);
    Text output = {.task = &fixture->task};
    Problem *problem = open_problem(fixture, false, "7\n");
    SUCCEEDS(&fixture->task, problem_answer(problem, &output));
    assert_string_equal(output.bytes, "1 7\n");
    assert_int_not_equal(machine_rules(problem->machine)->moves[0].clauses.items[0]->kind,
                         NODE_FOR);
    close_problem(problem);
    text_free(&output);
    fixture_close(fixture);
}

static void short_windows_of_one_heap_look_up_their_level(void **state) {
    (void)state;
    Fixture *fixture = fixture_open(
        "read N in 1..1e5, K in 1..40\nread a[N] in -9..9\nstate i in 0..N\n"
        "move i + k score max(a[i:i + k]) - min(a[i:i + k + 2]) for k in 1..min(K, N - i)\n"
        "print [value(i) for i in 0..N], [gcd(a[i - k:i]) for k in 0..K for i in 0..N]\n",
        NULL);
    for (int length = 1; length < 100; length *= 4) {
        Text texts[3] = {
            {.task = &fixture->task}, {.task = &fixture->task}, {.task = &fixture->task}};
        text_format(&texts[2], "%d 40\n", length);
        append_list(&texts[2], &(Random){5}, length, 1, -9, 9);
        for (int i = 0; i < 2; i++) {
            Problem *problem = open_problem(fixture, i == 0, texts[2].bytes);
            SUCCEEDS(&fixture->task, problem_answer(problem, &texts[i]));
            close_problem(problem);
        }
        assert_string_equal(texts[0].bytes, texts[1].bytes);
        if (length == 64) {
            assert_emitted(fixture, LANGUAGE_C, texts[2].bytes, texts[0].bytes, "level_starts");
        }
        for (int i = 0; i < 3; i++) {
            text_free(&texts[i]);
        }
    }
    fixture_close(fixture);
}

static void compiled_code_reports_the_errors_of_columns_and_chains(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"move v - 1 if edges[v][0] > 0", "the index 5 is out of range for a length of 2"},
        {"def up(u) = [] if u == 1 else [u - 1] + up(P[u - 1])\nmove 0 if v > 0 and any(u == 4 for "
         "u in up(v))",
         "the index 8 is out of range for a length of 5"},
    };
    static const char INPUT[] = "2 5\n1 2\n3 4\n1 1 1 9 4\n";
    for (int i = 0; i < COUNT_OF(cases); i++) {
        char rules[300];
        snprintf(rules, sizeof rules,
                 "read M in 1..9, N in 1..9\nread edges[M][2] in 1..9\nread P[N] in 1..9\n"
                 "state v in 0..9\nprint wins(N)\n%s\n",
                 cases[i][0]);
        Fixture *fixture = fixture_open(rules, NULL);
        Problem problem;
        Text output = {.task = &fixture->task};
        Tokens tokens = tokens_from_text(&fixture->task, "the input", INPUT, strlen(INPUT));
        SUCCEEDS(&fixture->task, problem_open_game(&problem, fixture->machine,
                                                   &(SolverOptions){.compiles_at_once = true}) &&
                                     input_read_case(&problem, &tokens, 1) &&
                                     printer_expect_case(problem.printer, 1, 1));
        assert_false(problem_answer(&problem, &output));
        assert_contains(fixture->task.error.message, cases[i][1]);
        text_free(&output);
        tokens_free(&tokens);
        problem_close(&problem);
        fixture_close(fixture);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(moves_and_errors_are_those_of_the_rules_as_written),
        cmocka_unit_test(each_spelling_takes_a_few_steps_for_a_position),
        cmocka_unit_test(work_that_is_cut_short_leaves_the_rules_as_written),
        cmocka_unit_test(compiled_and_emitted_code_agree_with_the_rules_as_written),
        cmocka_unit_test(emitted_code_holds_rows_as_columns_where_it_can),
        cmocka_unit_test(generated_code_holds_grids_as_bytes),
        cmocka_unit_test(a_test_of_a_letter_goes_before_a_long_range),
        cmocka_unit_test(short_windows_of_one_heap_look_up_their_level),
        cmocka_unit_test(a_helper_that_builds_a_list_from_one_end_is_a_loop),
        cmocka_unit_test(compiled_code_reports_the_errors_of_columns_and_chains),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
