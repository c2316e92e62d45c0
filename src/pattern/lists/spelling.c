// Writes views and their folds as a person would. Maps, zips, filters and slices become one loop,
// `[x + y for x, y in zip(a[::2], b[::2]) if x > 0]`, and not lists within lists.
#include <string.h>

#include "pattern/lists/grammar.h"

enum { MOST_SOURCES = 8 };

// The clauses of a comprehension, which grow as its item is written.
typedef struct {
    const Vocabulary *vocabulary;
    Arena *arena;
    int source_count;
    const Node *names[MOST_SOURCES];
    const Node *sources[MOST_SOURCES];
    const Node *place; // its name, where the sources are enumerated
    const Node *filter;
    const Node *adopted; // a comprehension whose clauses serve instead of all those above
    int let_count;
    const Node *lets[MOST_SOURCES]; // numbers that are worked out once, before the loop
    const char *pick; // where only one item is wanted, the template that takes it from a source
} Loop;

// The slices that a source is still to get, the first of them first.
typedef struct Slices {
    const View *view;
    const struct Slices *next;
} Slices;

static bool is_binding(const Node *node) {
    return node->kind == NODE_FOR || node->kind == NODE_LET;
}

// The tree with `replacement` for each use of a name, up to a clause that binds the name anew.
static const Node *substitute(Arena *arena, const Node *tree, const char *name,
                              const Node *replacement) {
    if (!tree || !expression_mentions(tree, name)) {
        return tree;
    }
    if (tree->kind == NODE_NAME) {
        return replacement;
    }
    const Node **children = arena_allocate(arena, tree->count, sizeof *children);
    bool is_hidden = false;
    for (int turn = 1; children && turn <= tree->count; turn++) {
        const Node *child = tree->children[turn % tree->count]; // the item is inside its clauses
        bool is_target = turn == tree->count && is_binding(tree);
        children[turn % tree->count] =
            is_hidden || is_target ? child : substitute(arena, child, name, replacement);
        is_hidden |= is_binding(child) && expression_mentions(child->children[0], name);
    }
    Node *node = children ? node_create(arena, tree->kind, NOWHERE, children, tree->count) : NULL;
    if (node) {
        node->integer = tree->integer; // as wide as any other member of the union
    }
    return node;
}

static Loop loop_open(const Vocabulary *vocabulary) {
    return (Loop){vocabulary, &vocabulary->lists->trees, .source_count = 0};
}

static bool is_free(const Loop *loop, const char *name) {
    bool is_used = vocabulary_has_name(loop->vocabulary, name) ||
                   expression_mentions(loop->place, name) ||
                   expression_mentions(loop->adopted, name);
    for (int i = 0; i < MOST_SOURCES; i++) {
        is_used |= expression_mentions(loop->names[i], name) ||
                   (loop->lets[i] && expression_mentions(loop->lets[i]->children[0], name));
    }
    return !is_used;
}

// The wanted name if it is free, or else one that is free and that `item` does not mention.
static const Node *free_name(const Loop *loop, const char *wanted, const Node *item) {
    static const char *const usual[] = {"x", "y", "z", "w"};
    const char *name = wanted;
    for (int i = 0; name && (!is_free(loop, name) || (i > 0 && expression_mentions(item, name)));
         i++) {
        name = i < COUNT_OF(usual) ? usual[i] : arena_format(loop->arena, "%s%d", wanted, i);
    }
    return expression_name(loop->arena, name);
}

static const Node *fill(const Loop *loop, const char *template, const Node *a, const Node *b) {
    Loop inner = loop_open(loop->vocabulary);
    inner.names[0] = free_name(&inner, "x", NULL);
    const Node *trees[] = {a, b, free_name(&inner, "r", NULL), inner.names[0],
                           free_name(&inner, "y", NULL)};
    return expression_fill(loop->arena, template, "ABRXY", trees);
}

// The number or the list that an operator takes besides its first argument, if any.
static const Node *second_argument(const Loop *loop, const View *view) {
    return !view->right                    ? NULL
           : list_operators[view->op].role ? view->right->leaf->expression
                                           : view_expression(loop->vocabulary, view->right);
}

// Rewrites `item`, in which `name` stands for an item of `list`, and makes the loop walk that list
// too if need be.
static const Node *walk(Loop *loop, const Node *list, const Slices *slices, const char *name,
                        const Node *item) {
    for (; slices; slices = slices->next) {
        list = fill(loop, list_operators[slices->view->op].text, list,
                    second_argument(loop, slices->view));
    }
    if (loop->pick || !list) {
        return list ? substitute(loop->arena, item, name, fill(loop, loop->pick, list, NULL))
                    : NULL;
    }
    int at = 0;
    while (at < loop->source_count && !(expression_equal(loop->sources[at], list) &&
                                        (strcmp(loop->names[at]->name, name) == 0 ||
                                         !expression_mentions(item, loop->names[at]->name)))) {
        at++;
    }
    if (at == loop->source_count) {
        const Node *own = at < MOST_SOURCES ? free_name(loop, name, item) : NULL;
        if (!own) {
            return NULL;
        }
        loop->names[at] = own;
        loop->sources[loop->source_count++] = list;
    }
    return substitute(loop->arena, item, name, loop->names[at]);
}

// An item of a list. `alone` says that the loop walks nothing else, so it may leave items out.
static const Node *enter(Loop *loop, const Node *list, const Slices *slices, bool alone) {
    if (list && list->kind == NODE_COMPREHENSION) {
        const Node *const *clause = list->children[1]->children;
        if (list->count == 2 && clause[0]->kind == NODE_NAME) {
            return walk(loop, clause[1], slices, clause[0]->name, list->children[0]);
        }
        if (alone && !slices && !loop->pick) {
            loop->adopted = list;
            return list->children[0];
        }
    }
    return walk(loop, list, slices, "x", expression_name(loop->arena, "x"));
}

static bool is_more_than_arithmetic(const Node *node, const void *unused) {
    (void)unused;
    return node->kind != NODE_NAME && node->kind != NODE_INTEGER && node->kind != NODE_BINARY &&
           node->kind != NODE_UNARY;
}

// A number for use inside the loop, where working it out each time could take quadratic time.
static const Node *outer_number(Loop *loop, const Node *number) {
    if (loop->pick || loop->let_count == MOST_SOURCES ||
        !node_any(number, is_more_than_arithmetic, NULL)) {
        return number;
    }
    const Node *name = free_name(loop, "m", NULL);
    loop->lets[loop->let_count] = EXPRESSION_NODE(loop->arena, NODE_LET, name, number);
    return loop->lets[loop->let_count++] ? name : NULL;
}

static const Node *item_of(Loop *loop, const View *view, const Slices *slices, bool alone);

// For an operator that counts places or leaves items out.
static const Node *placed_item(Loop *loop, const View *view) {
    const Operator *row = &list_operators[view->op];
    const Node *item = item_of(loop, view->left, NULL, false);
    if (row->form == FORM_FILTER) {
        loop->filter = item_of(loop, view->right, NULL, false);
        return loop->filter ? item : NULL;
    }
    loop->place = loop->place ? loop->place : free_name(loop, "i", NULL);
    loop->filter = row->form == FORM_PLACES ? item : loop->filter;
    return item ? fill(loop, row->text, item, loop->place) : NULL;
}

static const Node *item_of(Loop *loop, const View *view, const Slices *slices, bool alone) {
    if (view->leaf) {
        return enter(loop, view->leaf->expression, slices, alone);
    }
    const Operator *row = &list_operators[view->op];
    const Node *item = NULL;
    switch (row->form) {
    case FORM_SLICE:
        return item_of(loop, view->left, &(Slices){view, slices}, false);
    case FORM_MAP:
        item = item_of(loop, view->left, slices, alone);
        return view->op == OP_NOT
                   ? expression_negation(loop->arena, item)
                   : fill(loop, row->text, item, outer_number(loop, second_argument(loop, view)));
    case FORM_ZIP:
        item = item_of(loop, view->left, slices, false);
        return fill(loop, row->text, item, item_of(loop, view->right, slices, false));
    case FORM_WHOLE:
    case FORM_PAIRED:
        item = view_expression(loop->vocabulary, view->left);
        return enter(loop, fill(loop, row->text, item, second_argument(loop, view)), slices, alone);
    default:
        return !slices && !loop->pick && (alone || row->form == FORM_PLACED)
                   ? placed_item(loop, view)
                   : walk(loop, view_expression(loop->vocabulary, view), slices, "x",
                          expression_name(loop->arena, "x"));
    }
}

static bool walks_one_list(const Loop *loop) {
    return loop->source_count == 1 && !loop->place && !loop->filter;
}

static const Node *for_clause(const Loop *loop) {
    Arena *arena = loop->arena;
    int count = loop->source_count;
    const Node *target =
        count == 1 ? loop->names[0] : node_create(arena, NODE_TUPLE, NOWHERE, loop->names, count);
    const Node *source =
        count == 1 ? loop->sources[0] : expression_call(arena, "zip", loop->sources, count);
    return loop->place ? EXPRESSION_NODE(arena, NODE_FOR,
                                         EXPRESSION_NODE(arena, NODE_TUPLE, loop->place, target),
                                         expression_call(arena, "enumerate", &source, 1))
                       : EXPRESSION_NODE(arena, NODE_FOR, target, source);
}

static const Node *loop_close(const Loop *loop, const Node *item) {
    if (!item || (walks_one_list(loop) && expression_equal(item, loop->names[0]))) {
        return item ? loop->sources[0] : NULL;
    }
    int adopted = loop->adopted ? loop->adopted->count - 1 : 0;
    const Node **children =
        arena_allocate(loop->arena, MOST_SOURCES + adopted + 3, sizeof *children);
    if (!children) {
        return NULL;
    }
    int count = 0;
    children[count++] = item;
    for (int i = 0; i < loop->let_count; i++) {
        children[count++] = loop->lets[i];
    }
    for (int i = 0; i < adopted; i++) {
        children[count++] = loop->adopted->children[i + 1];
    }
    if (!adopted) {
        children[count++] = for_clause(loop);
    }
    if (loop->filter) {
        children[count++] = EXPRESSION_NODE(loop->arena, NODE_IF, loop->filter);
    }
    return node_create(loop->arena, NODE_COMPREHENSION, NOWHERE, children, count);
}

const Node *view_expression(const Vocabulary *vocabulary, const View *view) {
    Loop loop = loop_open(vocabulary);
    return loop_close(&loop, item_of(&loop, view, NULL, true));
}

static bool is_bound_in(const Node *node, const void *loop) {
    return node->kind == NODE_NAME && !is_free(loop, node->name) &&
           !vocabulary_has_name(((const Loop *)loop)->vocabulary, node->name);
}

// The loop's own names must not capture, or be captured by, those that the body binds.
const Node *view_mapped(const Vocabulary *vocabulary, const View *view, const Node *name,
                        const Node *body) {
    Loop loop = loop_open(vocabulary);
    const Node *item = name && body ? item_of(&loop, view, NULL, true) : NULL;
    const Node *rest =
        item ? substitute(loop.arena, body, name->name, expression_integer(loop.arena, 0)) : NULL;
    if (rest && node_any(rest, is_bound_in, &loop)) {
        return EXPRESSION(loop.arena, "[A for B in C]", body, name, loop_close(&loop, item));
    }
    return rest ? loop_close(&loop, substitute(loop.arena, body, name->name, item)) : NULL;
}

// What the items of the loop's one list are compared with, where `item` is `x == VALUE`.
static const Node *sought_value(const Loop *loop, const Node *item) {
    if (!walks_one_list(loop) || item->kind != NODE_COMPARE || item->operation != OPERATION_EQUAL ||
        !expression_equal(item->children[0], loop->names[0]) ||
        expression_mentions(item->children[1], loop->names[0]->name)) {
        return NULL;
    }
    return loop->let_count == 1 ? loop->lets[0]->children[1] : item->children[1];
}

// A fold that has a shorter spelling than its template on this loop; otherwise NULL.
static const Node *idiom(Loop *loop, Fold fold, const Node *item) {
    static const char *const searches[FOLD_COUNT] = {
        [FOLD_ANY] = "B in A", [FOLD_TALLY] = "count(A, B)", [FOLD_INDEX] = "index(A, B)"};
    const Node *value = searches[fold] ? sought_value(loop, item) : NULL;
    if (value) {
        return fill(loop, searches[fold], loop->sources[0], value);
    }
    const Node *source = loop->sources[0];
    if (fold == FOLD_LENGTH && walks_one_list(loop) && source->kind == NODE_CALL &&
        strcmp(source->name, "counts") == 0) {
        return fill(loop, "len(distinct(A))", source->children[0], NULL);
    }
    if (fold == FOLD_LENGTH && loop->filter) {
        const Node *condition = loop->filter;
        loop->filter = NULL;
        return fill(loop, "count(A)", loop_close(loop, condition), NULL);
    }
    return fold == FOLD_LENGTH && walks_one_list(loop)
               ? fill(loop, "len(A)", loop->sources[0], NULL)
               : NULL;
}

const Node *fold_expression(const Vocabulary *vocabulary, Fold fold, const View *view) {
    const FoldRow *row = &list_folds[fold];
    Loop loop = loop_open(vocabulary);
    if (!row->text) {
        const Node *parts[2];
        for (int i = 0; i < 2; i++) {
            parts[i] =
                fold_expression(vocabulary, view->type == ITEMS_TRUTHS ? FOLD_TALLY : FOLD_SUM,
                                &(View){.op = row->parts[i], .left = view});
        }
        return expression_operation(loop.arena, parts[0], OPERATION_SUBTRACT, parts[1]);
    }
    const Operator *last = view->leaf ? NULL : &list_operators[view->op];
    if ((fold == FOLD_MAX || fold == FOLD_MIN) && last && last->is_monotone &&
        view->is_never_empty) {
        return fill(&loop, last->text, fold_expression(vocabulary, fold, view->left),
                    second_argument(&loop, view));
    }
    loop.pick = row->picks ? row->text : NULL;
    const Node *item = item_of(&loop, view, NULL, true);
    const Node *tree = item && !row->picks ? idiom(&loop, fold, item) : item;
    if (tree || !item) {
        return tree;
    }
    const char *text = !view->is_never_empty ? row->text
                       : fold == FOLD_MAX    ? "max(A)"
                       : fold == FOLD_MIN    ? "min(A)"
                                             : row->text;
    return fill(&loop, text, loop_close(&loop, item), NULL);
}
