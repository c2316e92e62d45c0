// Each form of a table's rules has the moves and the endings of the written rules, on seeded random
// problems; and its margins keep to their bounds.
#include "derive/table_rules.h"

#include <string.h>

#include "contest/input.h"
#include "plan/plan.h"
#include "search/search.h"
#include "support/random_problem.h"
#include "support/seeds.h"
#include "support/testing.h"

enum { PROBLEMS = 300, POSITIONS = 40, MARGINS = 4, MOST_STEPS = 10000 };

// A hash of the moves that does not depend on their order.
typedef struct {
    int state_count;
    uint64_t sum;
} Digest;

static void mix(Random *hash, int64_t number) {
    *hash = (Random){random_bits(hash) + (uint64_t)number};
}

static Flow add_move(void *data, const Move *move) {
    Digest *digest = data;
    Random hash = {move->again};
    mix(&hash, move->score.integer);
    mix(&hash, move->ways.integer);
    for (int64_t i = 0; i < move->part_count * digest->state_count; i++) {
        mix(&hash, move->parts[i].integer);
    }
    digest->sum += random_bits(&hash);
    return FLOW_CONTINUE;
}

static uint64_t digest_of(Machine *machine, const Game *rules, const Value *state, int turn) {
    machine_use_rules(machine, rules);
    Ending ending = {0};
    Digest digest = {.state_count = rules->state_count};
    SUCCEEDS(rules->task, machine_ending(machine, state, turn, &ending) &&
                              (ending.ended || machine_moves(machine, state, turn, add_move,
                                                             &digest) != FLOW_FAILED));
    return ending.ended ? 3 * (uint64_t)ending.payoff.integer + ending.outcome + 1 : digest.sum;
}

// Returns false where the position that it draws is not in the table.
static bool draw_position(Random *random, Machine *machine, const TableSize *size, Value *state) {
    const Game *game = machine_game(machine);
    for (int i = 0; i < game->state_count; i++) {
        Interval range = size->ranges[i];
        state[i].integer = random_between(random, (int64_t)range.low,
                                          (int64_t)end_min(range.high, end_max(range.low, 0) + 30));
    }
    bool inside = false;
    SUCCEEDS(game->task, machine_has_state(machine, state, &inside));
    for (int i = 0; inside && i < game->state_count; i++) {
        Value last = state[i];
        SUCCEEDS(game->task,
                 !size->lasts[i] || machine_evaluate(machine, size->lasts[i], state, 0, &last));
        inside = state[i].integer <= last.integer;
    }
    return inside && (!size->gap.found || state[0].integer + size->gap.least <= state[1].integer);
}

static void check_margins(Random *random, Machine *machine, const Plan *plan, const char *text) {
    machine_use_rules(machine, machine_game(machine));
    Search *search = search_create(machine, &(SearchOptions){.plain = true});
    REQUIRE(search);
    for (int i = 0; i < MARGINS; i++) {
        Value state[MOST_AXES] = {{0}};
        int64_t margin = 0;
        if (draw_position(random, machine, &plan->size, state)) {
            SUCCEEDS(machine_task(machine),
                     search_measure(search, MEASURE_VALUE, &(Position){state, 1, 0}, &margin));
        }
        if (!interval_covers(plan->margins, interval_point(margin))) {
            FAIL("a margin is out of its bounds, in:\n%s", text);
        }
    }
    search_destroy(search);
}

// Returns how many positions it compared. Odd seeds make the rules for one input, as `run` does.
static int compare_forms(uint64_t seed, Random *random, const char *text, const char *input) {
    Fixture *fixture = fixture_open(text, NULL);
    Problem problem;
    Tokens tokens = tokens_from_text(&fixture->task, "the input", input, strlen(input));
    Plan plan = {.language = LANGUAGE_C, .is_hosted = true, .plain = true};
    SUCCEEDS(&fixture->task, problem_open_game(&problem, fixture->machine, &(SolverOptions){0}));
    Machine *machine = problem.machine;
    SUCCEEDS(&fixture->task, (seed % 2 == 0 || input_read_case(&problem, &tokens, 1)) &&
                                 plan_problem(&plan, machine));
    TableRules rules;
    bool has_rules =
        plan_has_table(&plan) && plan.limits.position_steps < MOST_STEPS && plan.sweep.rules &&
        plan.limits.usage.largest < FITS_64_BITS &&
        table_rules_derive(machine, &plan.order, &plan.size, seed % 3 ? UNROLLS : 0, &rules);
    SUCCEEDS(&fixture->task, seed % 2 == 1 || input_read_case(&problem, &tokens, 1));
    int compared = 0;
    for (int form = 0; has_rules && form < MOVE_FORMS; form++) {
        Game *game = arena_copy(&fixture->game->arena, rules.game, sizeof *game);
        REQUIRE(game);
        game->moves = rules.forms[form];
        for (int i = 0; i < POSITIONS; i++) {
            Value state[MOST_AXES] = {{0}};
            int turn = game->partizan && i % 2;
            bool inside = draw_position(random, machine, &plan.size, state);
            if (inside && digest_of(machine, fixture->game, state, turn) !=
                              digest_of(machine, game, state, turn)) {
                FAIL("form %d differs for seed %d, in:\n%s", form, (int)seed, text);
            }
            compared += inside;
        }
    }
    if (has_rules && fixture->game->points && plan.order.ends) {
        check_margins(random, machine, &plan, text);
    }
    plan_free(&plan);
    tokens_free(&tokens);
    problem_close(&problem);
    fixture_close(fixture);
    return compared;
}

static void every_form_has_the_written_moves(void **unused) {
    (void)unused;
    Seeds seeds = test_seeds(PROBLEMS);
    uint64_t compared = 0;
    for (uint64_t seed = seeds.first; seed <= seeds.last; seed++) {
        announce_seed(seed);
        Task task;
        task_init(&task);
        Arena arena = {.task = &task};
        Text input = {.task = &task};
        Random random = {seed};
        RandomProblem problem =
            random_problem(&random, &arena, seed % 5 ? PROBLEM_HEAPS : PROBLEM_INPUT);
        random_case(&random, &problem, &input);
        compared += compare_forms(seed, &random, problem.rules, text_string(&input));
        text_free(&input);
        arena_free(&arena);
    }
    assert_true(compared >= 5 * (seeds.last - seeds.first));
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_form_has_the_written_moves)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
