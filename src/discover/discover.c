// Runs the guessers in stages, from quick and short to slow and long, on ever larger tables.
#include "discover/discover.h"

#include "base/effort.h"
#include "base/numbers.h"
#include "discover/clues.h"
#include "discover/simplest.h"
#include "pattern/study.h"

enum {
    READABLE_SIZE = 16, // a proved pattern that is longer gets one try at a shorter formula
    MOST_BASES = 6,
    MOST_GRID_INPUTS = 2, // with more variables, each axis would be too short to show a period
};

typedef enum { STAGE_NONE, STAGE_PERIODS, STAGE_FORMULA, STAGE_AUTOMATA } StageKind;

typedef struct {
    Depth depth;
    StageKind kind;
    int level;       // of the table that it wants
    bool proof_only; // its guesses are too long to be believed without a proof
    int examples;    // how many rows a formula is fitted to at first
    int rounds;      // of feeding counterexamples back
    Guesser guesser;
    Tier tier;
    int64_t most_size; // of a guess, or 0
} Stage;

#define FORMULAS(depth, table_level, rows, round_count, function, effort)                          \
    { depth, STAGE_FORMULA, table_level, .examples = (rows), round_count, function, effort }

// Each list ascends by depth, and ends with a stage of the kind STAGE_NONE.

static const Stage grid_stages[] = {
    FORMULAS(DEPTH_QUICK, 2, 400, 3, guess_formula, TIER_SHORT),
    {DEPTH_QUICK, STAGE_PERIODS, .level = 2},
    FORMULAS(DEPTH_QUICK, 2, 400, 4, guess_formula, TIER_QUICK),
    FORMULAS(DEPTH_QUICK, 2, 400, 3, guess_item_table, TIER_QUICK),
    FORMULAS(DEPTH_WIDE, 2, 500, 2, guess_recurrence, TIER_WIDE),
    FORMULAS(DEPTH_WIDE, 2, 500, 4, guess_formula, TIER_WIDE),
    {DEPTH_WIDE, STAGE_PERIODS, .level = 3},
    {DEPTH_WIDE, STAGE_AUTOMATA, .level = 3},
    FORMULAS(DEPTH_WIDE, 3, 500, 4, guess_recurrence, TIER_WIDE),
    {DEPTH_WIDE, STAGE_PERIODS, .level = 4},
    {DEPTH_WIDE, STAGE_AUTOMATA, .level = 4},
    FORMULAS(DEPTH_FULL, 4, 700, 2, guess_formula, TIER_DEEP),
    {DEPTH_FULL, STAGE_FORMULA, 4, true, 1500, 24, .guesser = guess_formula, TIER_LONG},
    {DEPTH_FULL, STAGE_PERIODS, .level = 5},
    {DEPTH_FULL, STAGE_AUTOMATA, 5, .proof_only = true},
    {DEPTH_FULL, STAGE_PERIODS, .level = 6},
    {DEPTH_FULL, STAGE_AUTOMATA, 6, .proof_only = true},
    {DEPTH_FULL, STAGE_PERIODS, .level = 7},
    {DEPTH_FULL, STAGE_PERIODS, .level = 8},
    {DEPTH_FULL, STAGE_PERIODS, .level = LAST_LEVEL},
    {0},
};

static const Stage sample_stages[] = {
    FORMULAS(DEPTH_QUICK, 1, 300, 4, guess_formula, TIER_QUICK),
    FORMULAS(DEPTH_QUICK, 1, 300, 4, guess_item_table, TIER_QUICK),
    FORMULAS(DEPTH_QUICK, 1, 300, 4, guess_algorithm, TIER_QUICK),
    FORMULAS(DEPTH_WIDE, 2, 600, 5, guess_formula, TIER_WIDE),
    FORMULAS(DEPTH_WIDE, 2, 600, 4, guess_item_table, TIER_WIDE),
    FORMULAS(DEPTH_WIDE, 2, 600, 4, guess_algorithm, TIER_WIDE),
    FORMULAS(DEPTH_FULL, 3, 900, 2, guess_formula, TIER_DEEP),
    {0},
};

// Only what a sample of the same inputs would not show.
static const Stage input_grid_stages[] = {
    {DEPTH_QUICK, STAGE_PERIODS, .level = 1},
    FORMULAS(DEPTH_WIDE, 2, 500, 4, guess_recurrence, TIER_WIDE),
    {DEPTH_WIDE, STAGE_AUTOMATA, .level = 2},
    {DEPTH_WIDE, STAGE_PERIODS, .level = 3},
    {DEPTH_WIDE, STAGE_AUTOMATA, .level = 3},
    FORMULAS(DEPTH_FULL, 4, 500, 3, guess_recurrence, TIER_WIDE),
    {0},
};

static const Stage first_period = {DEPTH_QUICK, STAGE_PERIODS, .level = 1};

struct Explorer {
    Machine *machine;
    Subject subject;
    Arena *arena;
    const Clues *clues;      // or NULL
    const Stage *next_stage; // NULL until the discovery is open; so are the fields below
    Discovery discovery;
    Vocabulary vocabulary;
    bool has_vocabulary;
    int64_t formula_steps; // spent on enumerating
    Guesser best_guesser;  // whose guess was last accepted
};

static bool solve_for_guesser(void *discovery, const Value *row, int64_t *result) {
    return solve_row(discovery, row, result);
}

static bool run_formula(Explorer *explorer, const Stage *stage) {
    Discovery *discovery = &explorer->discovery;
    if (!explorer->has_vocabulary) {
        explorer->has_vocabulary = true;
        if (!vocabulary_init(&explorer->vocabulary, &discovery->layout, &discovery->constants,
                             discovery->evaluator, discovery->asked)) {
            return false;
        }
    }
    int64_t wanted = larger(stage->guesser == guess_formula ? stage->examples / 4 : 0,
                            stage->examples - dataset_count(&discovery->examples));
    if (!dataset_pick_examples(&discovery->fitted, wanted, &discovery->random,
                               &discovery->examples)) {
        return false;
    }
    Verdict verdict = VERDICT_WRONG;
    for (int round = 0; round < stage->rounds && verdict == VERDICT_WRONG; round++) {
        if (discovery->out_of_reach ||
            (stage->guesser == guess_formula &&
             explorer->formula_steps > (stage->proof_only ? 2 : 1) * FORMULA_STEPS)) {
            break;
        }
        int64_t start = task_steps(discovery->task);
        Guess guess = {0};
        Study study = {&explorer->vocabulary, &discovery->examples, &discovery->fitted,
                       stage->tier,           stage->most_size,     discovery->threads,
                       discovery->arena,      solve_for_guesser,    discovery};
        if (!stage->guesser(&study, &guess)) {
            return false;
        }
        explorer->formula_steps +=
            (stage->guesser == guess_formula) * (task_steps(discovery->task) - start);
        if (!discovery_try_simplest(discovery, &guess, stage->proof_only, &verdict)) {
            return false;
        }
    }
    explorer->best_guesser = verdict == VERDICT_ACCEPTED ? stage->guesser : explorer->best_guesser;
    return true;
}

// Binary and Fibonacci digits, then the bases that the rules' numbers suggest.
static int list_bases(const Constants *constants, int bases[MOST_BASES]) {
    int count = 0;
    bases[count++] = 2;
    bases[count++] = FIBONACCI_NUMERATION;
    for (int64_t i = 0; i < constants->numbers.count && count < MOST_BASES; i++) {
        int64_t number = constants->numbers.items[i];
        if (number > 2 && number <= 10 && (number & (number - 1)) != 0 && number != 9) {
            bases[count++] = (int)number;
        }
    }
    return count;
}

static bool run_automata(Discovery *discovery, const Stage *stage) {
    int bases[MOST_BASES];
    int count = list_bases(&discovery->constants, bases);
    for (int i = 0; i < count && discovery->best.basis != BASIS_PROVED; i++) {
        Guess guess;
        Verdict verdict;
        if (!guess_automaton(&discovery->fitted, bases[i], discovery->arena, &guess) ||
            !discovery_try(discovery, &guess, stage->proof_only, &verdict)) {
            return false;
        }
    }
    return true;
}

// Moves up to a stage's level, but leaves a larger table to test on unless only a proof will do.
static bool reach_level(Discovery *discovery, const Stage *stage) {
    while (discovery->level < stage->level) {
        if (!discovery_look_ahead(discovery)) {
            return false;
        }
        // Without grids, a guess is tested on rows that are bred for it.
        bool leaves_test =
            !discovery->uses_grids || discovery_next_cost(discovery) <= TEST_TABLE_STEPS;
        bool fits_anyway = stage->proof_only || stage->kind == STAGE_PERIODS;
        if (discovery->exhausted || (!leaves_test && !fits_anyway && discovery->level >= 0)) {
            break;
        }
        if (!discovery_advance(discovery)) {
            return false;
        }
    }
    return discovery_review(discovery);
}

static bool run_stage(Explorer *explorer, const Stage *stage) {
    Discovery *discovery = &explorer->discovery;
    if (stage->kind == STAGE_PERIODS && dataset_count(&discovery->fitted) > 0 &&
        !grid_is_strips(&discovery->fitted)) {
        return true;
    }
    if (!reach_level(discovery, stage)) {
        return false;
    }
    if (discovery->solved_count == 0) {
        return true;
    }
    if (stage->kind == STAGE_FORMULA) {
        return run_formula(explorer, stage);
    }
    if (stage->kind == STAGE_AUTOMATA) {
        return run_automata(discovery, stage);
    }
    Guess guess;
    Verdict verdict;
    if (!guess_periods(&discovery->fitted, discovery->arena, &guess)) {
        return false;
    }
    // A claim's period runs along the state, so an input has only the formula.
    guess.period = discovery->site ? NULL : guess.period;
    return discovery_try(discovery, &guess, false, &verdict);
}

// Whether the prover can state the rules. If so, it refutes or proves even a claim made at random.
static bool prover_engages(Discovery *discovery) {
    if (!discovery->prover_engaged && !discovery->prover_probed && !discovery->asked) {
        discovery->prover_probed = true;
        discovery_probe_prover(discovery);
    }
    return discovery->prover_engaged;
}

// Once there is a conjecture, a stage must promise a proof or a much shorter formula.
static bool is_worthwhile(Explorer *explorer, const Stage *stage) {
    Discovery *discovery = &explorer->discovery;
    if (discovery->out_of_reach) {
        return false;
    }
    // Along one variable, periods find all that a long linear formula would.
    if (stage->kind == STAGE_FORMULA && stage->proof_only && grid_is_strips(&discovery->fitted)) {
        return false;
    }
    if (discovery->best.basis != BASIS_CONJECTURED) {
        return discovery->best.basis == BASIS_UNKNOWN &&
               (!stage->proof_only || prover_engages(discovery));
    }
    bool exotic = stage->tier == TIER_WIDE || stage->tier == TIER_DEEP;
    if (exotic && stage->level <= 2 && !discovery->best.claim.period) {
        // The prover cannot state a recurrence, but may prove a closed form.
        return explorer->best_guesser == guess_recurrence
                   ? stage->guesser == guess_formula && prover_engages(discovery)
                   : discovery->best_size > READABLE_SIZE;
    }
    bool late = stage->kind == STAGE_PERIODS && discovery->needed_extent > 0;
    return !exotic && discovery->fitted.grid && (stage->level <= 5 || late) &&
           prover_engages(discovery);
}

static bool consult_heap_theorems(Discovery *discovery) {
    HeapPeriod period = {0};
    if (discovery->reference.heap && !heap_find_period(discovery->reference.heap, 64, &period)) {
        return false;
    }
    discovery->no_conjectures = period.none;
    return true;
}

// Input that the rules do not depend on is drawn afresh for the tests, whether or not a case has
// been read, so that they are the same for every command.
static void forget_unused_input(Machine *machine) {
    const Game *game = machine_game(machine);
    for (int i = game->parameter_count - 1; i >= 0; i--) {
        bool used = game->parameters[i].in_rules || game->parameters[i].origin == ORIGIN_PARAM;
        for (int later = i + 1; later < game->parameter_count; later++) {
            used |= (game->parameters[later].in_rules || machine_has_parameter(machine, later)) &&
                    domain_uses(&game->parameters[later].domain, &game->parameters[i].variable);
        }
        if (!used) {
            machine_unset_parameter(machine, i);
        }
    }
}

static bool open_reference(Discovery *discovery) {
    const Layout *layout = &discovery->layout;
    bool *varies = arena_allocate(discovery->arena, (size_t)layout->game->parameter_count + 1, 1);
    if (!varies || !reference_open(&discovery->reference, discovery->machine, layout->measure,
                                   false, layout->parameter_count == 0 && !layout->is_input)) {
        return false;
    }
    Machine *machine = discovery->reference.machine;
    for (int column = 0; column < layout->parameter_count; column++) {
        varies[layout->parameters[column]] = true;
    }
    if (!discovery->asked) {
        forget_unused_input(machine);
    }
    // `case` is no part of an input.
    int case_variable = layout->game->cases ? game_find_parameter(layout->game, "case") : -1;
    if (discovery->site && case_variable >= 0 &&
        !machine_set_parameter(machine, case_variable, integer_value(1))) {
        return false;
    }
    machine_set_query_handler(machine, reference_answer_query, &discovery->reference);
    bool opened = draft_open_positions(&discovery->positions, machine, varies) &&
                  draft_open_inputs(&discovery->inputs, machine, 0);
    discovery->positions.sampler.letters = &discovery->constants.characters;
    discovery->inputs.sampler.letters = &discovery->constants.characters;
    return opened;
}

// The stages that suit a subject, or NULL where its layout does not.
static const Stage *choose_stages(const Layout *layout, const Subject *subject) {
    bool is_numeric = layout_is_numeric(layout);
    if (subject->on_grid) {
        return is_numeric && layout->parameter_count <= MOST_GRID_INPUTS ? input_grid_stages : NULL;
    }
    return is_numeric && !subject->is_asked ? grid_stages : sample_stages;
}

static bool open_discovery(Explorer *explorer) {
    Discovery *discovery = &explorer->discovery;
    const Layout *layout = &discovery->layout;
    discovery->uses_grids = explorer->next_stage != sample_stages;
    discovery->best = (Pattern){.basis = BASIS_UNKNOWN, .claim.measure = layout->measure};
    discovery->fitted = discovery->ahead = discovery->examples = discovery->counterexamples =
        discovery->refuted_results = dataset_start(layout);
    discovery->evaluator = machine_copy(discovery->machine, WIDTH_64);
    return discovery->evaluator &&
           constants_collect(discovery->evaluator, discovery->site ? discovery->site->node : NULL,
                             &discovery->constants) &&
           open_reference(discovery) && consult_heap_theorems(discovery) &&
           (explorer->next_stage != grid_stages || layout->width > 2 ||
            run_stage(explorer, &first_period));
}

// Clues come before the slow stages, since the time may run out in those.
static bool seek_clues(Explorer *explorer, const Stage *next) {
    Discovery *discovery = &explorer->discovery;
    if (!explorer->subject.seeks_clues || explorer->clues || next->depth == DEPTH_QUICK ||
        !explorer->has_vocabulary || discovery->best.basis != BASIS_UNKNOWN) {
        return true;
    }
    explorer->clues = discovery_find_clues(
        discovery,
        &(Study){&explorer->vocabulary, &discovery->examples, &discovery->fitted, TIER_QUICK, 0,
                 discovery->threads, discovery->arena, solve_for_guesser, discovery});
    return explorer->clues != NULL;
}

static bool explore(Explorer *explorer, Depth depth) {
    Discovery *discovery = &explorer->discovery;
    const Pattern *best = &discovery->best;
    bool done = true;
    for (const Stage *stage; done && (stage = explorer->next_stage)->kind && stage->depth <= depth;
         explorer->next_stage++) {
        done = seek_clues(explorer, stage) &&
               (!is_worthwhile(explorer, stage) || run_stage(explorer, stage));
    }
    if (done && best->basis == BASIS_PROVED && !best->claim.period &&
        (best->claim.automaton || (discovery->best_size > READABLE_SIZE && discovery->level > 2))) {
        done = run_formula(explorer, &(Stage){depth, STAGE_FORMULA, 0, true, 500, 3, guess_formula,
                                              TIER_WIDE, discovery->best_size});
    }
    return done && discovery_review(discovery);
}

static void close_discovery(Explorer *explorer) {
    Discovery *discovery = &explorer->discovery;
    if (!explorer->next_stage) {
        return;
    }
    if (explorer->has_vocabulary) {
        vocabulary_free(&explorer->vocabulary);
    }
    dataset_clear(&discovery->fitted);
    dataset_clear(&discovery->ahead);
    dataset_clear(&discovery->examples);
    dataset_clear(&discovery->counterexamples);
    dataset_clear(&discovery->refuted_results);
    key_set_free(&discovery->tried);
    population_destroy(discovery->population);
    draft_close(&discovery->positions);
    draft_close(&discovery->inputs);
    reference_close(&discovery->reference);
    constants_free(&discovery->constants);
    machine_destroy(discovery->evaluator);
    *explorer = (Explorer){explorer->machine, explorer->subject, .arena = explorer->arena,
                           .clues = explorer->clues};
}

static const char *explain_failure(Discovery *discovery, bool finished) {
    if (discovery->bias) {
        return discovery->bias;
    }
    if (dataset_count(discovery_newest(discovery)) == 0) {
        return discovery->solved_count == 0
                   ? "Even the smallest positions could not be searched."
                   : arena_format(discovery->arena,
                                  "Search grew too costly after %lld positions, which are too few "
                                  "to guess from.",
                                  (long long)discovery->solved_count);
    }
    return discovery->fails_beyond_tables || discovery->no_conjectures
               ? "What holds on small positions fails on larger ones."
           : discovery->constant_unreached
               ? "What holds on small positions could not be tested at a constant of the rules."
           : finished ? "No period, formula or automaton held on all the positions tested."
                      : "No period, formula or automaton was found in the time allowed.";
}

static bool report_failure(Discovery *discovery, bool finished, const Error *fault,
                           Pattern *pattern) {
    Text checked = {.task = discovery->task};
    const Dataset *newest = discovery_newest(discovery);
    if (dataset_count(newest) > 0) {
        discovery_describe(newest, &checked);
    }
    pattern->checked = text_finish(&checked, discovery->arena);
    pattern->explanation = explain_failure(discovery, finished);
    if (fault->failure != FAILURE_NONE) {
        pattern->fault = arena_copy(discovery->arena, fault, sizeof *fault);
        pattern->explanation = "The rules fail on the positions that were tried.";
    }
    return pattern->checked && pattern->explanation;
}

Explorer *explorer_create(const Machine *machine, const Subject *subject, Arena *arena) {
    Explorer *explorer = memory_allocate(arena->task, 1, sizeof *explorer);
    if (explorer) {
        *explorer = (Explorer){machine_copy(machine, WIDTH_64), *subject, .arena = arena};
    }
    if (explorer && !explorer->machine) {
        memory_free(explorer);
        return NULL;
    }
    return explorer;
}

void explorer_destroy(Explorer *explorer) {
    if (explorer) {
        close_discovery(explorer);
        machine_destroy(explorer->machine);
        memory_free(explorer);
    }
}

// Sets the first stage, unless there is none for the subject.
static void plan_stages(Explorer *explorer) {
    const Subject *subject = &explorer->subject;
    Machine *machine = explorer->machine;
    Task *task = machine_task(machine);
    explorer->discovery = (Discovery){machine,         task,
                                      explorer->arena, subject->is_asked,
                                      subject->site,   .threads = subject->threads,
                                      .level = -1,     .tried = {.task = task}};
    Layout *layout = &explorer->discovery.layout;
    if (subject->site ? layout_init_input(layout, machine, subject->measure, subject->site->opening)
                      : layout_init(layout, machine, subject->measure)) {
        explorer->next_stage = choose_stages(layout, subject);
    }
}

bool explorer_advance(Explorer *explorer, Depth depth, Pattern *pattern) {
    Task *task = machine_task(explorer->machine);
    Discovery *discovery = &explorer->discovery;
    *pattern = (Pattern){.basis = BASIS_UNKNOWN, .claim.measure = explorer->subject.measure};
    bool is_open = explorer->next_stage != NULL;
    if (!is_open) {
        plan_stages(explorer);
    }
    if (!explorer->next_stage) {
        pattern->explanation = "The game has too many variables to look for a formula.";
        return true;
    }
    Allowance outer = task_begin_optional_attempt(task, 0);
    bool finished = (is_open || open_discovery(explorer)) && explore(explorer, depth);
    // An error that ended the work, such as a repetition that rules out Grundy values, or else the
    // first of those that left nothing solved.
    bool ended_by_rules = task_is_invalid(task);
    Error fault = ended_by_rules                 ? task->error
                  : discovery->solved_count == 0 ? discovery->fault
                                                 : (Error){0};
    bool done = end_made_up_attempt(task, outer);
    if (discovery->best.basis != BASIS_UNKNOWN && !ended_by_rules) {
        *pattern = discovery->best;
    } else {
        // The report takes no steps, so it is made even where the attempt around this has run out.
        done = report_failure(discovery, finished, &fault, pattern) && done;
        pattern->clues = explorer->clues;
    }
    if (discovery->site && discovery->fault.failure != FAILURE_NONE) {
        pattern->skipped = arena_copy(discovery->arena, &discovery->fault, sizeof(Error));
    }
    if (!finished) {
        close_discovery(explorer);
    }
    return done;
}
