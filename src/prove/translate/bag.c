// Picks an item of a list of any length, and makes the list that a move leaves.
#include "prove/translate/bag.h"

static bool is_string(const Translator *translator) {
    return translator->bag->declaration->variable.type->kind == TYPE_STRING;
}

static Bag *bag_create(Translator *translator, const Declaration *declaration) {
    Algebra *algebra = &translator->algebra;
    Bag bag = {.declaration = declaration, .list_count = translator->view == VIEW_EXPONENTS};
    for (int i = 0; i < translator->game->state_count; i++) {
        bag.list_count += translator->game->state[i].domain.depth > 0;
    }
    bag.source = algebra_variable(algebra, "the list that moves", false, bag.list_count);
    bag.item = algebra_variable(algebra, "any item", false, NO_BOUND);
    bag.picked = algebra_variable(algebra, "the picked item", false, NO_BOUND);
    for (int i = 0; i < MOST_ADDED; i++) {
        bag.added[i] = algebra_variable(algebra, "an added item", false, NO_BOUND);
    }
    return arena_copy(algebra->arena, &bag, sizeof bag);
}

static Symbolic as_item(Translator *translator, Term number) {
    Symbolic item = symbolic_number(number);
    Symbolic *code = is_string(translator) ? symbolic_sequence(translator, 1, &item) : NULL;
    if (code) {
        *code = symbolic_number(number);
    }
    return item;
}

const Fact *bag_admits(Translator *translator, Term item) {
    const Bounds *items = &translator->bag->declaration->domain.items;
    if (translator->view == VIEW_EXPONENTS) {
        return translator_logic(translator)->yes;
    }
    return bounds_contain(translator, items, NULL, as_item(translator, item));
}

static bool has_same_items(Translator *translator, const Declaration *declaration) {
    Logic *logic = translator_logic(translator);
    if (declaration->variable.type->kind != translator->bag->declaration->variable.type->kind) {
        return false;
    }
    Term item = term_variable(&translator->algebra, translator->bag->item);
    const Fact *first = bag_admits(translator, item);
    const Fact *own =
        bounds_contain(translator, &declaration->domain.items, NULL, as_item(translator, item));
    return fact_is_impossible(
        logic, fact_or(logic, fact_unless(logic, first, own), fact_unless(logic, own, first)));
}

void bag_open(Translator *translator, const Declaration *declaration, Symbolic copies[2]) {
    Algebra *algebra = &translator->algebra;
    const Type *type = declaration->variable.type;
    bool flat = translator->view == VIEW_EXPONENTS ||
                (declaration->domain.depth == 1 && type_is_number(type_stored_at(type, 0)));
    copies[0] = copies[1] = symbolic_number((Term){0});
    Bag *bag = translator->bag =
        translator->bag ? translator->bag : bag_create(translator, declaration);
    if (!bag || !flat || translator->game->splits || bag->list_count > MOST_LISTS ||
        bag->opened_count == bag->list_count) {
        algebra_decline(algebra, "so many lists, lists of lists, or lists that split");
        return;
    }
    const Bounds *items = &declaration->domain.items;
    if (type->kind == TYPE_LIST &&
        (!items->low || !term_is_natural(translate_number(translator, items->low, NULL)))) {
        algebra_decline(algebra, "a list whose items may be negative");
    } else if (bag->opened_count > 0 && !has_same_items(translator, declaration)) {
        algebra_decline(algebra, "lists whose items have different domains");
    }
    copies[0] = (Symbolic){.kind = SYMBOLIC_BAG, .part = BAG_WHOLE + bag->opened_count};
    copies[1] = (Symbolic){.kind = SYMBOLIC_BAG, .part = BAG_NEXT + bag->opened_count++};
}

const Fact *bag_has_length(Translator *translator, const Domain *domain, Symbolic bag,
                           const Scope *scope) {
    const Bounds *length = domain->lengths;
    if (translator->view == VIEW_EXPONENTS ||
        (!length->members && !length->high &&
         (!length->low || (length->low->kind == NODE_INTEGER && length->low->integer <= 0)))) {
        return translator_logic(translator)->yes;
    }
    Term count =
        bag_fold(translator, FOLD_SUM, 0, term_constant(&translator->algebra, 1), bag.part);
    return bounds_contain(translator, length, scope, symbolic_number(count));
}

const Fact *bag_picks_from(Translator *translator, int list) {
    Algebra *algebra = &translator->algebra;
    return term_compare_constant(algebra, OPERATION_EQUAL,
                                 term_variable(algebra, translator->bag->source), list);
}

static const Fact *holds_added(Translator *translator, Symbolic rest) {
    Algebra *algebra = &translator->algebra;
    const Fact *adds = algebra->logic.yes;
    for (int i = 0; i < rest.count; i++) {
        Term added = term_variable(algebra, translator->bag->added[i]);
        const Fact *same =
            term_compare(algebra, OPERATION_EQUAL, added, as_number(translator, rest.items[i]));
        adds = fact_and(&algebra->logic, adds,
                        fact_and(&algebra->logic, same, bag_admits(translator, added)));
    }
    return adds;
}

// Each list must go to exactly one, since the proof that play ends counts the items of all.
const Fact *bag_move(Translator *translator, const Symbolic *state, int picks, BagMove *move) {
    const Fact *adds = bag_picks_from(translator, translator->bag->list_count);
    bool used[MOST_LISTS] = {0};
    int count = 0;
    *move = (BagMove){0};
    for (int i = 0; i < translator->game->state_count; i++) {
        if (translator->view == VIEW_BAG && translator->game->state[i].domain.depth == 0) {
            continue;
        }
        int list = state[i].part & ~PART_REST;
        int sides = state[i].part & PART_REST;
        if (state[i].kind != SYMBOLIC_BAG || list >= BAG_NEXT || used[list] ||
            (sides && sides != PART_REST) || state[i].count > MOST_ADDED) {
            algebra_decline(&translator->algebra,
                            "a move that does more than replace one item of a list");
            return adds;
        }
        used[list] = true;
        move->origins[count++] = sides ? BAG_REST : list;
        if (sides) {
            move->picks = true;
            move->added_count = state[i].count;
            adds = holds_added(translator, state[i]);
        }
    }
    if (picks != move->picks) {
        algebra_decline(&translator->algebra,
                        "a move that picks an item of a list and leaves it as it is");
    }
    return adds;
}

const Symbolic *bag_named(const Node *node, const Scope *scope) {
    const Symbolic *value = scope_find(scope, node);
    return value && value->kind == SYMBOLIC_BAG && value->part < BAG_REST ? value : NULL;
}

static bool has_one_added(const Node *node, Operation operation) {
    return node->kind == NODE_BINARY && node->operation == operation &&
           node_is_integer(node->children[1], 1);
}

// The bag whose indexes a node lists, or NULL.
static const Symbolic *indexed_bag(const Node *node, const Scope *scope) {
    if (node->kind != NODE_RANGE || !node_is_integer(node->children[0], 0) ||
        !has_one_added(node->children[1], OPERATION_SUBTRACT)) {
        return NULL;
    }
    const Node *length = node->children[1]->children[0];
    return node_calls(length, BUILTIN_LEN) ? bag_named(length->children[0], scope) : NULL;
}

// Each prime is listed once, unless only the set of them matters.
static const Symbolic *factored_bag(const Node *node, const Scope *scope, bool as_set) {
    bool distinct = node_calls(node, BUILTIN_DISTINCT);
    node = distinct ? node->children[0] : node;
    return (distinct || as_set) && node_calls(node, BUILTIN_FACTORS)
               ? bag_named(node->children[0], scope)
               : NULL;
}

bool bag_walk(Translator *translator, const Node *sequence, const Scope *scope, int variable,
              BagPass *pass) {
    Algebra *algebra = &translator->algebra;
    Term number = term_variable(algebra, variable);
    bool picks = variable == translator->bag->picked;
    bool exponents = translator->view == VIEW_EXPONENTS;
    bool paired =
        node_calls(sequence, BUILTIN_ENUMERATE) && node_is_integer(sequence->children[1], 0);
    bool reordered = node_calls(sequence, BUILTIN_SORTED) || node_calls(sequence, BUILTIN_REVERSED);
    const Symbolic *places =
        exponents ? factored_bag(sequence, scope, picks) : indexed_bag(sequence, scope);
    const Symbolic *bag =
        places || exponents
            ? places
            : bag_named(paired || reordered ? sequence->children[0] : sequence, scope);
    if (!bag || (picks && bag->part >= BAG_NEXT)) {
        return false;
    }
    Symbolic place = {.kind = SYMBOLIC_PLACE, .part = bag->part, .number = number};
    *pass = (BagPass){bag->part, places ? place : as_item(translator, number),
                      exponents ? term_compare_constant(algebra, OPERATION_GREATER, number, 0)
                                : algebra->logic.yes,
                      0};
    if (picks) {
        pass->condition =
            fact_and(&algebra->logic, pass->condition, bag_picks_from(translator, bag->part));
    }
    Symbolic item = pass->item;
    Symbolic *pair = paired ? symbolic_sequence(translator, 2, &pass->item) : NULL;
    if (pair) {
        pair[0] = place;
        pair[1] = item;
    }
    return true;
}

// The place that a node names in a bag, or NULL.
static const Symbolic *place_in(const Symbolic *bag, const Node *node, const Scope *scope) {
    const Symbolic *place = scope_find(scope, node);
    return place && place->kind == SYMBOLIC_PLACE && place->part == bag->part ? place : NULL;
}

static bool is_picked(const Translator *translator, const Symbolic *place) {
    return place && place->number.count == 1 &&
           linear_as_variable(place->number.pieces[0].value) == translator->bag->picked;
}

// Of `a[:i]` and `a[i + 1:]`, which this is; otherwise 0.
static int sliced_part(const Translator *translator, const Symbolic *bag, const Node *node,
                       const Scope *scope) {
    const Node *start = node->children[1];
    const Node *stop = node->children[2];
    if (node->children[3]->kind != NODE_OMITTED) {
        return 0;
    }
    if (start->kind == NODE_OMITTED) {
        return is_picked(translator, place_in(bag, stop, scope)) ? PART_BEFORE : 0;
    }
    return stop->kind == NODE_OMITTED && has_one_added(start, OPERATION_ADD) &&
                   is_picked(translator, place_in(bag, start->children[0], scope))
               ? PART_AFTER
               : 0;
}

// Joins parts of the position's list and sequences of known length.
static Symbolic join(Translator *translator, Symbolic first, Symbolic second) {
    Symbolic sides[] = {first, second};
    for (int i = 0; i < 2; i++) {
        sides[i] = sides[i].kind == SYMBOLIC_BAG ? sides[i] : as_items(translator, sides[i]);
        if ((sides[i].kind == SYMBOLIC_BAG && sides[i].part < BAG_REST) ||
            (first.part & second.part & PART_REST)) {
            return symbolic_declined(translator, "that use of a list of any length");
        }
    }
    Symbolic joined = symbolic_join(translator, sides[0], sides[1]);
    joined.part = sides[0].part | sides[1].part;
    joined.kind = joined.part ? SYMBOLIC_BAG : SYMBOLIC_ITEMS;
    return joined;
}

static Symbolic put_picked(Translator *translator, const Symbolic *bag, const Node *node,
                           const Scope *scope) {
    Symbolic rest = {.kind = SYMBOLIC_BAG, .part = bag->part | PART_REST};
    if (node->builtin == BUILTIN_DROP) {
        return rest;
    }
    Symbolic added = translate(translator, node->children[2], scope);
    Symbolic item = added;
    Symbolic *only = is_string(translator) ? NULL : symbolic_sequence(translator, 1, &added);
    if (only) {
        *only = item;
    }
    return join(translator, rest, added);
}

bool translate_bag(Translator *translator, const Node *node, const Scope *scope, Symbolic *result) {
    if (node->kind == NODE_CONCATENATE) {
        Symbolic first = translate(translator, node->children[0], scope);
        *result = join(translator, first, translate(translator, node->children[1], scope));
        return true;
    }
    if (node_calls(node, BUILTIN_SORTED) || node_calls(node, BUILTIN_REVERSED)) {
        *result = translate(translator, node->children[0], scope);
        return result->kind == SYMBOLIC_BAG && (result->part & PART_REST) == PART_REST;
    }
    const Symbolic *bag = node->count >= 2 ? bag_named(node->children[0], scope) : NULL;
    const Symbolic *place = bag ? place_in(bag, node->children[1], scope) : NULL;
    if (place && node->kind == NODE_INDEX) {
        *result = as_item(translator, place->number);
        return true;
    }
    if (bag && node->kind == NODE_SLICE) {
        *result = (Symbolic){.kind = SYMBOLIC_BAG,
                             .part = bag->part | sliced_part(translator, bag, node, scope)};
        return result->part != bag->part;
    }
    if (is_picked(translator, place) &&
        (node_calls(node, BUILTIN_PUT) || node_calls(node, BUILTIN_DROP))) {
        *result = put_picked(translator, bag, node, scope);
        return true;
    }
    return false;
}
