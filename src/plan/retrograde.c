#include "plan/retrograde.h"

#include "plan/inverse.h"
#include "plan/plan.h"

enum {
    MOST_RULES = 32,
    // Sharing costs a record for each slot, so it needs this many positions to a slot.
    LEAST_SHARERS = 4,
    PASSES_PER_POSITION = 16,
    // Twice a key must fit an `int`.
    MOST_CELLS = 1 << 28,
    // Solving so many positions in vain takes a few tenths of a second.
    MOST_WHOLE_CELLS = 1 << 25,
    ASKED_PARTS = 16,
};

static const double MOST_BYTES = 4e8;

// The variables that a statement changes, and all that decide whether it may and how.
static uint64_t variables_involved(const Game *game, const MoveRule *rule) {
    uint64_t changed = variables_changed(game, rule);
    uint64_t used = variables_used(game, rule->ways);
    for (int i = 0; i < rule->clauses.count; i++) {
        used |= variables_used(game, rule->clauses.items[i]);
    }
    for (int i = 0; i < game->state_count; i++) {
        used |= changed >> i & 1 ? variables_used(game, rule->state[i]) : 0;
    }
    for (int i = 0; i < game->state_count; i++) {
        uint64_t tested = UINT64_C(1) << i;
        for (int j = 0; j < game->state_count; j++) {
            tested |= (uint64_t)domain_uses(&game->state[i].domain, &game->state[j].variable) << j;
        }
        used |= tested & changed ? tested : 0;
    }
    return used | changed;
}

static End slot_count(const Game *game, const Limits *limits, uint64_t variables) {
    End count = 1 + game->partizan;
    for (int i = 0; i < game->state_count; i++) {
        count = variables >> i & 1 ? end_multiply(count, interval_count(limits->state[i])) : count;
    }
    return count;
}

static void join_group(Retrograde *layout, MoveGroup joining) {
    MoveGroup *group = layout->groups;
    while (group < layout->groups + layout->group_count &&
           (group->variables != joining.variables || group->again != joining.again ||
            group->kind != joining.kind)) {
        group++;
    }
    if (group == layout->groups + layout->group_count) {
        layout->groups[layout->group_count++] = joining;
    }
    group->rules |= joining.rules;
}

// Four groups are kept for the statements that are not shared: each kind, with `again` and without.
static void find_groups(Retrograde *layout, Machine *machine, const Limits *limits) {
    const Game *game = machine_rules(machine);
    uint32_t shared = 0;
    for (int i = 0; i < game->move_count && layout->group_count < MOST_GROUPS - 4; i++) {
        const MoveRule *rule = &game->moves[i];
        uint64_t variables = variables_involved(game, rule);
        if (slot_count(game, limits, variables) * LEAST_SHARERS <= layout->cells) {
            join_group(layout, (MoveGroup){1U << i, variables, rule->again, .kind = MOVES_SHARED});
            shared |= 1U << i;
        }
    }
    for (int i = 0; i < game->move_count; i++) {
        if (!(shared >> i & 1)) {
            const MoveRule *rule = &game->moves[i];
            MoveKind kind = is_invertible(machine, limits, rule) ? MOVES_INVERTED : MOVES_STORED;
            join_group(layout, (MoveGroup){1U << i, UINT64_MAX, rule->again, .kind = kind});
        }
    }
}

static bool has_small_keys(const Game *game, const Limits *limits) {
    End cells = slot_count(game, limits, UINT64_MAX);
    bool has = cells > 0 && cells <= MOST_CELLS && !limits->assumed;
    for (int i = 0; has && i < game->state_count; i++) {
        has = interval_magnitude(limits->state[i]) < FITS_64_BITS;
    }
    return has;
}

// Whether play is likely to reach much of the layout: much of it is asked about, or each variable
// can be shifted or walked by itself. Other moves may keep something fixed, such as a sum.
static bool is_filled_by_play(const Retrograde *layout, const Game *game, const Limits *limits) {
    uint64_t changing = 0;
    uint64_t free_to_change = 0;
    for (int i = 0; i < layout->group_count; i++) {
        const MoveGroup *group = &layout->groups[i];
        for (int j = 0; j < game->move_count; j++) {
            uint64_t changed = group->rules >> j & 1 ? variables_changed(game, &game->moves[j]) : 0;
            changing |= changed;
            free_to_change |=
                group->kind != MOVES_STORED && __builtin_popcountll(changed) == 1 ? changed : 0;
        }
    }
    double asked = 0;
    for (int query = 0; query < QUERY_KINDS; query++) {
        asked += limits->usage.asked_counts[query];
    }
    return changing == free_to_change || asked * ASKED_PARTS >= (double)layout->cells;
}

// Whether plain loops can go through the domain, and their moves fit the memory.
static bool can_loop_over_all(const Retrograde *layout, const Game *game, const Limits *limits) {
    bool is = layout->cells <= MOST_WHOLE_CELLS;
    for (int i = 0; i < layout->group_count; i++) {
        is &= layout->groups[i].kind != MOVES_STORED || layout->stored_moves <= MOST_WHOLE_CELLS;
    }
    for (int i = 0; i < game->state_count; i++) {
        const Bounds *bounds = &game->state[i].domain.items;
        is &= !bounds->members && bounds->low && !variables_used(game, bounds->low) &&
              !variables_used(game, bounds->high) &&
              (bounds->high || !limits->rules_use_input); // so that a small case is quick
    }
    return is;
}

// Whether the limits of play hold for every position of the layout, and no rule can fail at one.
static bool is_safe_everywhere(Machine *machine, const Limits *limits) {
    const Game *game = machine_rules(machine);
    TableSize size = {0};
    Limits whole = {0};
    bool is =
        game->state_count <= MOST_AXES && limits_of_play(&whole, machine, limits->state) &&
        !whole.assumed && whole.usage.largest <= end_max(limits->usage.largest, INT32_MAX) &&
        interval_covers(limits->usage.answers[QUERY_GRUNDY], whole.usage.answers[QUERY_GRUNDY]);
    for (int i = 0; is && i < game->state_count; i++) {
        is = interval_covers(limits->state[i], whole.state[i]);
        size.ranges[i] = limits->state[i];
    }
    limits_free(&whole);
    return is && rules_are_total_within(machine, &size);
}

void retrograde_lay_out(Retrograde *layout, Machine *machine, const Limits *limits, bool python) {
    const Game *game = machine_rules(machine);
    *layout = (Retrograde){0};
    if (!game_has_integer_state(game) || game->splits || game->canon || game->points ||
        game->move_count == 0 || game->move_count > MOST_RULES || !has_small_keys(game, limits)) {
        return;
    }
    layout->cells = (int64_t)slot_count(game, limits, UINT64_MAX);
    find_groups(layout, machine, limits);
    for (int i = 0; i < layout->group_count; i++) {
        MoveGroup *group = &layout->groups[i];
        int64_t count = (int64_t)slot_count(game, limits, group->variables);
        group->first_slot = layout->slots;
        int64_t slots = group->kind == MOVES_INVERTED ? 0 : count;
        layout->slots += slots;
        layout->shared_slots += group->kind == MOVES_SHARED ? count : 0;
        layout->passes =
            fmax(layout->passes, PASSES_PER_POSITION + limits->position_steps * (double)count /
                                                           (double)layout->cells);
        layout->stored_moves = fmax(layout->stored_moves, (double)slots * limits->moves);
    }
    // The bound on Grundy values is that on the moves from a position, which a cell counts.
    bool has_lengths = limits_ask(limits, QUERY_LENGTH);
    layout->cell = interval_between(has_lengths ? INT16_MIN : INT8_MIN,
                                    limits->usage.answers[QUERY_GRUNDY].high);
    double cell = python ? 8 : cell_bytes(layout->cell);
    layout->bytes = (double)layout->cells * cell +
                    (python ? 0 : (double)(layout->slots + 2 * layout->shared_slots) * sizeof(int));
    if (layout->bytes > MOST_BYTES) {
        *layout = (Retrograde){0};
        return;
    }
    layout->is_whole = !python && can_loop_over_all(layout, game, limits) &&
                       is_filled_by_play(layout, game, limits) &&
                       is_safe_everywhere(machine, limits);
}
