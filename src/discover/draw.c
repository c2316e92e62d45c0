// Draws random values from the domains of a game's variables, afresh or by changing earlier ones.
#include "discover/draw.h"

#include "base/numbers.h"

enum {
    LONGEST_DRAWN = 4096,
    DRAW_STEPS = 100000,
    LARGE_ITEM = 63,
};

static int64_t draw_below(Drawer *drawer, int64_t count) {
    return random_between(&drawer->oracle->random, 0, count - 1);
}

static bool evaluate(Drawer *drawer, const Node *node, Value *value) {
    return machine_evaluate(drawer->oracle->machine, node, drawer->state, 0, value);
}

static bool is_mentioned(const Integers *list, int64_t number) {
    for (int64_t i = 0; i < list->count; i++) {
        if (list->items[i] == number) {
            return true;
        }
    }
    return false;
}

static bool choose_members(Drawer *drawer, const Node *members) {
    Value all;
    if (!evaluate(drawer, members, &all)) {
        return false;
    }
    if (all.list->length == 0) {
        return task_invalid(drawer->oracle->task, members->place, "this domain is empty");
    }
    int wanted = (int)smaller(drawer->items + 2, MOST_CHOICES);
    drawer->choice_count = 0;
    for (int64_t i = 0; i < all.list->length && drawer->choice_count < wanted; i++) {
        Value member = all.list->items[i];
        if (all.list->length <= 3 ||
            (members->type == &type_string &&
             is_mentioned(&drawer->oracle->constants->characters, member.integer))) {
            drawer->choices[drawer->choice_count++] = member;
        }
    }
    while (drawer->choice_count < wanted) {
        drawer->choices[drawer->choice_count++] =
            all.list->items[draw_below(drawer, all.list->length)];
    }
    return true;
}

// An integer at most `span` from the least of its bounds, or from 0 where there is no least.
static bool draw_integer(Drawer *drawer, const Bounds *bounds, int64_t span, bool length,
                         Value *value) {
    Value low = {.integer = length ? 0 : INT64_MIN};
    Value high = {.integer = INT64_MAX};
    if (bounds->members) {
        bool chosen = choose_members(drawer, bounds->members);
        *value = chosen ? drawer->choices[draw_below(drawer, drawer->choice_count)] : low;
        return chosen;
    }
    if ((bounds->low && !evaluate(drawer, bounds->low, &low)) ||
        (bounds->high && !evaluate(drawer, bounds->high, &high))) {
        return false;
    }
    int64_t first = larger(low.integer, smaller(larger(high.integer, INT64_MIN / 2), 0) - span);
    int64_t last = smaller(high.integer, smaller(larger(first, 0), INT64_MAX / 2) + span);
    if (first > last || (length && first > LONGEST_DRAWN)) {
        return task_unable(drawer->oracle->task, "the domain has no small value");
    }
    value->integer = random_between(&drawer->oracle->random, first, last);
    if (length) {
        // Most short lists have been seen before.
        value->integer =
            larger(value->integer, random_between(&drawer->oracle->random, first, last));
    }
    return true;
}

static bool draw_level(Drawer *drawer, const Domain *domain, int level, Value *value) {
    if (level == domain->depth && domain->items.members) {
        *value = drawer->choices[draw_below(drawer, drawer->choice_count)];
        return true;
    }
    if (level == domain->depth) {
        return draw_integer(drawer, &domain->items, drawer->items, false, value);
    }
    Value length;
    if (!draw_integer(drawer, &domain->lengths[level], drawer->length, true, &length)) {
        return false;
    }
    Value *items = list_create(drawer->arena, larger(0, length.integer), value);
    for (int64_t i = 0; items && i < length.integer; i++) {
        if (!draw_level(drawer, domain, level + 1, &items[i])) {
            return false;
        }
    }
    return items && task_charge(drawer->oracle->task, 1 + value->list->length);
}

// Gives the items of a list of integers a common factor, where their domain allows it.
static bool scale_items(Drawer *drawer, const Declaration *declaration, Value *value) {
    const List *list = value->list;
    int64_t factor = 2 + draw_below(drawer, 5);
    Value scaled;
    Value *items = list_create(drawer->arena, list->length, &scaled);
    bool inside = true;
    for (int64_t i = 0; items && i < list->length; i++) {
        inside &= !__builtin_mul_overflow(list->items[i].integer, factor, &items[i].integer);
    }
    if (!items || (inside && !machine_in_domain(drawer->oracle->machine, declaration, drawer->state,
                                                scaled, &inside))) {
        return false;
    }
    *value = inside ? scaled : *value;
    return true;
}

static bool sizes_list(const Declaration *declarations, int count, const Variable *variable) {
    for (int i = 0; i < count; i++) {
        const Domain *domain = &declarations[i].domain;
        for (int level = 0; level < domain->depth; level++) {
            if (node_uses(domain->lengths[level].high, variable)) {
                return true;
            }
        }
    }
    return false;
}

static bool draw_fresh(Drawer *drawer, const Declaration *declaration, Value *value) {
    const Game *game = drawer->oracle->layout->game;
    const Domain *domain = &declaration->domain;
    const Variable *variable = &declaration->variable;
    if (sizes_list(game->state, game->state_count, variable) ||
        sizes_list(game->parameters, game->parameter_count, variable)) {
        return draw_integer(drawer, &domain->items, drawer->length, true, value);
    }
    if ((domain->items.members && !choose_members(drawer, domain->items.members)) ||
        !draw_level(drawer, domain, 0, value)) {
        return false;
    }
    if (domain->depth == 1 && !domain->items.members && draw_below(drawer, 12) == 0) {
        return scale_items(drawer, declaration, value);
    }
    if (domain->depth == 0 && domain->items.members &&
        domain->items.members->type == &type_string) {
        Value character = *value;
        Value *items = list_create(drawer->arena, 1, value);
        return items && (items[0] = character, true);
    }
    return true;
}

// Reverses a list, swaps two of its items, or draws one or two of them again.
static bool draw_variant(Drawer *drawer, const Domain *domain, Value model, Value *value) {
    *value = model;
    if (domain->depth == 0 || model.list->length == 0) {
        return true;
    }
    int64_t length = model.list->length;
    Value *items = list_create(drawer->arena, length, value);
    if (!items || (domain->items.members && !choose_members(drawer, domain->items.members))) {
        return false;
    }
    int64_t kind = draw_below(drawer, 6);
    for (int64_t i = 0; i < length; i++) {
        items[i] = model.list->items[kind == 0 ? length - 1 - i : i];
    }
    int64_t first = draw_below(drawer, length);
    int64_t second = draw_below(drawer, length);
    if (kind == 1) {
        items[first] = model.list->items[second];
        items[second] = model.list->items[first];
    }
    return kind <= 1 || (draw_level(drawer, domain, 1, &items[first]) &&
                         (kind == 2 || draw_level(drawer, domain, 1, &items[second])));
}

static bool draw_value(Drawer *drawer, const Declaration *declaration, Value *value) {
    const Variable *variable = &declaration->variable;
    int place =
        variable->slot +
        (declaration->origin == ORIGIN_STATE ? drawer->oracle->layout->game->parameter_count : 0);
    if (!(drawer->model ? draw_variant(drawer, &declaration->domain, drawer->model[place], value)
                        : draw_fresh(drawer, declaration, value)) ||
        !value_copy(drawer->arena, WIDTH_64, variable->type, *value, value)) {
        return false;
    }
    if (drawer->drawn) {
        drawer->drawn[place] = *value;
    }
    return true;
}

bool draw_parameter(Drawer *drawer, int index, Value *value) {
    Oracle *oracle = drawer->oracle;
    drawer->state = NULL;
    return draw_value(drawer, &oracle->layout->game->parameters[index], value) &&
           parameter_update(oracle->machine, index, *value);
}

bool draw_row(Drawer *drawer, Value *row) {
    const Layout *layout = drawer->oracle->layout;
    int64_t items = drawer->items;
    bool done = true;
    for (int column = 0; done && column < layout->width - 1; column++) {
        // Among large integers, some should be much smaller than others.
        bool shrinks = items > LARGE_ITEM && draw_below(drawer, 2) == 0;
        drawer->items = items >> (shrinks ? draw_below(drawer, bit_length(items)) : 0);
        drawer->state = layout_state(layout, row);
        done = column < layout->parameter_count
                   ? draw_parameter(drawer, layout->parameters[column], &row[column])
                   : draw_value(drawer, layout_declaration(layout, column), &row[column]);
    }
    drawer->state = NULL;
    row[layout->width - 1].integer = layout->game->partizan ? draw_below(drawer, 2) : 0;
    return done;
}

bool oracle_draw(Oracle *oracle, int64_t items, int length, Arena *arena, Value *row, bool *drawn) {
    Drawer drawer = {.oracle = oracle, .arena = arena, .items = items, .length = length};
    ArenaMark mark = arena_mark(machine_scratch(oracle->machine));
    Allowance outer = task_begin_attempt(oracle->task, 0, DRAW_STEPS);
    *drawn = draw_row(&drawer, row);
    (void)oracle_forgive(oracle);
    arena_release(machine_scratch(oracle->machine), mark);
    return task_end_attempt(oracle->task, outer);
}
