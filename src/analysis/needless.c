#include "analysis/needless.h"

#include "analysis/table_size.h"
#include "base/effort.h"

// What is checked: an address, and 0 for an index or else an end.
typedef struct {
    const void *address;
    uintptr_t end;
} Check;

typedef struct {
    Facts facts; // first, so that its visitor can find the rest
    Needless *needless;
    bool is_total; // no index can be outside its sequence
} Survey;

static void note(Survey *survey, Check check, bool is_sure) {
    key_set_add(is_sure ? &survey->needless->sure : &survey->needless->doubted, &check,
                sizeof check, NULL);
}

static void note_index(Facts *facts, const Node *node) {
    Linear place = facts_linear(facts, node->children[1]);
    note((Survey *)facts, (Check){node, 0},
         facts_show(facts, (Linear){0}, 0, place) &&
             (((Survey *)facts)->is_total ||
              facts_show(facts, place, 1, facts_length(facts, node->children[0]))));
}

// Notes which ends of the domain a target respects, and then assumes that it is inside.
static void survey_target(Survey *survey, const Node *const *target) {
    Facts *facts = &survey->facts;
    const Game *game = facts->analyser.game;
    Linear next[MOST_STATE_VARIABLES];
    for (int i = 0; i < game->state_count; i++) {
        const Bounds *bounds = &game->state[i].domain.items;
        next[i] = facts_linear(facts, target[i]);
        note(survey, (Check){&target[i], LOW_END},
             bounds->low && facts_show(facts, facts_bound(facts, bounds->low, next), 0, next[i]));
        note(survey, (Check){&target[i], HIGH_END},
             bounds->high && facts_show(facts, next[i], 0, facts_bound(facts, bounds->high, next)));
    }
    facts_assume_domain(facts, next);
}

static void survey_rule(Survey *survey, const MoveRule *rule) {
    Facts *facts = &survey->facts;
    const Game *game = facts->analyser.game;
    for (int i = 0; i < rule->clauses.count; i++) {
        facts_check_clause(facts, rule->clauses.items[i]);
    }
    for (int i = 0; i < (rule->state ? game->state_count : 1); i++) {
        facts_check(facts, rule->state ? rule->state[i] : rule->parts);
    }
    bool has_targets =
        game_has_integer_state(game) && (rule->state || split_is_spelled_out(game, rule));
    for (int i = 0; has_targets && i < move_target_count(rule); i++) {
        survey_target(survey, move_target(game, rule, i));
    }
    facts_check(facts, rule->score);
    facts_check(facts, rule->ways);
}

static void survey_rules(Survey *survey, const Game *game) {
    Facts *facts = &survey->facts;
    facts_check_endings(facts, game);
    for (int i = 0; i < game->move_count; i++) {
        FactsMark mark = facts_mark(facts);
        survey_rule(survey, &game->moves[i]);
        facts_release(facts, mark);
    }
    facts_check(facts, game->final_payoff);
}

void needless_find(Machine *machine, const Game *game, const TableSize *size, Needless *needless) {
    Task *task = game->task;
    *needless = (Needless){{.task = task}, {.task = task}};
    if (game->canon) {
        return;
    }
    Allowance outer = task_begin_attempt(task, TRANSLATION_STEPS / 4);
    Survey survey = {.needless = needless, .is_total = size != NULL};
    facts_open(&survey.facts, machine);
    if (size) {
        facts_assume_table(&survey.facts, size);
    }
    survey.facts.visit_index = note_index;
    survey_rules(&survey, game);
    facts_close(&survey.facts);
    if (task_failed(task)) {
        key_set_free(&needless->sure);
    }
    task_end_attempt(task, outer);
}

void needless_free(Needless *needless) {
    key_set_free(&needless->sure);
    key_set_free(&needless->doubted);
}

static bool is_needless(const Needless *needless, Check check) {
    return needless && key_set_find(&needless->sure, &check, sizeof check) >= 0 &&
           key_set_find(&needless->doubted, &check, sizeof check) < 0;
}

bool needless_index_check(const Needless *needless, const Node *node) {
    return node->integer == SURE_INDEX || is_needless(needless, (Check){node, 0});
}

unsigned needless_end_checks(const Needless *needless, const Node *const *slot) {
    return is_needless(needless, (Check){slot, LOW_END}) * LOW_END |
           is_needless(needless, (Check){slot, HIGH_END}) * HIGH_END;
}
