#include "prove/readings.h"

// A remainder by m costs m states, and its products far more; an anchor costs little for any m.
enum { CHEAP_MODULUS = 100, COSTLY_MODULUS = 4096, CEILING = 1023 };

Readings readings_begin(const Claim *claim) {
    Reading first = {claim->automaton ? claim->automaton->base : 2,
                     false,
                     CHEAP_MODULUS,
                     VIEW_INTEGERS,
                     false,
                     0};
    return (Readings){{first}, 1, claim->automaton != NULL, false};
}

static void add(Readings *readings, Reading reading) {
    for (int i = 0; i < readings->count; i++) {
        Reading old = readings->items[i];
        if (old.base == reading.base && old.fine == reading.fine && old.view == reading.view &&
            old.ceiling == reading.ceiling && old.uses_symbols == reading.uses_symbols &&
            old.largest_exact_modulus == reading.largest_exact_modulus) {
            return;
        }
    }
    if (readings->count < MOST_READINGS) {
        readings->items[readings->count++] = reading;
    }
}

static bool calls_factors(const Node *node, const void *data) {
    (void)data;
    return node_zero_remainder(node) || node_calls(node, BUILTIN_FACTORS) ||
           node_calls(node, BUILTIN_DIVISORS);
}

static bool is_any_positive_integer(const Declaration *declaration) {
    const Bounds *bounds = &declaration->domain.items;
    return declaration->variable.type->kind == TYPE_INTEGER && !bounds->members && !bounds->high &&
           bounds->low && node_is_integer(bounds->low, 1);
}

// The views by factors are right only where the state is any positive integers, and nothing else.
static bool may_turn_on_factors(const Game *game, const Claim *claim) {
    for (int i = 0; i < game->state_count; i++) {
        if (!is_any_positive_integer(&game->state[i])) {
            return false;
        }
    }
    for (int i = 0; i < game->move_count; i++) {
        for (int j = 0; j < game->moves[i].clauses.count; j++) {
            if (node_any(game->moves[i].clauses.items[j], calls_factors, NULL)) {
                return true;
            }
        }
    }
    return claim->formula && node_any(claim->formula->root, calls_factors, NULL);
}

Readings readings_with_views(const Game *game, const Claim *claim) {
    Readings readings = readings_begin(claim);
    Reading plain = readings.items[0];
    for (int i = 0; i < game->state_count; i++) {
        const Domain *domain = &game->state[i].domain;
        if (domain->depth > 0) {
            readings.items[0].view = VIEW_BAG;
        }
        if (domain->depth > 0 && domain->lengths->low &&
            domain->lengths->low == domain->lengths->high) {
            add(&readings, plain);
        }
    }
    for (View view = VIEW_PRIME_COUNT; view <= VIEW_EXPONENTS && may_turn_on_factors(game, claim);
         view++) {
        plain.view = view;
        add(&readings, plain);
    }
    return readings;
}

// A window is the costliest view of a list, so it waits until no other can state the rules.
static bool needs_window(const Readings *readings, Reading reading, const Model *model) {
    int list_count = 0;
    for (int i = 0; i < model->game->state_count; i++) {
        list_count += model->game->state[i].domain.depth;
    }
    const Reading *last = &readings->items[readings->count - 1];
    return readings->items[0].view == VIEW_BAG && list_count == 1 && !model->game->splits &&
           !readings->were_stated && reading.view == last->view && reading.view != VIEW_WINDOW &&
           !model->algebra->wanted_bases;
}

void readings_follow(Readings *readings, Reading reading, const Model *model, bool finished) {
    const Algebra *algebra = model->algebra;
    Reading other = reading;
    other.fine = true;
    if (finished ? model->translator.approximated
                 : algebra->anchors.count > 0 && !algebra->logic.overgrown) {
        add(readings, other);
    }
    readings->were_stated |= model->rule_fact_count > 0;
    if (needs_window(readings, reading, model)) {
        add(readings,
            (Reading){reading.base, .largest_exact_modulus = CHEAP_MODULUS, .view = VIEW_WINDOW});
    }
    other.fine = false;
    for (other.base = 0; other.base <= LARGEST_RADIX && !readings->base_is_fixed; other.base++) {
        if (algebra->wanted_bases >> other.base & 1) {
            add(readings, other);
        }
    }
    other = reading;
    other.uses_symbols = true;
    if (algebra->wants_symbols) {
        add(readings, other);
    }
    other = reading;
    other.largest_exact_modulus = COSTLY_MODULUS;
    if (algebra->refused_modulus > 0 && algebra->refused_modulus <= COSTLY_MODULUS) {
        add(readings, other);
    }
}

void readings_add_bounded(Readings *readings, Reading reading) {
    reading.ceiling = CEILING;
    if (reading.view == VIEW_INTEGERS) {
        add(readings, reading);
    }
}
