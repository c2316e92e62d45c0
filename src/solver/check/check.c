// The order of work in a check, from cheap to costly: a glance at the smallest positions, the
// prover, a comparison with a pattern that is proved, and at last a long search.
#include "solver/check/check.h"

#include "base/effort.h"
#include "base/numbers.h"
#include "positions/parameters.h"
#include "prove/prove.h"
#include "solver/check/scan.h"
#include "solver/knowledge.h"

enum {
    LAST_HEAP = 1 << 15,
};

typedef struct {
    Solver *solver;
    Machine *exact;
    const CheckRequest *request;
    Arena *arena;
    CheckReport *report;
    Scan scan;
    Claim claim;       // the formula, as the prover takes it
    int64_t suspicion; // the size of a position that is wrong or leads to one that is; or 0
    bool is_by_search; // the proof is a search of every position
} Checking;

static bool is_settled(const Checking *checking) {
    const CheckReport *report = checking->report;
    return report->result == CHECK_PROVED ||
           (report->result == CHECK_REFUTED && report->counterexample.smallest);
}

static bool mark_variables(Checking *checking) {
    const Game *game = checking->solver->game;
    bool *variables = arena_allocate(checking->arena, game->parameter_count + 1, sizeof *variables);
    for (int i = game->parameter_count - 1; variables && i >= 0; i--) {
        const Variable *variable = &game->parameters[i].variable;
        bool matters =
            game->parameters[i].in_rules || node_uses(checking->request->formula->root, variable);
        for (int later = i + 1; later < game->parameter_count; later++) {
            matters |= variables[later] && domain_uses(&game->parameters[later].domain, variable);
        }
        variables[i] = matters && !machine_has_parameter(checking->exact, i);
    }
    checking->report->variables = variables;
    return variables != NULL;
}

static bool scan_further(Checking *checking, int64_t steps, int64_t last_size) {
    CheckReport *report = checking->report;
    if (is_settled(checking)) {
        return true;
    }
    if (!scan_on(&checking->scan, steps, last_size)) {
        return false;
    }
    if (enumeration_is_complete(&checking->scan.order) && checking->scan.count == 0) {
        const Game *game = checking->solver->game;
        return task_invalid(checking->solver->task, game->state[game->state_count - 1].place,
                            "the game has no positions, since a domain is empty");
    }
    if (enumeration_is_complete(&checking->scan.order)) {
        report->result = CHECK_PROVED;
        checking->is_by_search = true;
        report->method = "search of every position";
        report->explanation = "The game has finitely many positions, and it is right at each.";
    }
    return true;
}

// Evaluates the formula at the prover's counterexample, on a machine that has its parameters.
static bool evaluate_at(Checking *checking, Counterexample *example, Machine **machine) {
    const Game *game = checking->solver->game;
    *machine = machine_copy(checking->exact, WIDTH_EXACT);
    bool done = *machine != NULL;
    for (int i = 0; done && i < game->parameter_count; i++) {
        const Declaration *parameter = &game->parameters[i];
        if (checking->report->variables[i]) {
            done = type_is_number(parameter->variable.type) || example->parameters[i].list;
            done = done && machine_set_parameter(*machine, i, example->parameters[i]) &&
                   machine_require_domain(*machine, parameter, NULL, example->parameters[i]);
        } else {
            bool fits = false;
            done = parameter_fits(*machine, i, &fits) && fits;
        }
    }
    return done && machine_require_state(*machine, example->position.parts) &&
           machine_formula(*machine, checking->request->formula, example->position.parts,
                           example->position.turn, &example->claimed) &&
           value_copy(checking->arena, WIDTH_EXACT, &type_integer, example->claimed,
                      &example->claimed);
}

static Flow take_first_move(void *data, const Move *move) {
    Checking *checking = data;
    const Game *game = checking->solver->game;
    Counterexample *example = &checking->report->counterexample;
    Position *next = arena_take(checking->arena, sizeof *next);
    if (!next || !position_convert(checking->arena, game, WIDTH_EXACT, WIDTH_EXACT,
                                   &(Position){move->parts, move->part_count, 0}, next)) {
        return FLOW_FAILED;
    }
    example->line = next;
    example->line_length = 1;
    return FLOW_STOP;
}

// The claim is right after every move from the prover's counterexample, so it shows a winning one.
static bool solve_first_move(Checking *checking, Machine *machine) {
    const Counterexample *example = &checking->report->counterexample;
    if (checking->claim.measure == MEASURE_VALUE || !example->has_truth ||
        example->truth.integer <= 0) {
        return true;
    }
    return prove_moves_to(machine, &checking->claim, example->position.parts,
                          example->position.turn, integer_value(0), take_first_move,
                          checking) != FLOW_FAILED;
}

// The prover takes a claim to say that there are no draws, which the formula does not.
static bool refutes(const Checking *checking, const Proof *proof, Value claimed) {
    const Game *game = checking->solver->game;
    if (proof->has_truth && checking->request->measure == MEASURE_OUTCOME) {
        return !check_agrees(checking->request, claimed, proof->truth);
    }
    for (int i = 0; i < game->ending_count; i++) {
        if (!game->endings[i].payoff && game->endings[i].outcome == OUTCOME_DRAW) {
            return false;
        }
    }
    return true;
}

static bool take_refutation(Checking *checking, const Proof *proof, bool inductive) {
    Task *task = checking->solver->task;
    CheckReport *report = checking->report;
    Counterexample example = {proof->counterexample, proof->counterexample_parameters,
                              .has_truth = proof->has_truth, .truth = proof->truth,
                              .smallest = proof->smallest};
    Machine *machine = NULL;
    if (evaluate_at(checking, &example, &machine) && refutes(checking, proof, example.claimed)) {
        report->result = CHECK_REFUTED;
        report->counterexample = example;
        report->method = inductive ? "automata" : "comparison with a proved pattern";
        report->explanation =
            inductive ? "Automata show that the formula is right at every position that "
                        "can follow this one, and so give its value."
                      : NULL;
        (void)(inductive && solve_first_move(checking, machine));
    } else {
        task_forgive_invalid(task);
    }
    if (machine) {
        machine_destroy(machine);
    }
    return !task_failed(task);
}

static bool state_claim(Checking *checking) {
    const CheckRequest *request = checking->request;
    checking->claim = (Claim){.measure = request->measure, .formula = request->formula};
    if (request->measure != MEASURE_OUTCOME || request->outcome == OUTCOME_LOSS) {
        return true;
    }
    Formula *opposite = arena_copy(checking->arena, request->formula, sizeof *opposite);
    Node *root = node_create(checking->arena, NODE_NOT, NOWHERE, &request->formula->root, 1);
    if (opposite && root) {
        root->type = &type_boolean;
        opposite->root = root;
        checking->claim.formula = opposite;
    }
    return opposite && root;
}

static bool ask_prover(Checking *checking) {
    const Game *game = checking->solver->game;
    CheckReport *report = checking->report;
    Proof proof;
    if (is_settled(checking) && !checking->request->certificate) {
        return true;
    }
    if (!state_claim(checking) ||
        !prove_claim(checking->exact, &checking->claim,
                     &(ProofOptions){.certificate = checking->request->certificate},
                     checking->arena, &proof)) {
        return false;
    }
    if (is_settled(checking)) {
        return true;
    }
    report->explanation = proof.explanation;
    if (proof.result == PROOF_COMPLETE) {
        report->result = CHECK_PROVED;
        report->method = proof.method;
    }
    for (int i = 0; proof.result == PROOF_BROKEN && i < game->state_count; i++) {
        checking->suspicion =
            larger(checking->suspicion, (int64_t)value_reach(game->state[i].variable.type,
                                                             proof.counterexample.parts[i]));
    }
    return !proof.refuted || take_refutation(checking, &proof, true);
}

// The measure whose pattern is likeliest to be proved, among those that settle the formula.
static Measure telling_measure(const Checking *checking) {
    const Game *game = checking->solver->game;
    if (game->points) {
        return MEASURE_VALUE;
    }
    return game->splits && game_allows_grundy(game) ? MEASURE_GRUNDY : checking->request->measure;
}

static bool compare_with(Checking *checking, const Pattern *pattern) {
    const CheckRequest *request = checking->request;
    CheckReport *report = checking->report;
    Proof proof;
    if (!pattern || pattern->basis != BASIS_PROVED || checking->scan.known) {
        return true;
    }
    checking->scan.known = &pattern->claim;
    if (!prove_agreement(checking->exact, request->formula, request->measure == MEASURE_OUTCOME,
                         request->outcome, &pattern->claim, checking->arena, &proof)) {
        return false;
    }
    if (proof.result == PROOF_COMPLETE) {
        report->result = CHECK_PROVED;
        report->method = arena_format(checking->arena, "comparison with a pattern proved by %s%s",
                                      pattern->claim.period ? "the " : "", pattern->method);
        report->explanation =
            arena_format(checking->arena, "%s\n%s", pattern->explanation, proof.explanation);
    }
    return !proof.refuted || take_refutation(checking, &proof, false);
}

// With `guessing`, it looks for any pattern; otherwise only for the period of a heap game.
static bool consult_pattern(Checking *checking, bool guessing) {
    Solver *solver = checking->solver;
    Measure measure = telling_measure(checking);
    if (is_settled(checking) || solver->options.plain || checking->scan.known ||
        checking->scan.stuck) {
        return true;
    }
    const Knowledge *knowledge = knowledge_of(solver, measure);
    if (!knowledge) {
        return false;
    }
    const Pattern *found = NULL;
    Allowance outer = task_begin_optional_attempt(solver->task, CHECK_DISCOVERY_STEPS);
    if (!knowledge->heap && guessing) {
        solver_pattern(solver, measure, &found);
    } else if (knowledge->heap && !guessing) {
        seek_period(solver, measure, LAST_HEAP, 0);
    }
    if (task_is_invalid(solver->task)) {
        task_clear(solver->task); // the scan finds an error of the rules at its smallest position
    }
    return task_end_attempt(solver->task, outer) &&
           compare_with(checking, known_pattern(solver, measure));
}

// Where the prover has pointed at a position, search is given what it needs to get there.
static bool scan_long(Checking *checking) {
    int64_t all_steps = task_steps_in_time_limit(checking->solver->task);
    bool near = checking->suspicion > 0 && checking->suspicion < CHECK_LONG_SCAN_STEPS;
    bool unlimited = all_steps < ENDLESS_STEPS && (checking->request->thorough || near);
    int64_t last_size = INT64_MAX;
    if (checking->report->result == CHECK_REFUTED) {
        last_size = larger(checking->suspicion, checking->scan.order.size);
    }
    return scan_further(checking, unlimited ? ENDLESS_STEPS : CHECK_LONG_SCAN_STEPS, last_size);
}

// A refutation that search contradicts would be a fault of the prover, and is withdrawn.
static bool examine_counterexample(Checking *checking) {
    CheckReport *report = checking->report;
    const Counterexample *example = &report->counterexample;
    if (report->result != CHECK_REFUTED || !scan_examine(&checking->scan)) {
        return !task_failed(checking->solver->task);
    }
    if (example->searched && !integer_is_big(WIDTH_EXACT, example->truth) &&
        check_agrees(checking->request, example->claimed, example->truth)) {
        report->result = CHECK_UNPROVED;
        report->explanation = "search and the prover disagree, which is a bug: please report it";
    }
    return true;
}

static bool run_stages(Checking *checking) {
    return scan_further(checking, CHECK_GLANCE_STEPS, INT64_MAX) && ask_prover(checking) &&
           consult_pattern(checking, false) &&
           scan_further(checking, CHECK_SHORT_SCAN_STEPS, INT64_MAX) &&
           (checking->report->result == CHECK_REFUTED || consult_pattern(checking, true)) &&
           scan_long(checking) && examine_counterexample(checking);
}

bool solver_check(Solver *solver, Machine *exact, const CheckRequest *request, Arena *arena,
                  CheckReport *report) {
    Task *task = solver->task;
    Checking checking = {solver, exact, request, arena, report, .suspicion = 0};
    *report = (CheckReport){0};
    if (mark_variables(&checking) &&
        scan_open(&checking.scan, exact, solver->options.plain, request, arena, report)) {
        if (!run_stages(&checking) && !task_is_invalid(task)) {
            report->explanation = report->result == CHECK_UNPROVED
                                      ? arena_format(arena, "%s", task->error.message)
                                      : report->explanation;
            task_clear(task);
        }
        bool is_by_prover = report->result == CHECK_PROVED && !checking.is_by_search;
        report->assumes_canon =
            !is_by_prover && search_assumes_canon(checking.scan.reference.search);
        Text checked = {.task = task};
        scan_describe(&checking.scan, &checked);
        report->checked = text_finish(&checked, arena);
    }
    scan_close(&checking.scan);
    return !task_failed(task);
}
