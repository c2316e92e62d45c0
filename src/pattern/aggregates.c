// Words for lists and strings: the numbers that sum one up, whatever its length. Each is a fold of
// a view, which is a list of numbers made from the variable. Nearly all take about linear time.
#include <string.h>

#include "pattern/vocabulary.h"

enum { LARGEST_CUT = 24, MOST_MODULI = 4 };

// A list of numbers, written as `item for name in source`.
typedef struct {
    const char *source;
    const char *name;
    const char *item; // the same pointer as `name` where the source holds the numbers themselves
    int cost;
} View;

typedef struct {
    Vocabulary *vocabulary;
    const char *list; // the variable
    const char *x;    // free names
    const char *y;
    int64_t least; // item that the domain allows, where that is a plain number above 0; else 0
    const char *fallback; // what `min` and `max` need where the list may be empty
} Subject;

// Text that lasts as long as the vocabulary. After a failure it is "".
#define WRITE(subject, ...) or_empty(arena_format(&(subject)->vocabulary->arena, __VA_ARGS__))

static const char *or_empty(const char *text) {
    return text ? text : "";
}

static const char *argument_of(const Subject *subject, View view) {
    return view.item == view.name
               ? view.source
               : WRITE(subject, "%s for %s in %s", view.item, view.name, view.source);
}

static View sliced(const Subject *subject, View view, const char *slice, int cost) {
    return (View){WRITE(subject, "%s[%s]", view.source, slice), view.name, view.item,
                  view.cost + cost};
}

static View mapped(const Subject *subject, View view, const char *suffix, int cost) {
    Arena *arena = &subject->vocabulary->arena;
    const char *item = phrase_inside(arena, phrase_of(view.item), BINDING_PRODUCT);
    return (View){view.source, view.name, WRITE(subject, "%s %s", item, suffix), view.cost + cost};
}

static void add_fold(const Subject *subject, const char *fold, View view) {
    vocabulary_add(subject->vocabulary, view.cost, "%s(%s)", fold, argument_of(subject, view));
}

static void add_extremes(const Subject *subject, View view) {
    const char *argument = argument_of(subject, view);
    if (view.item != view.name && *subject->fallback) {
        argument = WRITE(subject, "[%s]", argument);
    }
    vocabulary_add(subject->vocabulary, view.cost, "max(%s%s)", argument, subject->fallback);
    vocabulary_add(subject->vocabulary, view.cost, "min(%s%s)", argument, subject->fallback);
}

// The xor of the items, and of their remainders by what may be the period of one item's game.
static void add_xors(const Subject *subject, View view) {
    Vocabulary *vocabulary = subject->vocabulary;
    const Layout *layout = vocabulary->layout;
    add_fold(subject, "xor", view);
    const Integers *numbers = &vocabulary->constants->numbers;
    for (int64_t i = 0, count = 0; i < numbers->count && count < MOST_MODULI; i++) {
        if (numbers->items[i] >= 2 && numbers->items[i] < LARGEST_TERM_VALUE) {
            const char *suffix = WRITE(subject, "%% %lld", (long long)numbers->items[i] + 1);
            add_fold(subject, "xor", mapped(subject, view, suffix, 1));
            count++;
        }
    }
    for (int column = 0; column < layout->parameter_count; column++) {
        const Variable *variable = layout_variable(layout, column);
        if (type_is_number(variable->type)) {
            const char *suffix = WRITE(subject, "%% (%s + 1)", variable->name);
            add_fold(subject, "xor", mapped(subject, view, suffix, 1));
        }
        const Variable *next = layout_variable(layout, column + 1);
        if (column + 1 < layout->parameter_count && type_is_number(variable->type) &&
            type_is_number(next->type)) {
            const char *suffix =
                WRITE(subject, "%% (%s + %s) // %s", variable->name, next->name, variable->name);
            add_fold(subject, "xor", mapped(subject, view, suffix, 2));
        }
    }
}

// Every other item, counted from either end.
static void add_alternates(const Subject *subject, View view, bool sums) {
    static const char *const slices[] = {"::2", "1::2", "::-2", "-2::-2"};
    for (int i = 0; i < COUNT_OF(slices); i++) {
        View half = sliced(subject, view, slices[i], 1);
        add_xors(subject, half);
        if (sums) {
            add_fold(subject, "sum", half);
            add_fold(subject, "count", mapped(subject, half, "% 2", 1));
            add_fold(subject, "count", mapped(subject, half, "% 2 == 0", 1));
        }
    }
}

static void add_ends(const Subject *subject, View view) {
    static const char *const places[] = {"0", "-1", "1", "-2"};
    for (int i = 0; i < COUNT_OF(places); i++) {
        const char *item = WRITE(subject, "%s[%s]", view.source, places[i]);
        const char *name = view.item == view.name ? NULL : strstr(view.item, "(");
        if (name) {
            // The item is a call on the name, such as `ord(x) - 96`.
            item = WRITE(subject, "%.*s(%s%s", (int)(name - view.item), view.item, item,
                         name + 1 + strlen(view.name));
        }
        vocabulary_add(subject->vocabulary, view.cost + i / 2 * 2, "%s", item);
    }
}

static void add_counts(const Subject *subject) {
    Vocabulary *vocabulary = subject->vocabulary;
    const char *a = subject->list;
    const char *x = subject->x;
    vocabulary_add(vocabulary, 2, "count(%s > 0 for %s in %s)", x, x, a);
    vocabulary_add(vocabulary, 2, "count(%s > 1 for %s in %s)", x, x, a);
    vocabulary_add(vocabulary, 2, "count(%s %% 2 for %s in %s)", x, x, a);
    for (int value = 0; value <= 2; value++) {
        vocabulary_add(vocabulary, 2 + value / 2, "count(%s, %d)", a, value);
    }
    vocabulary_add(vocabulary, 3, "count(%s %% 2 == 0 for %s in %s)", x, x, a);
    for (int residue = 0; residue < 3; residue++) {
        vocabulary_add(vocabulary, 4, "count(%s %% 3 == %d for %s in %s)", x, residue, x, a);
    }
    vocabulary_add(vocabulary, 3, "count(%s, max(%s%s))", a, a, subject->fallback);
    vocabulary_add(vocabulary, 3, "count(%s, min(%s%s))", a, a, subject->fallback);
    vocabulary_add(vocabulary, 3, "xor(%s) in %s", a, a);
    // How many items have the highest bit of the xor.
    vocabulary_add(vocabulary, 3, "count((%s ^ %s) < %s for %s in [xor(%s)] for %s in %s)", x,
                   subject->y, x, subject->y, a, x, a);
    // How many items from each end are 1: a stretch of forced moves.
    vocabulary_add(vocabulary, 3, "index([%s > 1 for %s in %s], True)", x, x, a);
    vocabulary_add(vocabulary, 4, "index([%s > 1 for %s in reversed(%s)], True)", x, x, a);
}

// Where items stand, and how far they are from being in order.
static void add_places(const Subject *subject) {
    Vocabulary *vocabulary = subject->vocabulary;
    const char *a = subject->list;
    const char *x = subject->x;
    const char *y = subject->y;
    vocabulary_add(vocabulary, 3, "index(%s, min(%s%s))", a, a, subject->fallback);
    vocabulary_add(vocabulary, 3, "index(%s, max(%s%s))", a, a, subject->fallback);
    vocabulary_add(vocabulary, 4, "count(%s != %s for %s, %s in zip(%s, sorted(%s)))", x, y, x, y,
                   a, a);
    vocabulary_add(vocabulary, 4, "count(%s > %s for %s, %s in zip(%s, %s[1:]))", x, y, x, y, a, a);
    vocabulary_add(vocabulary, 5, "count(%s > %s for %s, %s in combinations(%s, 2))", x, y, x, y,
                   a);
    vocabulary_add(vocabulary, 4, "sum(%s * %s for %s, %s in enumerate(%s))", y, x, y, x, a);
    vocabulary_add(vocabulary, 4, "xor(%s for %s, %s in enumerate(%s) if %s %% 2)", y, y, x, a, x);
}

// Xor with a modulus other than 2: whether some bit is set in a number of items that it does not
// divide.
static void add_bit_counts(const Subject *subject, int cost, const char *modulus) {
    const char *a = subject->list;
    vocabulary_add(
        subject->vocabulary, cost,
        "any(sum(%s >> %s & 1 for %s in %s) %% %s for %s in range(bit_length(max(%s%s))))",
        subject->x, subject->y, subject->x, a, modulus, subject->y, a, subject->fallback);
}

static void add_other_xors(const Subject *subject) {
    const Layout *layout = subject->vocabulary->layout;
    add_bit_counts(subject, 4, "3");
    add_bit_counts(subject, 5, "4");
    for (int column = 0; column < layout->parameter_count; column++) {
        const Variable *variable = layout_variable(layout, column);
        if (type_is_number(variable->type)) {
            add_bit_counts(subject, 4, WRITE(subject, "(%s + 1)", variable->name));
        }
    }
}

static void add_multiplicities(const Subject *subject) {
    const char *a = subject->list;
    vocabulary_add(subject->vocabulary, 3, "len(distinct(%s))", a);
    vocabulary_add(subject->vocabulary, 3, "sorted(%s)[::2] == sorted(%s)[1::2]", a, a);
    vocabulary_add(subject->vocabulary, 3, "%s == reversed(%s)", a, a);
    vocabulary_add(subject->vocabulary, 4, "%s == sorted(%s)", a, a);
    vocabulary_add(subject->vocabulary, 3, "count(%s != %s for %s, %s in zip(%s, %s[1:]))",
                   subject->x, subject->y, subject->x, subject->y, a, a);
}

// The distances between neighbours less `width`, and from the least item allowed to the first.
static View gaps_of(const Subject *subject, const char *list, int width, int cost) {
    const char *source = WRITE(subject, "[%s - %s%s for %s, %s in zip([%lld] + %s, %s)]",
                               subject->y, subject->x, width ? " - 1" : "", subject->x, subject->y,
                               (long long)subject->least - width, list, list);
    return (View){source, subject->x, subject->x, cost};
}

static void add_number_list(const Subject *subject) {
    Vocabulary *vocabulary = subject->vocabulary;
    const char *a = subject->list;
    const char *x = subject->x;
    View items = {a, x, x, 1};
    View sorted = {WRITE(subject, "sorted(%s)", a), x, x, 2};
    add_fold(subject, "sum", items);
    add_xors(subject, items);
    add_extremes(subject, items);
    items.cost = 2;
    add_ends(subject, items);
    add_alternates(subject, items, true);
    add_counts(subject);
    add_places(subject);
    add_other_xors(subject);
    add_multiplicities(subject);
    add_fold(subject, "sum", mapped(subject, items, "// 2", 1));
    add_fold(subject, "xor", mapped(subject, items, "- 1", 1));
    add_fold(subject, "xor", mapped(subject, items, "// 2", 2));
    add_fold(subject, "xor", (View){a, x, WRITE(subject, "len(factors(%s))", x), 4});
    add_fold(subject, "sum", (View){a, x, WRITE(subject, "len(factors(%s))", x), 4});
    add_fold(subject, "sum", (View){a, x, WRITE(subject, "popcount(%s)", x), 4});
    add_fold(subject, "xor", (View){a, x, WRITE(subject, "ctz(%s)", x), 4});
    add_fold(subject, "sum", (View){a, x, WRITE(subject, "ctz(%s)", x), 4});
    vocabulary_add(vocabulary, 4, "mex(%s)", a);
    vocabulary_add(vocabulary, 4, "mex([0] + %s)", a);
    // The greatest common divisor, as a unit for the largest item.
    vocabulary_add(
        vocabulary, 4,
        "max(%s) // max(%s for %s in divisors(max(%s)) if all(%s %% %s == 0 for %s in %s))", a,
        subject->y, subject->y, a, x, subject->y, x, a);
    vocabulary_add(vocabulary, 4, "%s[1]", sorted.source);
    vocabulary_add(vocabulary, 4, "%s[-2]", sorted.source);
    for (int before = 0; before < 2; before++) {
        const char *middle = WRITE(subject, before ? "(len(%s) - 1) // 2" : "len(%s) // 2", a);
        vocabulary_add(vocabulary, 3, "%s[%s]", sorted.source, middle);
        vocabulary_add(vocabulary, 4, "%s[%s]", a, middle);
    }
    add_alternates(subject, sorted, true);
    add_alternates(subject, gaps_of(subject, a, 0, 2), false);
    add_alternates(subject, gaps_of(subject, sorted.source, 1, 3), false);
    add_alternates(subject, gaps_of(subject, sorted.source, 0, 3), false);
}

// Counts a letter in all but the ends that the rules' own numbers may cut off.
static void add_cut_counts(const Subject *subject, const char *letter) {
    const Integers *numbers = &subject->vocabulary->constants->numbers;
    for (int64_t i = 0; i < numbers->count && numbers->items[i] <= LARGEST_CUT; i++) {
        for (long long cut = numbers->items[i] - 1; cut > 0 && cut <= numbers->items[i]; cut++) {
            vocabulary_add(subject->vocabulary, 3, "count(%s[:-%lld], %s)", subject->list, cut,
                           letter);
            vocabulary_add(subject->vocabulary, 3, "count(%s[%lld:], %s)", subject->list, cut,
                           letter);
        }
    }
}

// The fold of the first half less that of the second.
static void add_balance(const Subject *subject, int cost, const char *before, const char *after) {
    const char *s = subject->list;
    vocabulary_add(subject->vocabulary, cost, "%s%s[:len(%s) // 2]%s - %s%s[len(%s) // 2:]%s",
                   before, s, s, after, before, s, s, after);
}

static void add_letter(const Subject *subject, const char *letter) {
    Vocabulary *vocabulary = subject->vocabulary;
    const char *s = subject->list;
    vocabulary_add(vocabulary, 1, "count(%s, %s)", s, letter);
    vocabulary_add(vocabulary, 2, "%s[0] == %s", s, letter);
    vocabulary_add(vocabulary, 2, "%s[-1] == %s", s, letter);
    vocabulary_add(vocabulary, 3, "count(%s[::2], %s)", s, letter);
    vocabulary_add(vocabulary, 3, "count(%s[1::2], %s)", s, letter);
    vocabulary_add(vocabulary, 3, "index(%s, %s)", s, letter);
    vocabulary_add(vocabulary, 3, "index(reversed(%s), %s)", s, letter);
    vocabulary_add(vocabulary, 4, "%s[len(%s) // 2] == %s", s, s, letter);
    vocabulary_add(vocabulary, 4, "sum(%s for %s, %s in enumerate(%s) if %s == %s)", subject->y,
                   subject->y, subject->x, s, subject->x, letter);
    vocabulary_add(vocabulary, 4, "xor(%s + 1 for %s, %s in enumerate(%s) if %s == %s)", subject->y,
                   subject->y, subject->x, s, subject->x, letter);
    add_cut_counts(subject, letter);
    add_balance(subject, 3, "count(", WRITE(subject, ", %s)", letter));
    View runs = {WRITE(subject, "pieces(%s, %s)", s, letter), subject->x,
                 WRITE(subject, "len(%s)", subject->x), 3};
    Subject never_empty = *subject;
    never_empty.fallback = "";
    add_extremes(&never_empty, runs);
    add_xors(subject, runs);
    add_fold(subject, "count", mapped(subject, runs, "> 0", 0));
    add_fold(subject, "count", mapped(subject, runs, "% 2", 1));
    add_fold(subject, "sum", mapped(subject, runs, "// 2", 1));
    // How often two or three of the other letters stand together, overlaps included.
    for (int spare = 1; spare <= 2; spare++) {
        const char *excess = WRITE(subject, "max(%s - %d, 0)", runs.item, spare);
        add_fold(subject, "sum", (View){runs.source, runs.name, excess, 3});
    }
    runs.cost = 2;
    add_alternates(subject, runs, false);
}

static int64_t count_between(const List *alphabet, int64_t low, int64_t high) {
    int64_t count = 0;
    for (int64_t i = 0; alphabet && i < alphabet->length; i++) {
        count += alphabet->items[i].integer >= low && alphabet->items[i].integer <= high;
    }
    return count;
}

// The numbers that characters stand for: digits for themselves, and letters for 1 to 26.
static void add_character_values(const Subject *subject, const List *alphabet) {
    const char *x = subject->x;
    int64_t digits = count_between(alphabet, '0', '9');
    View view = {subject->list, x, WRITE(subject, "int(%s)", x), 2};
    if (digits > 2) {
        const char *filter = digits < alphabet->length ? WRITE(subject, " if %s in DIGITS", x) : "";
        add_balance(subject, 3, WRITE(subject, "sum(int(%s) for %s in ", x, x),
                    WRITE(subject, "%s)", filter));
    } else if (count_between(alphabet, 'a', 'z') > MOST_LETTERS) {
        view.item = WRITE(subject, "ord(%s) - 96", x);
    } else if (count_between(alphabet, 'A', 'Z') > MOST_LETTERS) {
        view.item = WRITE(subject, "ord(%s) - 64", x);
    } else {
        return;
    }
    add_fold(subject, "sum", view);
    add_extremes(subject, view);
    add_ends(subject, view);
    add_fold(subject, "count", mapped(subject, view, "% 2", 1));
    for (int start = 0; start < 2; start++) {
        View half = sliced(subject, view, start ? "1::2" : "::2", 1);
        add_fold(subject, "count", mapped(subject, half, "% 2", 1));
        add_fold(subject, "count", mapped(subject, half, "% 2 == 0", 1));
    }
}

static void add_string(const Subject *subject, int column) {
    const char *s = subject->list;
    Letters letters = vocabulary_letters(subject->vocabulary, column);
    vocabulary_add(subject->vocabulary, 2, "%s[0] == %s[-1]", s, s);
    for (int i = 0; i < letters.count; i++) {
        add_letter(subject, letters.literals[i]);
    }
    add_multiplicities(subject);
    vocabulary_add(subject->vocabulary, 3, "count(count(%s, %s) %% 2 for %s in distinct(%s))", s,
                   subject->x, subject->x, s);
    add_character_values(subject, letters.alphabet);
}

// Rows of numbers or characters.
static void add_rows(const Subject *subject, int column, const Type *row_type) {
    const char *x = subject->x;
    Letters letters = vocabulary_letters(subject->vocabulary, column);
    vocabulary_add(subject->vocabulary, 2, "len(%s[0])", subject->list);
    for (int i = 0; i < letters.count; i++) {
        View counts = {subject->list, x, WRITE(subject, "count(%s, %s)", x, letters.literals[i]),
                       2};
        add_fold(subject, "sum", counts);
        add_fold(subject, "xor", counts);
        add_fold(subject, "count", mapped(subject, counts, "== 0", 0));
        vocabulary_add(subject->vocabulary, 2,
                       "count(all(%s[%s] != %s for %s in %s) for %s in range(len(%s[0])))", x,
                       subject->y, letters.literals[i], x, subject->list, subject->y,
                       subject->list);
    }
    static const char *const measures[] = {"sum(%)", "xor(%)", "%[0]", "%[-1]"};
    for (int i = 0; row_type != &type_string && i < COUNT_OF(measures); i++) {
        const char *hole = strchr(measures[i], '%');
        const char *item =
            WRITE(subject, "%.*s%s%s", (int)(hole - measures[i]), measures[i], x, hole + 1);
        add_fold(subject, "sum", (View){subject->list, x, item, 2});
        add_fold(subject, "xor", (View){subject->list, x, item, 2});
    }
}

// A list of pairs may be the edges of a graph, and any integer variable one of its vertices.
static void add_graph(const Subject *subject, const Domain *domain) {
    const Layout *layout = subject->vocabulary->layout;
    const Node *width = domain->depth == 2 ? domain->lengths[1].high : NULL;
    for (int column = -1;
         width && width->kind == NODE_INTEGER && width->integer == 2 && column < layout->width - 1;
         column++) {
        const Variable *variable = column < 0 ? NULL : layout_variable(layout, column);
        if (!variable || variable->type == &type_integer) {
            const char *vertex = variable ? variable->name : "1";
            vocabulary_add(subject->vocabulary, 2, "len(neighbours(%s, %s))", subject->list,
                           vertex);
            vocabulary_add(subject->vocabulary, 2, "len(reach(%s, %s))", subject->list, vertex);
        }
    }
}

// How a list compares with the earlier ones of its type, and holds the integer variables.
static void add_pairings(const Subject *subject, int column) {
    Vocabulary *vocabulary = subject->vocabulary;
    const Layout *layout = vocabulary->layout;
    const Type *type = layout_variable(layout, column)->type;
    const char *a = subject->list;
    const char *x = subject->x;
    const char *y = subject->y;
    bool numbers = type->kind == TYPE_LIST && type->items[0] == &type_integer;
    for (int other = 0; other < layout->width - 1; other++) {
        const char *b = layout_variable(layout, other)->name;
        if (numbers && layout_variable(layout, other)->type == &type_integer) {
            vocabulary_add(vocabulary, 4, "%s[%s]", a, b);
            vocabulary_add(vocabulary, 4, "count(%s >= %s for %s in %s)", x, b, x, a);
        }
        if (other >= column || layout_variable(layout, other)->type != type) {
            continue;
        }
        vocabulary_add(vocabulary, 2, "%s == %s", b, a);
        vocabulary_add(vocabulary, 3, "%s == reversed(%s)", b, a);
        vocabulary_add(vocabulary, 3, "sorted(%s) == sorted(%s)", b, a);
        vocabulary_add(vocabulary, 3, "count(%s != %s for %s, %s in zip(%s, %s))", x, y, x, y, b,
                       a);
        vocabulary_add(vocabulary, 4, "count(%s != %s for %s, %s in zip(%s, reversed(%s)))", x, y,
                       x, y, b, a);
        vocabulary_add(vocabulary, 4, "count(%s in %s for %s in distinct(%s))", x, a, x, b);
        for (int less = 0; numbers && less < 2; less++) {
            vocabulary_add(vocabulary, 4, "xor(abs(%s - %s)%s for %s, %s in zip(%s, %s))", x, y,
                           less ? " - 1" : "", x, y, b, a);
        }
    }
}

static bool may_be_empty(const Domain *domain) {
    const Node *low = domain->depth > 0 ? domain->lengths[0].low : NULL;
    return !low || low->kind != NODE_INTEGER || low->integer < 1;
}

// A variable that is one of a few words, or one character.
static void add_choices(const Subject *subject, int column, const Node *members) {
    Letters letters = vocabulary_letters(subject->vocabulary, column);
    for (int i = 0; i < letters.count; i++) {
        vocabulary_add(subject->vocabulary, 1, "%s == %s", subject->list, letters.literals[i]);
    }
    for (int i = 0; members && members->kind == NODE_LIST && i < members->count; i++) {
        if (members->children[i]->kind == NODE_STRING) {
            Text text = {.task = subject->vocabulary->arena.task};
            value_print(&text, WIDTH_64, STYLE_LITERAL, &type_string, members->children[i]->string);
            vocabulary_add(subject->vocabulary, 1, "%s == %s", subject->list, text_string(&text));
            text_free(&text);
        }
    }
}

void add_aggregate_words(Vocabulary *vocabulary, int column) {
    const Declaration *declaration = layout_declaration(vocabulary->layout, column);
    const Type *type = declaration->variable.type;
    const Node *low = declaration->domain.items.low;
    Subject subject = {vocabulary,
                       declaration->variable.name,
                       vocabulary_fresh_name(vocabulary, "x"),
                       vocabulary_fresh_name(vocabulary, "y"),
                       low && low->kind == NODE_INTEGER && low->integer > 0 ? low->integer : 0,
                       may_be_empty(&declaration->domain) ? ", default=0" : ""};
    if (declaration->domain.depth == 0) {
        add_choices(&subject, column, declaration->domain.items.members);
        return;
    }
    vocabulary_add(vocabulary, 1, "len(%s)", subject.list);
    add_pairings(&subject, column);
    if (type == &type_string) {
        add_string(&subject, column);
    } else if (type_is_number(type->items[0])) {
        add_number_list(&subject);
    } else {
        add_rows(&subject, column, type->items[0]);
        add_graph(&subject, &declaration->domain);
    }
}
