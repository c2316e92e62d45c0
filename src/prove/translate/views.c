// Sequences that show a list item by item: slices with a step, `reversed`, `enumerate`, ranges of
// its indexes, its pairs of neighbours, and comprehensions over these.
#include "prove/translate/window.h"

#include "base/numbers.h"

static bool is_literal_bound(const Node *bound) {
    return bound->kind == NODE_OMITTED || bound->kind == NODE_INTEGER;
}

// The index of a comprehension's first clause that is no `let`.
static int after_lets(const Node *node) {
    int index = 1;
    while (index < node->count && node->children[index]->kind == NODE_LET) {
        index++;
    }
    return index;
}

// Whether a node is `zip(a, a[1:])`.
static bool zips_neighbours(const Node *node) {
    if (!node_calls(node, BUILTIN_ZIP) || node->count != 2 ||
        node->children[1]->kind != NODE_SLICE) {
        return false;
    }
    const Node *const *slice = node->children[1]->children;
    return node->children[0]->kind == NODE_VARIABLE &&
           node_is_variable(slice[0], node->children[0]->variable) &&
           node_is_integer(slice[1], 1) && slice[2]->kind == NODE_OMITTED &&
           slice[3]->kind == NODE_OMITTED;
}

const Node *view_source(const Node *node) {
    if (node->kind == NODE_COMPREHENSION) {
        int loop = after_lets(node);
        return loop < node->count && node->children[loop]->kind == NODE_FOR
                   ? node->children[loop]->children[1]
                   : NULL;
    }
    bool strides = node->kind == NODE_SLICE &&
                   (node->children[3]->kind != NODE_OMITTED ||
                    (is_literal_bound(node->children[1]) && is_literal_bound(node->children[2])));
    return strides || zips_neighbours(node) || node_calls(node, BUILTIN_REVERSED) ||
                   node_calls(node, BUILTIN_ENUMERATE)
               ? node->children[0]
               : NULL;
}

// The chain whose length a bound adds to or subtracts from; or NULL.
static const Chain *measured_chain(const Node *bound, const Scope *scope) {
    if (bound->kind == NODE_BINARY &&
        (bound->operation == OPERATION_ADD || bound->operation == OPERATION_SUBTRACT)) {
        return measured_chain(bound->children[0], scope);
    }
    const Symbolic *value =
        scope_find(scope, node_calls(bound, BUILTIN_LEN) ? bound->children[0] : bound);
    return value ? value->chain : NULL;
}

const Chain *ranged_chain(const Node *range, const Scope *scope) {
    if (range->kind != NODE_RANGE && !node_calls(range, BUILTIN_STEPPED_RANGE)) {
        return NULL;
    }
    const Chain *chain = measured_chain(range->children[1], scope);
    return chain ? chain : measured_chain(range->children[0], scope);
}

ListView view_of(Translator *translator, const Node *sequence, const Scope *scope) {
    ListView view = {0};
    while (view.layer_count < MOST_LAYERS && !view.chain) {
        view.chain = ranged_chain(sequence, scope);
        if (view.chain || view_source(sequence)) {
            if (sequence->kind == NODE_COMPREHENSION) {
                scope = scope_with_lets(
                    translator, scope, (Clauses){sequence->children + 1, after_lets(sequence) - 1});
            }
            view.layers[view.layer_count].node = sequence;
            view.layers[view.layer_count++].scope = scope;
            sequence = view_source(sequence);
            continue;
        }
        Symbolic value =
            uses_chain(sequence, scope) ? translate(translator, sequence, scope) : (Symbolic){0};
        if (value.kind == SYMBOLIC_CHAIN) {
            view.chain = value.chain;
        } else if (value.kind == SYMBOLIC_DEFERRED && view_source(value.node)) {
            sequence = value.node;
            scope = value.scope;
        } else {
            break;
        }
    }
    return view;
}

static Term bound_or(Translator *translator, const Node *bound, const Scope *scope, Term length,
                     Term omitted) {
    Algebra *algebra = &translator->algebra;
    if (bound->kind == NODE_OMITTED) {
        return omitted;
    }
    Term given = translate_number(translator, bound, scope);
    return term_choose(algebra, term_compare_constant(algebra, OPERATION_LESS, given, 0),
                       term_sum(algebra, given, 1, length), given);
}

static int64_t step_of(Translator *translator, const Node *step, const Scope *scope) {
    int64_t constant = 1;
    if (step->kind != NODE_OMITTED &&
        (!term_as_constant(translate_number(translator, step, scope), &constant) ||
         constant == 0)) {
        algebra_decline(&translator->algebra, "a slice or a range whose step varies");
        return 1;
    }
    return constant;
}

// Keeps the item if its place is one of first, first + step, ... and comes before `stop`.
static void keep_progression(Algebra *algebra, ViewItem *item, Term place, Term first, Term stop,
                             int64_t step) {
    Logic *logic = &algebra->logic;
    int64_t sign = step < 0 ? -1 : 1;
    Term stride = term_constant(algebra, sign * step);
    Term passed = term_times(algebra, term_sum(algebra, place, -1, first), sign, 0);
    Term left = term_times(algebra, term_sum(algebra, stop, -1, place), sign, -1);
    const Fact *within =
        fact_and(logic, term_compare_constant(algebra, OPERATION_AT_LEAST, passed, 0),
                 term_compare_constant(algebra, OPERATION_AT_LEAST, left, 0));
    const Fact *aligned = term_compare_constant(
        algebra, OPERATION_EQUAL, term_binary(algebra, OPERATION_REMAINDER, passed, stride), 0);
    item->kept = fact_and(logic, item->kept, fact_and(logic, within, aligned));
    item->places[BEFORE] = term_binary(algebra, OPERATION_DIVIDE, passed, stride);
    item->places[AFTER] = term_binary(algebra, OPERATION_DIVIDE, left, stride);
    item->backward ^= step < 0;
}

// Python's rule: a bound counts from the end if it is negative, and is then brought into range.
static void show_slice(Translator *translator, const Node *node, const Scope *scope,
                       ViewItem *item) {
    Algebra *algebra = &translator->algebra;
    int64_t step = step_of(translator, node->children[3], scope);
    Term last = term_sum(algebra, item->places[BEFORE], 1, item->places[AFTER]);
    Term length = term_times(algebra, last, 1, 1);
    Term lowest = term_constant(algebra, step > 0 ? 0 : -1);
    Term highest = step > 0 ? length : last;
    Term bounds[2];
    for (int i = 0; i < 2; i++) {
        bool low = (i == 0) == (step > 0);
        Term bound =
            bound_or(translator, node->children[1 + i], scope, length, low ? lowest : highest);
        bounds[i] =
            low ? term_maximum(algebra, bound, lowest) : term_minimum(algebra, bound, highest);
    }
    keep_progression(algebra, item, item->places[BEFORE], bounds[0], bounds[1], step);
}

// Whether a range reaches the length itself, as `1..len(a)` and `range(1, len(a) + 1)` do.
static bool counts_from_one(const Node *range) {
    const Node *last = range->children[1];
    int64_t excess = range->kind == NODE_RANGE ? 0 : -1;
    for (; last->kind == NODE_BINARY && last->children[1]->kind == NODE_INTEGER &&
           magnitude(last->children[1]->integer) < INT32_MAX;
         last = last->children[0]) {
        excess += last->operation == OPERATION_ADD ? last->children[1]->integer
                                                   : -last->children[1]->integer;
    }
    return excess == 0 && (last->kind == NODE_VARIABLE || node_calls(last, BUILTIN_LEN));
}

// Each number of the range must stand for an item, or else it would be missed.
static void show_range(Translator *translator, const Node *node, const Scope *scope, Term length,
                       ViewItem *item) {
    Algebra *algebra = &translator->algebra;
    Logic *logic = &algebra->logic;
    int64_t shift = counts_from_one(node);
    bool plain = node->kind == NODE_RANGE;
    Term first =
        term_times(algebra, translate_number(translator, node->children[0], scope), 1, -shift);
    Term stop = term_times(algebra, translate_number(translator, node->children[1], scope), 1,
                           plain - shift);
    int64_t step = plain ? 1 : step_of(translator, node->children[2], scope);
    Term low = step > 0 ? first : term_times(algebra, stop, 1, 1);
    Term high = step > 0 ? stop : term_times(algebra, first, 1, 1);
    const Fact *inside = fact_and(logic, term_compare_constant(algebra, OPERATION_AT_LEAST, low, 0),
                                  term_compare(algebra, OPERATION_AT_MOST, high, length));
    algebra_require(algebra,
                    fact_or(logic, term_compare(algebra, OPERATION_AT_LEAST, low, high), inside),
                    "a range that goes beyond the places of a list");
    item->item = symbolic_number(term_times(algebra, item->places[BEFORE], 1, shift));
    keep_progression(algebra, item, item->places[BEFORE], first, stop, step);
}

const Scope *view_clauses(Translator *translator, Clauses clauses, const Scope *scope,
                          ViewItem *item) {
    Logic *logic = translator_logic(translator);
    const Fact *outer = translator_enter(translator, fact_and(logic, item->exists, item->kept));
    scope = scope_with_item(translator, scope, clauses.items[0], item->item);
    Branches rest = translate_passes(translator, (Clauses){clauses.items + 1, clauses.count - 1},
                                     scope, WALK_IN_ORDER);
    translator->algebra.path = outer;
    for (int i = 1; i < clauses.count; i++) {
        if (clauses.items[i]->kind == NODE_FOR) {
            algebra_decline(&translator->algebra, "a loop inside a fold of a list");
        } else if (clauses.items[i]->kind == NODE_IF) {
            item->places[BEFORE] = item->places[AFTER] = (Term){0};
        }
    }
    if (rest.count != 1) {
        item->kept = logic->no;
        return NULL;
    }
    item->kept = fact_and(logic, item->kept, as_fact(translator, rest.items[0].condition));
    return rest.items[0].scope;
}

static void show_comprehension(Translator *translator, const Node *node, const Scope *scope,
                               ViewItem *item) {
    Logic *logic = translator_logic(translator);
    int loop = after_lets(node);
    scope =
        view_clauses(translator, (Clauses){node->children + loop, node->count - loop}, scope, item);
    const Fact *outer = translator_enter(translator, fact_and(logic, item->exists, item->kept));
    if (item->kept != logic->no) {
        item->item = translate(translator, node->children[0], scope);
    }
    translator->algebra.path = outer;
}

static void show_neighbours(Translator *translator, const Chain *chain, ViewItem *item) {
    Algebra *algebra = &translator->algebra;
    item->kept =
        fact_and(&algebra->logic, item->kept,
                 term_compare_constant(algebra, OPERATION_GREATER, item->places[AFTER], 0));
    item->places[AFTER] = term_times(algebra, item->places[AFTER], 1, -1);
    Symbolic first = item->item;
    Symbolic *pair = symbolic_sequence(translator, 2, &item->item);
    const Fact *outer =
        translator_enter(translator, fact_and(&algebra->logic, item->exists, item->kept));
    if (pair) {
        pair[0] = first;
        pair[1] =
            item->kept == algebra->logic.no
                ? first
                : chain_item(translator, chain, term_times(algebra, item->places[BEFORE], 1, 1));
    }
    algebra->path = outer;
}

static void show_layer(Translator *translator, const Node *node, const Scope *scope,
                       ViewItem *item) {
    if (node_calls(node, BUILTIN_REVERSED)) {
        Term before = item->places[BEFORE];
        item->places[BEFORE] = item->places[AFTER];
        item->places[AFTER] = before;
        item->backward ^= true;
    } else if (node->kind == NODE_COMPREHENSION) {
        show_comprehension(translator, node, scope, item);
    } else if (item->places[BEFORE].count == 0) {
        algebra_decline(&translator->algebra, "the places of items after a filter");
    } else if (node->kind == NODE_SLICE) {
        show_slice(translator, node, scope, item);
    } else {
        Term start = translate_number(translator, node->children[1], scope);
        Symbolic shown = item->item;
        Symbolic *pair = symbolic_sequence(translator, 2, &item->item);
        if (pair) {
            pair[0] =
                symbolic_number(term_sum(&translator->algebra, start, 1, item->places[BEFORE]));
            pair[1] = shown;
        }
    }
}

ViewItem view_item(Translator *translator, const ListView *view, ViewItem item) {
    for (int i = view->layer_count - 1; i >= 0 && !translator_failed(translator); i--) {
        const Node *node = view->layers[i].node;
        if (zips_neighbours(node) && i < view->layer_count - 1) {
            algebra_decline(&translator->algebra, "that use of a list of any length");
        } else if (zips_neighbours(node)) {
            show_neighbours(translator, view->chain, &item);
        } else if (view_source(node)) {
            show_layer(translator, node, view->layers[i].scope, &item);
        } else {
            show_range(translator, node, view->layers[i].scope,
                       chain_length(translator, view->chain), &item);
        }
    }
    return item;
}

ViewItem view_any_item(Translator *translator, const ListView *view) {
    Algebra *algebra = &translator->algebra;
    Window *window = translator->window;
    if (window->folded) {
        algebra_decline(algebra, "a fold inside another");
    }
    window->folded = view->chain;
    window->folding_path = algebra->path;
    algebra_require(algebra, chain_is_admitted(translator, view->chain),
                    "a fold over items that are outside the domain");
    const Fact *exists = window_ties_length(translator);
    const int items[] = {window->item, window->neighbours[BEFORE], window->neighbours[AFTER]};
    for (int i = 0; i < COUNT_OF(items); i++) {
        exists = fact_and(&algebra->logic, exists, window_is_item(translator, items[i]));
    }
    return (ViewItem){window_symbolic(translator, window_item(translator, window->item)), exists,
                      algebra->logic.yes,
                      .places = {term_variable(algebra, window->counts[BEFORE]),
                                 term_variable(algebra, window->counts[AFTER])}};
}

// After a failure an enclosing fold may still be running, and needs some chain to finish with.
void view_close(Translator *translator) {
    if (!translator_failed(translator)) {
        translator->window->folded = NULL;
    }
}
