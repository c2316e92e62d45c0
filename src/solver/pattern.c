// Finds a game's pattern: by the periodicity theorems where they apply, and otherwise by guessing
// and proving.
#include <math.h>

#include "base/numbers.h"
#include "discover/discover.h"
#include "solver/knowledge.h"

enum {
    QUICK_HUNT = 1 << 14,
    MOST_HEAPS_COMPARED = 1 << 20,
    LARGEST_TABULATED_PARAMETER = 256,
    MOST_VAIN_DISCOVERIES = 3,
    BRIEF_STEPS = 20000000,
};

const Pattern *known_pattern(Solver *solver, Measure measure) {
    const Pattern *patterns[] = {&solver->knowledge[measure].periodic,
                                 &solver->knowledge[measure].discovered,
                                 solver->off_domain ? NULL : &solver->general[measure].pattern};
    const Pattern *best = patterns[0];
    for (int i = 1; i < COUNT_OF(patterns); i++) {
        best = patterns[i] && patterns[i]->basis < best->basis ? patterns[i] : best;
    }
    if (best->basis == BASIS_UNKNOWN && solver->printing) {
        best = &solver->asked[measure].pattern;
    }
    return best->basis == BASIS_UNKNOWN ? NULL : best;
}

static bool is_proved(Solver *solver, Measure measure) {
    const Pattern *pattern = known_pattern(solver, measure);
    return pattern && pattern->basis == BASIS_PROVED;
}

// A guess was made from few positions, so the heap's table may know better.
static bool drop_if_refuted(Solver *solver, const Knowledge *knowledge, Pattern *pattern) {
    if (pattern->basis != BASIS_CONJECTURED || !knowledge->heap) {
        return true;
    }
    bool refuted = knowledge->period.none && pattern->claim.period;
    int64_t count = heap_count(knowledge->heap);
    // An odd stride does not keep to one residue of the usual periods.
    int64_t stride = (count / MOST_HEAPS_COMPARED) | 1;
    for (int64_t n = 0; n < count && !refuted; n += n < MOST_HEAPS_COMPARED ? 1 : stride) {
        Value state = integer_value(n);
        Value claimed;
        if (!claim_evaluate(solver->machine, &pattern->claim, &state, 0, &claimed) ||
            !task_charge(solver->task, 1)) {
            pattern->basis = BASIS_UNKNOWN;
            return false;
        }
        refuted = claimed.integer != heap_value(knowledge->heap, n);
    }
    if (refuted) {
        *pattern = (Pattern){.basis = BASIS_UNKNOWN};
    }
    return true;
}

static bool drop_refuted_guesses(Solver *solver, Measure measure) {
    Knowledge *knowledge = &solver->knowledge[measure];
    return drop_if_refuted(solver, knowledge, &knowledge->discovered) &&
           drop_if_refuted(solver, knowledge, &solver->general[measure].pattern);
}

Pattern pattern_of_period(const HeapPeriod *found, Measure measure) {
    return (Pattern){.basis = !found->found   ? BASIS_UNKNOWN
                              : found->proved ? BASIS_PROVED
                                              : BASIS_CONJECTURED,
                     .claim = {.measure = measure, .period = found->found ? &found->period : NULL},
                     .method = found->method,
                     .explanation = found->reason};
}

void append_heaps_checked(Text *text, const char *name, const Heap *heap) {
    if (heap_count(heap) > 0) {
        text_append(text, name);
        text_append(text, " = 0..");
        text_append_count(text, heap_count(heap) - 1);
    }
}

bool hunt_period(Solver *solver, Measure measure, int64_t last, double seconds) {
    Knowledge *knowledge = &solver->knowledge[measure];
    HeapPeriod *found = &knowledge->period;
    if (found->proved || found->none || last <= knowledge->hunted) {
        return true;
    }
    knowledge->hunted = last;
    Allowance outer = task_begin_attempt(solver->task, seconds, 0);
    heap_find_period(knowledge->heap, last, found);
    knowledge->periodic = pattern_of_period(found, measure);
    return task_end_attempt(solver->task, outer) && drop_refuted_guesses(solver, measure);
}

bool write_out_period(Solver *solver, Measure measure) {
    Knowledge *knowledge = &solver->knowledge[measure];
    Pattern *pattern = &knowledge->periodic;
    if (!knowledge->heap) {
        return true;
    }
    const char *name = solver->game->state[0].variable.name;
    Text text = {.task = solver->task};
    append_heaps_checked(&text, name, knowledge->heap);
    pattern->checked = text_finish(&text, &solver->arena);
    bool zeros = measure == MEASURE_OUTCOME;
    if (pattern->claim.period && !pattern->claim.formula &&
        period_formula(&text, pattern->claim.period, name, zeros, MOST_FORMULA_NUMBERS) &&
        !text.failed) {
        pattern->claim.formula = formula_parse(solver->game, text.bytes, zeros);
    }
    text_free(&text);
    return pattern->checked && !task_failed(solver->task);
}

// What the parameters of the rules allow.
typedef struct {
    bool any_set;
    bool all_integers;
    bool any_large;
} Parameters;

static bool survey_parameters(Solver *solver, Parameters *parameters) {
    *parameters = (Parameters){.all_integers = true};
    for (int i = 0; i < solver->game->parameter_count; i++) {
        const Declaration *declaration = &solver->game->parameters[i];
        Value value;
        if (!declaration->in_rules || !machine_has_parameter(solver->machine, i)) {
            continue;
        }
        if (!machine_parameter(solver->machine, i, &value)) {
            return false;
        }
        parameters->any_set = true;
        parameters->all_integers &= declaration->variable.type == &type_integer;
        parameters->any_large |= magnitude(value.integer) > LARGEST_TABULATED_PARAMETER;
    }
    return true;
}

typedef enum {
    SCOPE_INSTANCE, // the present parameters
    SCOPE_GENERAL,  // all values of the parameters
    SCOPE_ASKED,    // the positions that the problem asks about, on all inputs
} Scope;

typedef struct {
    Solver *solver;
    Measure measure;
    double seconds;    // for each scope
    int64_t last_step; // for all of them
} Quest;

// `*tried` stays false where the steps ran out.
static bool discover_in(const Quest *quest, Scope scope, bool *tried, Pattern *pattern) {
    Solver *solver = quest->solver;
    Task *task = solver->task;
    if (*tried || is_proved(solver, quest->measure) || task_steps(task) >= quest->last_step) {
        return true;
    }
    Machine *machine = machine_copy(solver->machine, WIDTH_64);
    if (!machine) {
        return false;
    }
    for (int i = 0; scope != SCOPE_INSTANCE && i < solver->game->parameter_count; i++) {
        if (scope == SCOPE_GENERAL || solver->game->parameters[i].origin != ORIGIN_PARAM) {
            machine_unset_parameter(machine, i);
        }
    }
    Arena *arena = scope == SCOPE_INSTANCE ? &solver->arena : &solver->general_arena;
    Allowance outer = task_begin_attempt(task, quest->seconds, quest->last_step - task_steps(task));
    Pattern found;
    // Where the steps run out, what was found by then still stands.
    (scope == SCOPE_ASKED ? discover_asked_pattern : discover_pattern)(machine, quest->measure,
                                                                       arena, &found);
    *pattern = found.basis <= pattern->basis ? found : *pattern;
    machine_destroy(machine);
    *tried = task_steps(task) < quest->last_step;
    return task_end_attempt(task, outer);
}

static bool discover_instance(const Quest *quest) {
    Solver *solver = quest->solver;
    Knowledge *knowledge = &solver->knowledge[quest->measure];
    if (knowledge->discovery_tried ||
        (solver->printing && solver->vain_discoveries >= MOST_VAIN_DISCOVERIES)) {
        return true;
    }
    bool done =
        discover_in(quest, SCOPE_INSTANCE, &knowledge->discovery_tried, &knowledge->discovered);
    solver->vain_discoveries +=
        knowledge->discovery_tried && knowledge->discovered.basis == BASIS_UNKNOWN;
    return done;
}

static bool discover_general(const Quest *quest) {
    GeneralKnowledge *general = &quest->solver->general[quest->measure];
    return discover_in(quest, SCOPE_GENERAL, &general->tried, &general->pattern);
}

static bool discover_asked(const Quest *quest) {
    GeneralKnowledge *asked = &quest->solver->asked[quest->measure];
    return known_pattern(quest->solver, quest->measure) ||
           discover_in(quest, SCOPE_ASKED, &asked->tried, &asked->pattern);
}

// One general pattern serves a parameter that is too large to tabulate, a list's length, and every
// case of a run.
static bool discover_whole(const Quest *quest) {
    Solver *solver = quest->solver;
    Parameters parameters;
    if (!survey_parameters(solver, &parameters)) {
        return false;
    }
    if (!parameters.any_set || !parameters.all_integers) {
        return discover_instance(quest);
    }
    Quest half = *quest;
    half.seconds /= 2;
    bool lists = !game_has_integer_state(solver->game);
    if (!lists && !parameters.any_large && solver->revision_count <= 1) {
        return discover_instance(&half) && discover_general(&half);
    }
    return discover_general(lists ? quest : &half) &&
           (known_pattern(solver, quest->measure) || (lists && solver->printing) ||
            discover_instance(&half));
}

// Where the state holds lists, the positions that a problem asks about are much likelier to have a
// neat rule than all are. So all get only a short try first, in the hope of a proof.
static bool discover_for_problem(const Quest *quest, bool tried_briefly) {
    Solver *solver = quest->solver;
    Quest brief = *quest;
    if (!game_has_integer_state(solver->game)) {
        brief.last_step =
            smaller(quest->last_step, task_steps(solver->task) + (tried_briefly ? 0 : BRIEF_STEPS));
    }
    return (solver->asked[quest->measure].tried ||
            (discover_whole(&brief) && discover_asked(quest))) &&
           (known_pattern(solver, quest->measure) || discover_whole(quest));
}

bool discover_once(Solver *solver, Measure measure, double seconds, int64_t steps) {
    const Heap *heap = solver->knowledge[measure].heap;
    if (is_proved(solver, measure) || (heap && heap_is_octal(heap)) ||
        (steps > 0 && solver->guessed_briefly[measure])) {
        return true;
    }
    bool tried_briefly = solver->guessed_briefly[measure];
    solver->guessed_briefly[measure] = true;
    int64_t start = task_steps(solver->task);
    Quest quest = {solver, measure, seconds, steps > 0 ? start + steps : INT64_MAX / 2};
    bool asks = solver->printing && !heap && !solver->options.certain_only;
    return (asks ? discover_for_problem(&quest, tried_briefly) : discover_whole(&quest)) &&
           (task_steps(solver->task) == start || drop_refuted_guesses(solver, measure));
}

// The formula for losses, or with `draws` for draws, that follows from a finer measure's.
static const Formula *outcome_formula(Solver *solver, const Claim *finer, bool draws) {
    Text text = {.task = solver->task};
    bool by_sign = finer->measure == MEASURE_VALUE && !draws;
    const char *name = solver->game->state[0].variable.name;
    if ((by_sign || !finer->period ||
         !period_formula(&text, finer->period, name, true, MOST_FORMULA_NUMBERS)) &&
        finer->formula) {
        NodeKind kind = finer->formula->root->kind;
        bool bare = kind == NODE_BINARY || kind == NODE_BUILTIN || kind == NODE_VARIABLE;
        text_format(&text, bare ? "%s %s 0" : "(%s) %s 0", finer->formula->text,
                    by_sign ? "<" : "==");
    }
    const Formula *formula = text.length > 0 ? formula_parse(solver->game, text.bytes, true) : NULL;
    text_free(&text);
    return formula;
}

// Grundy values and margins may be provable where outcomes alone are not, as in games that split.
static bool derive_outcomes(Solver *solver, Measure measure) {
    const Game *game = solver->game;
    Measure finer = game->points ? MEASURE_VALUE : MEASURE_GRUNDY;
    if (measure != MEASURE_OUTCOME || is_proved(solver, measure) || solver->options.plain ||
        solver->options.checkpoint || !(game->points || game_allows_grundy(game)) ||
        solver_found_repetition(solver)) {
        return true;
    }
    Allowance outer = task_begin_attempt(solver->task, share_of_time(solver, 0.5), 0);
    if (knowledge_of(solver, finer) &&
        discover_once(solver, finer, share_of_time(solver, 0.9), 0) && is_proved(solver, finer) &&
        write_out_period(solver, finer)) {
        Pattern derived = *known_pattern(solver, finer);
        derived.claim =
            (Claim){.measure = MEASURE_OUTCOME,
                    .formula = outcome_formula(solver, &derived.claim, false),
                    .draws = game->points ? outcome_formula(solver, &derived.claim, true) : NULL};
        if (derived.claim.formula && !task_failed(solver->task)) {
            solver->knowledge[measure].discovered = derived;
        }
    } else if (!game->points && solver->task->error.failure == FAILURE_INVALID) {
        // A repetition rules out Grundy values, and any other fault is found again by the outcomes.
        task_clear(solver->task);
    }
    return task_end_attempt(solver->task, outer);
}

static bool find_pattern(Solver *solver, Measure measure, const Knowledge *knowledge) {
    const SolverOptions *options = &solver->options;
    double left = task_seconds_left(solver->task);
    if (!knowledge->heap) {
        return discover_once(solver, measure, share_of_time(solver, isinf(left) ? 0.15 : 0.9), 0);
    }
    if (options->up_to > 0 || options->checkpoint) {
        return hunt_period(solver, measure, options->up_to > 0 ? options->up_to : INT64_MAX / 2,
                           0.9 * left) &&
               (options->plain || knowledge->period.none ||
                heap_count(knowledge->heap) > QUICK_HUNT * 64 ||
                discover_once(solver, measure, fmin(share_of_time(solver, 0.5), 2), 0));
    }
    return hunt_period(solver, measure, QUICK_HUNT, share_of_time(solver, 0.1)) &&
           (options->plain || discover_once(solver, measure, share_of_time(solver, 0.4), 0)) &&
           (is_proved(solver, measure) || is_proved(solver, MEASURE_GRUNDY) ||
            hunt_period(solver, measure, DEFAULT_HUNT, share_of_time(solver, 0.8)));
}

bool solver_pattern(Solver *solver, Measure measure, const Pattern **pattern) {
    const Knowledge *knowledge = knowledge_of(solver, measure);
    if (!knowledge) {
        return false;
    }
    // Ctrl-C still leaves what was found so far.
    bool done = find_pattern(solver, measure, knowledge) && derive_outcomes(solver, measure);
    done = write_out_period(solver, measure) && done;
    *pattern = known_pattern(solver, measure);
    if (!*pattern) {
        *pattern = knowledge->heap ? &knowledge->periodic : &knowledge->discovered;
    }
    return done;
}

bool solver_heap_statistics(Solver *solver, Measure measure, HeapStatistics *statistics) {
    const Heap *heap = solver->knowledge[measure].heap;
    *statistics = (HeapStatistics){0};
    return !heap || heap_statistics(heap, statistics);
}
