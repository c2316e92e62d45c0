// Turns a sequence of any type into lists of numbers: a string into its letters and their values,
// and rows into their columns and what each row comes to.
#include "base/numbers.h"
#include "pattern/lists/grammar.h"

enum {
    UNSTATED_POINTS = 2,
    MOST_ROW_COST = 2,      // of a fold that is applied to each row
    MOST_NAMED_COLUMNS = 4, // wider rows are lists, not records
    LONGEST_SQUARED = 5000, // a list that is known to get longer has no time for all its pairs
};

typedef struct {
    Vocabulary *vocabulary;
    const Node *list;
    int cost;
    const Domain *domain; // where it is a variable
    int column;           // the first that it depends on and that holds a sequence, or -1
} Sequence;

// Fills a template in which L is the list, I, J, R and X are free names, and A and B are the trees
// that follow it.
static const Node *fill(const Sequence *sequence, const char *template, const Node *a,
                        const Node *b) {
    Vocabulary *vocabulary = sequence->vocabulary;
    const Node *trees[] = {a,
                           b,
                           sequence->list,
                           vocabulary_fresh_name(vocabulary, "i"),
                           vocabulary_fresh_name(vocabulary, "j"),
                           vocabulary_fresh_name(vocabulary, "r"),
                           vocabulary_fresh_name(vocabulary, "x")};
    return expression_fill(&vocabulary->arena, template, "ABLIJRX", trees);
}

static void add_list(const Sequence *sequence, int cost, const char *template, const Node *a) {
    Leaf *leaf =
        add_leaf(sequence->vocabulary, sequence->cost + cost, fill(sequence, template, a, NULL));
    // Of two lists that cost the same, one that the rules state comes first.
    if (leaf) {
        leaf->view.points += UNSTATED_POINTS * (1 + (cost > 0));
    }
}

static void add_word(const Sequence *sequence, int cost, const char *template, const Node *a) {
    vocabulary_add(sequence->vocabulary, sequence->cost + cost, fill(sequence, template, a, NULL));
}

static const Node *number(const Sequence *sequence, int64_t integer) {
    return expression_integer(&sequence->vocabulary->arena, integer);
}

static void add_numbers(const Sequence *sequence) {
    Vocabulary *vocabulary = sequence->vocabulary;
    const Leaf *leaf = add_leaf(vocabulary, sequence->cost, sequence->list);
    if (!leaf || sequence->cost > 0 || leaf->view.type != ITEMS_NUMBERS) {
        return;
    }
    bool has_items = leaf->view.is_never_empty;
    add_operand(vocabulary, 1,
                fill(sequence, has_items ? "max(L)" : "max(L, default=0)", NULL, NULL), ROLE_VALUE);
    add_operand(vocabulary, 1,
                fill(sequence, has_items ? "min(L)" : "min(L, default=0)", NULL, NULL),
                ROLE_VALUE | ROLE_OFFSET);
    if (!sequence->domain) {
        return;
    }
    add_operand(vocabulary, 1, fill(sequence, "xor(L)", NULL, NULL), ROLE_VALUE | ROLE_XOR);
    add_operand(vocabulary, 1, fill(sequence, "gcd(L)", NULL, NULL), ROLE_DIVISOR);
    const Game *game = vocabulary->layout->game;
    const Node *longest = sequence->domain->lengths[0].high;
    if (is_at_most(game, longest, LONGEST_SQUARED) || !is_at_most(game, longest, INT32_MAX)) {
        add_word(sequence, 5, "count(X > J for X, J in combinations(L, 2))", NULL);
    }
}

static int64_t count_between(const List *alphabet, int64_t low, int64_t high) {
    int64_t count = 0;
    for (int64_t i = 0; i < alphabet->length; i++) {
        count += alphabet->items[i].integer >= low && alphabet->items[i].integer <= high;
    }
    return count;
}

// The numbers that characters stand for: digits for themselves, and letters for 1 to 26.
static void add_character_values(const Sequence *string, const List *alphabet) {
    int64_t digits = alphabet ? count_between(alphabet, '0', '9') : 0;
    if (!alphabet || (digits == alphabet->length && digits > 2)) {
        add_list(string, 0, "[int(X) for X in L]", NULL);
    } else if (digits > 2) {
        add_list(string, 0, "[int(X) if X in DIGITS else 0 for X in L]", NULL);
        add_list(string, 1, "[int(X) for X in L if X in DIGITS]", NULL);
    } else if (count_between(alphabet, 'a', 'z') > MOST_LETTERS) {
        add_list(string, 0, "[ord(X) - 96 for X in L]", NULL);
    } else if (count_between(alphabet, 'A', 'Z') > MOST_LETTERS) {
        add_list(string, 0, "[ord(X) - 64 for X in L]", NULL);
    }
}

static Letters letters_of(const Sequence *sequence) {
    return sequence->column < 0 ? (Letters){0}
                                : vocabulary_letters(sequence->vocabulary, sequence->column);
}

static void add_string(const Sequence *string) {
    Letters letters = letters_of(string);
    add_leaf(string->vocabulary, string->cost, string->list);
    for (int i = 0; i < letters.count; i++) {
        add_list(string, 0, "[X == A for X in L]", letters.literals[i]);
    }
    add_character_values(string, letters.alphabet);
    for (int i = 0; i < letters.count; i++) {
        add_list(string, 1, "[len(R) for R in pieces(L, A)]", letters.literals[i]);
    }
}

static void add_grid(const Sequence *grid) {
    Letters letters = letters_of(grid);
    add_word(grid, 2, "len(L[0])", NULL);
    add_list(grid, 0, "[len(R) for R in L]", NULL);
    for (int i = 0; i < letters.count; i++) {
        const Node *letter = letters.literals[i];
        add_list(grid, 0, "[count(R, A) for R in L]", letter);
        add_list(grid, 1, "[count(R[J] == A for R in L) for J in range(len(L[0]) if L else 0)]",
                 letter);
        add_list(grid, 1, "[I for I, R in enumerate(L) for X in R if X == A]", letter);
        add_list(grid, 1, "[J for R in L for J, X in enumerate(R) if X == A]", letter);
        add_list(grid, 2, "[I + J for I, R in enumerate(L) for J, X in enumerate(R) if X == A]",
                 letter);
        add_list(grid, 2, "[index(R, A) for R in L]", letter);
    }
    // All the cells, the first of each row, and the two colours of a chessboard.
    static const char *const selections[] = {
        "join(L)",
        "join(R[:1] for R in L)",
        "join(R[I % 2::2] for I, R in enumerate(L))",
        "join(R[1 - I % 2::2] for I, R in enumerate(L))",
    };
    for (int i = 0; i < COUNT_OF(selections); i++) {
        add_string(&(Sequence){grid->vocabulary, fill(grid, selections[i], NULL, NULL),
                               grid->cost + 1 + (i > 1), NULL, grid->column});
    }
}

// The variable N where items are in 1..N or 0..N - 1, as the vertices of a graph are; or NULL.
static const Variable *vertex_count(const Domain *domain) {
    const Node *low = domain ? domain->items.low : NULL;
    const Node *high = domain ? domain->items.high : NULL;
    if (!low || !high || low->kind != NODE_INTEGER || low->integer < 0 || low->integer > 1) {
        return NULL;
    }
    high = node_applies(high, OPERATION_SUBTRACT) ? high->children[0] : high;
    return high->kind == NODE_VARIABLE ? high->variable : NULL;
}

// Lists with an item for each vertex from `first`, so that they can be zipped with its labels.
static void add_vertex_lists(const Sequence *edges, const Node *first) {
    Vocabulary *vocabulary = edges->vocabulary;
    const Layout *layout = vocabulary->layout;
    const Variable *count = vertex_count(edges->domain);
    const char *distances = first->integer > 0 ? "distances(L, A)[1:]" : "distances(L, A)";
    const Node *previous = first;
    for (int column = 0; column < layout->width - 1; column++) {
        const Domain *domain = &layout_declaration(layout, column)->domain;
        const Node *vertex = vocabulary_variable(vocabulary, column);
        bool is_last = layout_variable(layout, column) == count && first->integer > 0;
        if (is_last || (domain->depth == 0 && vertex_count(domain) == count)) {
            add_list(edges, is_last, distances, vertex);
            add_word(edges, 2, "len(neighbours(L, A))", vertex);
            add_word(edges, 2, "len(reach(L, A))", vertex);
            vocabulary_add(vocabulary, edges->cost + 2,
                           fill(edges, "distances(L, A)[B]", previous, vertex));
            previous = vertex;
        }
    }
    add_list(edges, 0, distances, first);
    add_list(edges, 1, "[len(R) for X, R in sorted(rooted(L, A))]", first);
    add_word(edges, 2, "len(neighbours(L, A))", first);
    add_word(edges, 2, "len(reach(L, A))", first);
    // In a tree, the vertex that is furthest from any other is an end of a longest path.
    add_list(edges, 1, distances,
             fill(edges, "index(distances(L, A), max(distances(L, A)))", first, NULL));
}

// A list of pairs may be the edges of a graph.
static void add_graph(const Sequence *edges) {
    add_list(edges, 1, "counts([X for R in L for X in R])", NULL);
    const Node *first =
        vertex_count(edges->domain) ? number(edges, edges->domain->items.low->integer) : NULL;
    if (first) {
        add_vertex_lists(edges, first);
    }
}

// N - 1 vertices out of N may be the parents of all but the first in a tree.
static void add_parents(const Sequence *parents) {
    const Variable *count = vertex_count(parents->domain);
    const Node *length = count ? parents->domain->lengths[0].high : NULL;
    if (length && node_applies(length, OPERATION_SUBTRACT) && node_uses(length, count)) {
        Sequence edges = *parents;
        edges.list = fill(parents, "[[X, I + A] for I, X in enumerate(L)]",
                          number(parents, parents->domain->items.low->integer + 1), NULL);
        add_graph(&edges);
    }
}

// The number of items in each row, or 0 where that may vary.
static int64_t row_width(const Sequence *rows, const Type *row_type) {
    const Bounds *length =
        rows->domain && rows->domain->depth > 1 ? &rows->domain->lengths[1] : NULL;
    bool is_fixed = length && length->low && length->low == length->high;
    return row_type->kind == TYPE_TUPLE                    ? row_type->count
           : is_fixed && length->low->kind == NODE_INTEGER ? length->low->integer
                                                           : 0;
}

static void add_rows(const Sequence *rows, const Type *row_type) {
    static const char *const across[] = {
        "[sum(R[J] for R in L) for J in range(len(L[0]) if L else 0)]",
        "[X for I, R in enumerate(L) for X in R[I % 2::2]]",
        "[X for I, R in enumerate(L) for X in R[1 - I % 2::2]]",
    };
    int64_t width = row_width(rows, row_type);
    bool are_records = width > 0 && width <= MOST_NAMED_COLUMNS;
    for (int column = 0; are_records && column < width; column++) {
        Sequence field = *rows;
        field.list = fill(rows, "[R[A] for R in L]", number(rows, column), NULL);
        field.domain = NULL;
        add_numbers(&field);
    }
    add_list(rows, are_records, "[X for R in L for X in R]", NULL);
    for (int i = 0; !are_records && i < COUNT_OF(across); i++) {
        add_list(rows, 1, across[i], NULL);
    }
    for (Fold fold = 0; !are_records && fold < FOLD_COUNT; fold++) {
        const FoldRow *row = &list_folds[fold];
        int cost = (row->points - 1) / POINTS_A_COST;
        if (row->text && (row->takes & NUMBERS) && cost <= MOST_ROW_COST) {
            add_list(rows, cost, "[A for R in L]",
                     fill(rows, row->text, fill(rows, "R", NULL, NULL), NULL));
        }
    }
    if (width == 2) {
        add_graph(rows);
    } else if (!are_records) {
        add_word(rows, 2, "len(L[0])", NULL);
    }
}

void add_sequence(Vocabulary *vocabulary, int cost, const Node *expression, const Node *typed) {
    const Layout *layout = vocabulary->layout;
    const Type *type = typed->type;
    Sequence sequence = {vocabulary, expression, cost, domain_of(layout->game, typed), -1};
    uint32_t columns = columns_used(layout, typed);
    for (int column = layout->width - 1; column >= 0; column--) {
        if ((columns >> column & 1) && type_is_sequence(layout_variable(layout, column)->type)) {
            sequence.column = column;
        }
    }
    if (type->kind == TYPE_TUPLE) {
        return;
    }
    if (sequence.domain) {
        add_word(&sequence, 1, "len(L)", NULL);
    }
    if (type != &type_string && type_is_sequence(type->items[0])) {
        add_list(&sequence, 1, "counts(L)", NULL);
    }
    if (type == &type_string) {
        add_string(&sequence);
    } else if (type->items[0] == &type_string) {
        add_grid(&sequence);
    } else if (type_is_sequence(type->items[0])) {
        add_rows(&sequence, type->items[0]);
    } else {
        add_numbers(&sequence);
        add_parents(&sequence);
    }
}
