// Boolean operations on automata.
#include "prove/automata/draft.h"

typedef struct {
    const Automaton *first;
    const Automaton *second;
    bool deciding; // the verdict of either automaton that settles the pair's
    Draft draft;
    PairMap seen;
    Links pairs; // two links to states, for each state of the draft
} Product;

static Link add_pair(Product *product, Link first, Link second) {
    Task *task = product->draft.task;
    Link link = ~(Link)(product->pairs.count / 2);
    return VECTOR_PUSH(task, &product->pairs, first) && VECTOR_PUSH(task, &product->pairs, second)
               ? link
               : ~0;
}

static Link combine(Product *product, Link first, Link second) {
    if (first == product->first->sinks[product->deciding] ||
        second == product->second->sinks[product->deciding]) {
        first = second = ~NO_LINK;
    }
    Link link = pair_map_find(&product->seen, first, second);
    if (link != NO_LINK) {
        return link;
    }
    if (!task_charge(product->draft.task, 2) || task_failed(product->draft.task)) {
        return ~0;
    }
    if (first < 0 && second < 0) {
        link = add_pair(product, first, second);
    } else {
        int32_t variable = link_variable(product->first, first);
        int32_t other = link_variable(product->second, second);
        variable = other < variable ? other : variable;
        Link links[LARGEST_RADIX];
        for (int digit = 0; digit < product->draft.radix; digit++) {
            links[digit] = combine(product, link_follow(product->first, first, variable, digit),
                                   link_follow(product->second, second, variable, digit));
        }
        link = draft_add_test(&product->draft, variable, links);
    }
    pair_map_add(&product->seen, first, second, link);
    return link;
}

static bool complete_state(Product *product, int64_t state) {
    Link first = product->pairs.items[2 * state];
    Link second = product->pairs.items[2 * state + 1];
    if (first == ~NO_LINK) {
        return draft_add_state(&product->draft, ~(Link)state, product->deciding);
    }
    Link root = combine(product, product->first->roots[~first], product->second->roots[~second]);
    bool decided = product->first->accepting[~first] == product->deciding ||
                   product->second->accepting[~second] == product->deciding;
    return draft_add_state(&product->draft, root, decided == product->deciding);
}

static const Automaton *multiply(Arena *arena, const Automaton *first, const Automaton *second,
                                 bool deciding) {
    if (!first || !second) {
        return NULL;
    }
    if (first->state_count == 1 || second->state_count == 1) {
        const Automaton *constant = first->state_count == 1 ? first : second;
        const Automaton *other = first->state_count == 1 ? second : first;
        return constant->accepting[0] == deciding ? constant : other;
    }
    Product product = {.first = first,
                       .second = second,
                       .deciding = deciding,
                       .draft = {.task = arena->task, .radix = first->radix},
                       .seen = {.task = arena->task}};
    combine(&product, ~0, ~0);
    for (int64_t state = 0; state < product.pairs.count / 2; state++) {
        if (!complete_state(&product, state)) {
            break;
        }
    }
    pair_map_free(&product.seen);
    VECTOR_FREE(&product.pairs);
    return draft_finish(&product.draft, arena);
}

const Automaton *automaton_intersect(Arena *arena, const Automaton *first,
                                     const Automaton *second) {
    return multiply(arena, first, second, false);
}

const Automaton *automaton_unite(Arena *arena, const Automaton *first, const Automaton *second) {
    return multiply(arena, first, second, true);
}

const Automaton *automaton_complement(Arena *arena, const Automaton *automaton) {
    if (!automaton) {
        return NULL;
    }
    Automaton *complement = arena_copy(arena, automaton, sizeof *automaton);
    uint8_t *accepting = arena_take(arena, automaton->state_count);
    if (!complement || !accepting) {
        return NULL;
    }
    for (int32_t state = 0; state < automaton->state_count; state++) {
        accepting[state] = !automaton->accepting[state];
    }
    complement->accepting = accepting;
    complement->sinks[false] = automaton->sinks[true];
    complement->sinks[true] = automaton->sinks[false];
    return complement;
}
