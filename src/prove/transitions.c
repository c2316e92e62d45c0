// Turns `move` and `split` statements into transitions.
#include "prove/model.h"
#include "prove/translate/bag.h"

enum { MOST_OPTIONAL_PARTS = 6 };

typedef struct {
    Model *model;
    const MoveRule *rule;
    Branch pass;     // through the rule's clauses
    int added_count; // of the move that is being made
    // The rule's moves so far, by their number of parts and of items added to a bag.
    Truth legal[1 + MOST_PARTS][1 + MOST_ADDED];
} Expansion;

static const Fact *becomes(Expansion *expansion, Symbolic variable, Symbolic value) {
    Translator *translator = &expansion->model->translator;
    if (variable.kind == SYMBOLIC_FACTORED) {
        return term_compare(&translator->algebra, OPERATION_EQUAL, variable.number,
                            factored_count(translator, value));
    }
    if (variable.kind == SYMBOLIC_ITEMS && translator->list_length > 0) {
        value = as_items(translator, value);
        expansion->model->omits_moves |= value.count != variable.count;
    }
    if (variable.kind != SYMBOLIC_BAG) {
        return symbolic_compare(translator, OPERATION_EQUAL, variable, value);
    }
    if (expansion->pass.picks != 1) {
        algebra_decline(&translator->algebra,
                        "a move that does not pick exactly one item of a list");
    }
    const Fact *adds = bag_adds(translator, value);
    expansion->added_count = translator_failed(translator) ? 0 : value.count;
    return adds;
}

// That the situation of a part is this state, inside the domain and with the right player to move.
static const Fact *arrives(Expansion *expansion, int part, const Symbolic *state) {
    Model *model = expansion->model;
    const Situation *after = &model->situations[part];
    const Fact *result = model->logic->yes;
    for (int i = 0; i < model->game->state_count; i++) {
        result = fact_and(model->logic, result, becomes(expansion, after->state[i], state[i]));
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
    Truth legal = nonlinear_settle(translator, truth_and(logic, pass.condition, arrival));
    if (rule->score) {
        add_transition(model, (Transition){legal, part_count, rule->again, pass.variables, score,
                                           expansion->added_count});
    } else {
        Truth *alike = &expansion->legal[part_count][expansion->added_count];
        *alike = truth_or(logic, *alike, truth_exists(logic, pass.variables, legal));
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

static Branches read_clauses(Model *model, const MoveRule *rule) {
    Translator *translator = &model->translator;
    if (translator->bag) {
        translator->bag->picking = true;
    }
    Branches passes =
        translate_passes(translator, rule->clauses, model->situations[0].scope, WALK_AS_SET);
    if (translator->bag) {
        translator->bag->picking = false;
    }
    return passes;
}

void model_add_moves(Model *model, const MoveRule *rule) {
    enum { ROW = 1 + MOST_ADDED, KINDS = (1 + MOST_PARTS) * ROW };
    Translator *translator = &model->translator;
    Expansion expansion = {.model = model, .rule = rule};
    for (int kind = 0; kind < KINDS; kind++) {
        expansion.legal[kind / ROW][kind % ROW] = truth_exactly(model->logic->no);
    }
    translator->bounds_nonlinear = !model->game->points && !translator->bag;
    Branches passes = read_clauses(model, rule);
    for (int i = 0; i < passes.count && !translator_failed(translator); i++) {
        expansion.pass = passes.items[i];
        const Fact *outer = translator_enter(translator, expansion.pass.condition.may);
        model->algebra->picked = expansion.pass.picks > 0;
        expand(&expansion);
        model->algebra->picked = false;
        model->algebra->path = outer;
    }
    translator->bounds_nonlinear = false;
    for (int kind = 0; kind < KINDS; kind++) {
        Truth legal = expansion.legal[kind / ROW][kind % ROW];
        if (legal.may != model->logic->no) {
            add_transition(model, (Transition){legal, kind / ROW, rule->again, (Variables){0},
                                               term_constant(model->algebra, 0), kind % ROW});
        }
    }
}
