#include "support/random_rules.h"

#include "support/testing.h"

typedef enum { STATE_INTEGERS, STATE_LIST, STATE_STRING } StateKind;

typedef struct {
    Random *random;
    unsigned features; // those that this game has
    StateKind kind;
    int count; // of integers in the state
    Text *text;
} Author;

#define PICK(author, ...)                                                                          \
    pick(author, (const char *const[]){__VA_ARGS__}, COUNT_OF(((const char *const[]){__VA_ARGS__})))

static int roll(Author *author, int low, int high) {
    return (int)random_between(author->random, low, high);
}

static const char *pick(Author *author, const char *const *choices, int count) {
    return choices[roll(author, 0, count - 1)];
}

static bool sometimes(Author *author, unsigned feature) {
    return (author->features & feature) && roll(author, 0, 1);
}

// With `canon`, a sequence is read only in ways that it does not change.
static void write_term(Author *author) {
    bool symmetric = author->features & RULES_CANON;
    if (sometimes(author, RULES_TURN)) {
        text_append(author->text, "turn");
    } else if (roll(author, 0, 4) == 0) {
        text_append(author->text, PICK(author, "p", "1", "3", "-2"));
    } else if (author->kind == STATE_INTEGERS) {
        text_format(author->text, "%c", 'a' + roll(author, 0, author->count - 1));
    } else if (author->kind == STATE_LIST) {
        text_append(author->text, symmetric ? PICK(author, "sum(a)", "xor(a)", "max(a, default=0)")
                                            : PICK(author, "len(a)", "sum(a[::2])", "index(a, 1)"));
    } else {
        text_append(author->text, symmetric ? PICK(author, "len(s)", "count(s, \"x\")")
                                            : PICK(author, "index(s, \"xo\")", "(s < \"ox\")"));
    }
}

static void write_number(Author *author, int depth) {
    int form = depth == 0 ? 0 : roll(author, 0, 4);
    if (form == 0) {
        write_term(author);
        return;
    }
    text_append(author->text, form == 1 ? PICK(author, "abs", "popcount", "mixed") : "");
    text_append(author->text, form == 2 ? PICK(author, "min(", "max(", "gcd(") : "(");
    write_number(author, depth - 1);
    if (form == 3) {
        text_append(author->text, PICK(author, " // 2", " % 3", " >> 1", " << 2", " // -3"));
    } else if (form != 1) {
        text_append(author->text,
                    form == 2 ? ", " : PICK(author, " + ", " - ", " * ", " & ", " | "));
        write_number(author, depth - 1);
    }
    text_append(author->text, ")");
}

static void write_condition(Author *author) {
    write_number(author, 2);
    text_append(author->text,
                PICK(author, " % 2 == 0", " % 3 != 1", " > 1", " in [0, 2, 3]", " < 5"));
}

// An expression for variable `changed` and another for the rest, with `x` standing for each.
static void write_integers(Author *author, int changed, const char *expression,
                           const char *others) {
    for (int i = 0; i < author->count; i++) {
        text_append(author->text, i > 0 ? ", " : "");
        for (const char *byte = i == changed ? expression : others; *byte; byte++) {
            text_format(author->text, "%c", *byte == 'x' ? 'a' + i : *byte);
        }
    }
}

// Writes a move up to its options, and returns its clauses.
static const char *write_integer_move(Author *author) {
    int changed = roll(author, 0, author->count - 1);
    if (sometimes(author, RULES_SPLITS)) {
        bool listed = roll(author, 0, 2);
        text_append(author->text, "split [(");
        write_integers(author, changed, listed ? "x - k" : "x - j", listed ? "x" : "x // 2");
        if (listed) {
            text_append(author->text, "), (");
            write_integers(author, changed, "min(k, x) - 1", "0");
        }
        text_append(author->text, listed ? ")]" : ") for j in k..2]");
        return listed ? "for k in 1..4" : "for k in 1..2";
    }
    text_append(author->text, "move ");
    write_integers(
        author, changed,
        sometimes(author, RULES_REPEATS) ? PICK(author, "(x + k) % 7", "x * k % 5") : "x - k", "x");
    return PICK(author, "for k in 1..2", "for k in [1, 3, 4]", "for k in powers(2, 9)", "let k = p",
                "for k in 1..a", "for k in squares(a)", "for k in primes(p + 3)",
                "for k in divisors(abs(a))", "for k in range(1, 6, p)", "let k = 1 + mixed(a)");
}

static const char *write_list_move(Author *author) {
    if (sometimes(author, RULES_SPLITS)) {
        text_append(author->text, "split [[y for y in a if y < x], [y for y in a if y > x]]");
        return "for x in distinct(a)";
    }
    text_append(author->text, sometimes(author, RULES_REPEATS)
                                  ? "move put(a, i, (x + k) % 3)"
                                  : PICK(author, "move put(a, i, x - k)", "move drop(a, i)",
                                         "move [y - k * (y >= x) for y in a]"));
    return PICK(author, "for i, x in enumerate(a) for k in 1..x",
                "for i in range(len(a)) let x, k = a[i], p");
}

static const char *write_string_move(Author *author) {
    if (sometimes(author, RULES_SPLITS)) {
        text_append(author->text, "split [s[:i], s[i + 1:]]");
    } else {
        text_append(author->text, sometimes(author, RULES_REPEATS)
                                      ? "move put(s, i, \"x\" if c == \"o\" else \"o\")"
                                      : PICK(author, "move drop(s, i)", "move s[:i] + s[i + 1:]"));
    }
    return PICK(author, "for i, c in enumerate(s)", "for i, c in enumerate(s) if c == \"x\"",
                "for i in range(len(s)) let c = s[i] if i in [0, len(s) - 1]");
}

static void write_move(Author *author) {
    const char *clauses = author->kind == STATE_INTEGERS ? write_integer_move(author)
                          : author->kind == STATE_LIST   ? write_list_move(author)
                                                         : write_string_move(author);
    if (author->features & RULES_POINTS) {
        text_append(author->text, " score ");
        write_number(author, 2);
        text_append(author->text, PICK(author, "", "", " * 1000", " * 3e9"));
    }
    text_append(author->text, PICK(author, "", "", " ways 2", " ways p"));
    text_format(author->text, "%s %s", sometimes(author, RULES_AGAIN) ? " again" : "", clauses);
    if (roll(author, 0, 1)) {
        text_append(author->text, " if ");
        write_condition(author);
    }
    text_append(author->text, "\n");
}

static void write_ending(Author *author) {
    if (author->features & RULES_POINTS) {
        text_append(author->text, "payoff ");
        write_number(author, 1);
        text_append(author->text, "\npayoff ");
        write_number(author, 1);
    } else {
        text_append(author->text, PICK(author, "win", "lose", "draw"));
    }
    text_append(author->text, " if ");
    write_number(author, 2);
    text_append(author->text, " % 7 == 2\n");
}

// Draws a third of the allowed features, and drops those that cannot go together.
static void choose_features(Author *author, unsigned allowed) {
    unsigned features = allowed & (RULES_SEQUENCES | RULES_CANON) & random_bits(author->random);
    for (unsigned feature = RULES_SPLITS; feature <= RULES_REPEATS; feature *= 2) {
        features |= roll(author, 0, 2) == 0 ? allowed & feature : 0;
    }
    features &= features & RULES_POINTS ? ~(RULES_MISERE | RULES_REPEATS) : ~0;
    features &= features & RULES_SPLITS ? ~(RULES_ENDINGS | RULES_REPEATS) : ~0;
    author->features = features;
    author->kind = features & RULES_SEQUENCES ? (StateKind)roll(author, STATE_LIST, STATE_STRING)
                                              : STATE_INTEGERS;
    author->count = roll(author, 1, features & RULES_SPLITS ? 1 + roll(author, 0, 1) : 3);
}

void random_rules(Random *random, unsigned features, Text *rules) {
    Author author = {.random = random, .text = rules};
    choose_features(&author, features);
    if (author.kind == STATE_INTEGERS) {
        text_append(rules, "state ");
        write_integers(&author, -1, "", "x");
        text_append(rules, PICK(&author, "\n", "\n", " in -1..\n", " in 0..99 + p\n"));
    } else {
        text_append(rules, author.kind == STATE_LIST ? "state a[]\n" : "state s[] in \"xo\"\n");
    }
    text_format(rules, "param p in 1..3 default %d\n", roll(&author, 1, 3));
    text_append(rules, "def mixed(n) = (mixed(n // 2) + n) % 3 if n > 0 else 0\n");
    for (int count = roll(&author, 1, 3); count > 0; count--) {
        write_move(&author);
    }
    if (author.features & RULES_ENDINGS) {
        write_ending(&author);
    }
    text_append(rules, author.features & RULES_MISERE ? "misere\n" : "");
    if ((author.features & RULES_CANON) && author.kind != STATE_INTEGERS) {
        text_append(rules, author.kind == STATE_LIST ? "canon sorted(a)\n"
                                                     : "canon min(s, reversed(s))\n");
    }
}

Position random_position(Random *random, const Game *game, int size, Arena *arena) {
    Value *state = arena_allocate(arena, game->state_count, sizeof *state);
    REQUIRE(state);
    for (int i = 0; i < game->state_count; i++) {
        const Type *type = game->state[i].variable.type;
        if (!type_is_sequence(type)) {
            state[i].integer = random_between(random, 0, size);
            continue;
        }
        int64_t length = random_between(random, 0, type == &type_string ? size : size / 2);
        Value *items = list_create(arena, length, &state[i]);
        REQUIRE(items);
        for (int64_t j = 0; j < length; j++) {
            items[j].integer = type == &type_string ? "xo"[random_between(random, 0, 1)]
                                                    : random_between(random, 0, size);
        }
    }
    return (Position){state, 1, game->partizan ? (int)random_between(random, 0, 1) : 0};
}
