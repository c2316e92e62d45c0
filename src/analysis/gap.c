// Shows a gap by induction over the moves.
#include "analysis/gap.h"

#include "analysis/facts.h"
#include "analysis/order.h"
#include "base/effort.h"

typedef struct {
    Facts facts;
    int least;
    const MoveRule *rule;
    bool is_kept;
} GapTest;

static void test_position(GapTest *test, const Node *const *position) {
    Facts *facts = &test->facts;
    Linear state[MOST_AXES] = {0};
    for (int i = 0; i < facts->analyser.game->state_count; i++) {
        state[i] = facts_linear(facts, position[i]);
    }
    if (test->rule) {
        facts_assume_domain(facts, state);
    }
    test->is_kept = test->is_kept && facts_show(facts, state[0], test->least, state[1]);
}

static void test_move(void *data) {
    GapTest *test = data;
    for (int part = 0; part < move_target_count(test->rule); part++) {
        test_position(test, move_target(test->facts.analyser.game, test->rule, part));
    }
}

// Whether all that is asked about has the gap, and every move keeps it.
static bool keeps_gap(Machine *machine, const Usage *usage, int least) {
    const Game *game = machine_game(machine);
    GapTest test = {.least = least, .is_kept = usage->queries.count > 0};
    Facts *facts = &test.facts;
    facts_open_parameters(facts, machine);
    for (int64_t i = 0; test.is_kept && i < usage->queries.count; i++) {
        FactsMark mark = facts_mark(facts);
        test_position(&test, usage->queries.items[i]->children);
        facts_release(facts, mark);
    }
    facts_assume_state(facts);
    facts_add(facts, facts_atom(facts, &game->state[0].variable), least,
              facts_atom(facts, &game->state[1].variable));
    for (int i = 0; i < game->ending_count; i++) {
        facts_assume(facts, game->endings[i].condition, false);
    }
    for (int i = 0; test.is_kept && i < game->move_count; i++) {
        test.rule = &game->moves[i];
        facts_visit_cases(facts, test.rule->clauses, test_move, &test);
    }
    facts_close(facts);
    return test.is_kept;
}

Gap gap_find(Machine *machine, const Usage *usage) {
    const Game *game = machine_game(machine);
    if (game->state_count < 2 || !game_has_box(game) ||
        node_uses_kind(game->state[1].domain.items.low, VARIABLE_STATE)) {
        return (Gap){0};
    }
    Allowance outer = task_begin_attempt(game->task, PLANNING_STEPS / 8);
    int least = 1;
    while (least >= -1 && !keeps_gap(machine, usage, least)) {
        least--;
    }
    Gap gap = {least >= -1 && !task_failed(game->task), least};
    task_end_attempt(game->task, outer);
    return gap;
}
