// Turns `move` and `split` statements into transitions.
#include "prove/model.h"

enum { MOST_OPTIONAL_PARTS = 6 };

typedef struct {
    Model *model;
    const MoveRule *rule;
    Branch pass;                 // through the rule's clauses
    Truth legal[1 + MOST_PARTS]; // the rule's moves so far, by their number of parts
} Expansion;

// That the situation of a part is this state, inside the domain and with the right player to move.
static const Fact *arrives(Expansion *expansion, int part, const Symbolic *state) {
    Model *model = expansion->model;
    const Situation *after = &model->situations[part];
    const Fact *result = model->logic->yes;
    for (int i = 0; i < model->game->state_count; i++) {
        const Fact *same =
            symbolic_compare(&model->translator, OPERATION_EQUAL, after->state[i], state[i]);
        result = fact_and(model->logic, result, same);
    }
    Term turn = model->situations[0].turn;
    int64_t constant = 0;
    if (!term_as_constant(turn, &constant)) {
        turn = expansion->rule->again ? turn : term_times(model->algebra, turn, -1, 1);
        result = fact_and(model->logic, result,
                          term_compare(model->algebra, OPERATION_EQUAL, after->turn, turn));
    }
    return fact_and(model->logic, result, after->inside);
}

static void add_transition(Model *model, Transition transition) {
    if (transition.part_count != 1 && model->claim->measure != MEASURE_GRUNDY) {
        (void)task_unable(model->logic->task,
                          "a game that splits is proved only through its Grundy values");
    }
    if (transition.part_count > model->part_count) {
        model->part_count = transition.part_count;
    }
    (void)VECTOR_PUSH(model->logic->task, &model->transitions, transition);
}

static void add_move(Expansion *expansion, int part_count, Truth arrival) {
    Model *model = expansion->model;
    Translator *translator = &model->translator;
    Logic *logic = model->logic;
    const MoveRule *rule = expansion->rule;
    Branch pass = expansion->pass;
    const Fact *outer = translator_enter(translator, arrival.may);
    Term score = rule->score ? translate_number(translator, rule->score, pass.scope)
                             : term_constant(model->algebra, 0);
    if (rule->ways) {
        Term ways = translate_number(translator, rule->ways, pass.scope);
        algebra_require(model->algebra,
                        term_compare_constant(model->algebra, OPERATION_AT_LEAST, ways, 0),
                        "a negative number of ways");
    }
    model->algebra->path = outer;
    Truth legal = truth_and(logic, pass.condition, arrival);
    if (rule->score) {
        add_transition(model, (Transition){legal, part_count, rule->again, pass.variables, score});
    } else {
        expansion->legal[part_count] = truth_or(logic, expansion->legal[part_count],
                                                truth_exists(logic, pass.variables, legal));
    }
}

// Decides for each part from `next` on whether the list has it.
static void add_splits(Expansion *expansion, Branches parts, int next, int part_count,
                       Truth arrival) {
    Model *model = expansion->model;
    Logic *logic = model->logic;
    if (arrival.may == logic->no) {
        return;
    }
    if (next == parts.count) {
        add_move(expansion, part_count, arrival);
        return;
    }
    Branch part = parts.items[next];
    add_splits(expansion, parts, next + 1, part_count,
               truth_and(logic, arrival, truth_not(logic, part.condition)));
    Symbolic state = {.items = &part.item, .count = 1};
    if (model->game->state_count > 1) {
        state = as_items(&model->translator, part.item);
    }
    if (part_count == MOST_PARTS || state.count != model->game->state_count) {
        algebra_decline(model->algebra, "a split into more than three parts");
        return;
    }
    const Fact *left = arrives(expansion, part_count + 1, state.items);
    add_splits(expansion, parts, next + 1, part_count + 1,
               truth_where(logic, left, truth_and(logic, arrival, part.condition)));
}

static void expand(Expansion *expansion) {
    Model *model = expansion->model;
    Translator *translator = &model->translator;
    const MoveRule *rule = expansion->rule;
    const Scope *scope = expansion->pass.scope;
    if (rule->parts) {
        Branches parts = translate_each_item(translator, rule->parts, scope, WALK_IN_ORDER);
        if (parts.count > MOST_OPTIONAL_PARTS) {
            algebra_decline(model->algebra, "a split into more than three parts");
            return;
        }
        add_splits(expansion, parts, 0, 0, truth_exactly(model->logic->yes));
        return;
    }
    Symbolic sequence;
    Symbolic *state = symbolic_sequence(translator, model->game->state_count, &sequence);
    for (int i = 0; i < sequence.count; i++) {
        state[i] = translate(translator, rule->state[i], scope);
    }
    if (state) {
        add_move(expansion, 1, truth_exactly(arrives(expansion, 1, state)));
    }
}

void model_add_moves(Model *model, const MoveRule *rule) {
    Translator *translator = &model->translator;
    Expansion expansion = {.model = model, .rule = rule};
    for (int parts = 0; parts <= MOST_PARTS; parts++) {
        expansion.legal[parts] = truth_exactly(model->logic->no);
    }
    Branches passes =
        translate_passes(translator, rule->clauses, model->situations[0].scope, WALK_AS_SET);
    for (int i = 0; i < passes.count && !translator_failed(translator); i++) {
        expansion.pass = passes.items[i];
        const Fact *outer = translator_enter(translator, expansion.pass.condition.may);
        expand(&expansion);
        model->algebra->path = outer;
    }
    for (int parts = 0; parts <= MOST_PARTS; parts++) {
        if (expansion.legal[parts].may != model->logic->no) {
            add_transition(model, (Transition){expansion.legal[parts], parts, rule->again,
                                               (Variables){0}, term_constant(model->algebra, 0)});
        }
    }
}
