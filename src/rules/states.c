#include "rules/states.h"

#include "base/numbers.h"

// Each place that is being filled is a level of recursion.
enum { MOST_PLACES = 2000 };

typedef struct {
    Machine *machine;
    const Game *game;
    const Range *ranges;
    StateVisitor visit;
    void *data;
    int depth;
    Value state[MOST_STATE_VARIABLES];
} Lister;

// The places that are still to be filled: `count` side by side, all of one level of one variable's
// domain, and then those of `rest`.
typedef struct Places {
    Value *first;
    int64_t count;
    int variable;
    int level;
    const struct Places *rest;
} Places;

static Flow fill(Lister *lister, const Places *places);

static bool narrow(Lister *lister, const Bounds *bounds, Range *range) {
    Value low = integer_value(range->low);
    Value high = integer_value(range->high);
    if (!machine_evaluate_bound(lister->machine, bounds->low, lister->state, &low) ||
        !machine_evaluate_bound(lister->machine, bounds->high, lister->state, &high)) {
        return false;
    }
    *range = (Range){larger(range->low, low.integer), smaller(range->high, high.integer)};
    return true;
}

static Flow fill_lengths(Lister *lister, const Places *places, const Places *after) {
    const Bounds *bounds = &lister->game->state[places->variable].domain.lengths[places->level];
    Range lengths = {0, bounds->low == bounds->high ? INT64_MAX
                                                    : lister->ranges[places->variable].high};
    Arena *scratch = machine_scratch(lister->machine);
    Flow flow = flow_if(narrow(lister, bounds, &lengths));
    for (int64_t length = lengths.low; flow == FLOW_CONTINUE && length <= lengths.high; length++) {
        ArenaMark mark = arena_mark(scratch);
        Value *items = list_create(scratch, length, places->first);
        flow = items ? fill(lister,
                            &(Places){items, length, places->variable, places->level + 1, after})
                     : FLOW_FAILED;
        arena_release(scratch, mark);
    }
    return flow;
}

static Flow fill_integers(Lister *lister, const Places *places, const Places *after) {
    const Declaration *declaration = &lister->game->state[places->variable];
    Range range = lister->ranges[places->variable];
    Flow flow = flow_if(narrow(lister, &declaration->domain.items, &range));
    for (int64_t next = range.low; flow == FLOW_CONTINUE && next <= range.high; next++) {
        bool inside = true;
        places->first->integer = next;
        if (!task_charge(machine_task(lister->machine), 1) ||
            (declaration->domain.items.members &&
             !machine_in_domain(lister->machine, declaration, lister->state, *places->first,
                                &inside))) {
            return FLOW_FAILED;
        }
        flow = inside ? fill(lister, after) : FLOW_CONTINUE;
        if (next == INT64_MAX) {
            break;
        }
    }
    return flow;
}

static Flow fill_members(Lister *lister, const Places *places, const Places *after) {
    const Domain *domain = &lister->game->state[places->variable].domain;
    const Type *type = domain->items.members->type;
    Arena *scratch = machine_scratch(lister->machine);
    ArenaMark mark = arena_mark(scratch);
    Value members;
    Flow flow = flow_if(
        machine_evaluate(lister->machine, domain->items.members, lister->state, 0, &members));
    for (int64_t i = 0; flow == FLOW_CONTINUE && i < members.list->length; i++) {
        const Value *member = &members.list->items[i];
        bool repeated = false;
        for (int64_t j = 0; j < i && !repeated; j++) {
            repeated = value_compare(WIDTH_64, type_stored_at(type, i), *member,
                                     members.list->items[j]) == 0;
        }
        List character = {1, member};
        *places->first =
            type->kind == TYPE_STRING && domain->depth == 0 ? (Value){.list = &character} : *member;
        flow = !task_charge(machine_task(lister->machine), 1 + i / 8) ? FLOW_FAILED
               : repeated                                             ? FLOW_CONTINUE
                                                                      : fill(lister, after);
        places->first->integer = 0;
    }
    arena_release(scratch, mark);
    return flow;
}

static Flow fill(Lister *lister, const Places *places) {
    while (places && places->count == 0) {
        places = places->rest;
    }
    if (!places) {
        return lister->visit(lister->data, lister->state);
    }
    if (lister->depth == MOST_PLACES) {
        return flow_if(task_unable(machine_task(lister->machine),
                                   "a position of a table is limited to 2,000 items"));
    }
    const Declaration *declaration = &lister->game->state[places->variable];
    Places after = *places;
    after.first++;
    after.count--;
    after.variable += places->level == 0;
    lister->depth++;
    Flow flow = places->level < declaration->domain.depth ? fill_lengths(lister, places, &after)
                : declaration->domain.items.members && declaration->variable.type != &type_integer
                    ? fill_members(lister, places, &after)
                    : fill_integers(lister, places, &after);
    lister->depth--;
    return flow;
}

Flow states_within(Machine *machine, const Range *ranges, StateVisitor visit, void *data) {
    Lister lister = {machine, machine_game(machine), ranges, visit, data, 0, {{0}}};
    return fill(&lister, &(Places){.first = lister.state, .count = lister.game->state_count});
}

int state_compare(const Game *game, Width width, const Value *first, const Value *second) {
    int order = 0;
    for (int i = 0; order == 0 && i < game->state_count; i++) {
        order = value_compare(width, game->state[i].variable.type, first[i], second[i]);
    }
    return order;
}
