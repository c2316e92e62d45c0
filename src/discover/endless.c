// Play that never ends. Search finds the draws of a game that repeats its positions, but not those
// of one that goes on to ever new ones: there it only fails to finish.
#include <math.h>

#include "base/numbers.h"
#include "discover/opening.h"
#include "discover/population.h"

enum {
    // The playouts from one draft.
    PLAYOUT_STEPS = 300000,
    // The most for one search that checks whether a presumed draw is only slow to be decided.
    RECHECK_STEPS = 600000,

    PROBES = 6,         // of the searches that are given up, and as many of those that finish
    PROBE_SPACING = 50, // between the latter
    PLAYOUTS = 6,
    LONG_PLAY = 1000, // moves; and as many more for each 50 in the bulk of the opening
    LEAST_DECIDED = 50,
    RECHECKS = 2,
    RECHECK_FACTOR = 16,
};

typedef struct {
    Draft *draft;
    int turn;
    int64_t moves;
    Opening next; // after one of them, drawn at random
} Playout;

static Flow consider_move(void *data, const Move *move) {
    Playout *playout = data;
    Draft *draft = playout->draft;
    return flow_if(move->part_count != 1 || !one_in(&draft->random, ++playout->moves) ||
                   opening_after(machine_game(draft->machine), playout->turn, move, &draft->arena,
                                 &playout->next));
}

static double opening_reach(const Game *game, const Opening *opening) {
    double reach = 0;
    for (int i = 0; i < game->state_count; i++) {
        reach = fmax(reach, (double)value_reach(game->state[i].variable.type, opening->state[i]));
    }
    return reach;
}

// Plays at random. Play is long if it lasts far longer than the specimen's size would explain, and
// endless if besides it has left behind every number of the opening and the rules.
static bool play_out(Population *population, const Specimen *specimen, const Opening *opening) {
    Draft *draft = population->draft;
    const Game *game = machine_game(draft->machine);
    Playout playout = {draft, .moves = 1, .next = *opening};
    double bulk = specimen->extent.bulk;
    for (int64_t played = 0; (double)played < LONG_PLAY * (1 + bulk / 50); played++) {
        Opening present = playout.next;
        Ending ending;
        playout.turn = present.turn;
        playout.moves = 0;
        if (!machine_ending(draft->machine, present.state, present.turn, &ending) ||
            (!ending.ended && machine_moves(draft->machine, present.state, present.turn,
                                            consider_move, &playout) == FLOW_FAILED)) {
            return false;
        }
        if (playout.moves == 0) {
            return true;
        }
    }
    double near = bulk + opening_reach(game, opening) +
                  (double)constants_largest(&population->discovery->constants);
    population->has_long_play = true;
    population->is_endless |=
        !specimen->is_solved && opening_reach(game, &playout.next) > 2 * near + 8;
    return true;
}

bool population_probe_play(Population *population, const Specimen *specimen) {
    Discovery *discovery = population->discovery;
    int64_t count = population->specimens.count;
    bool is_due = specimen->is_solved
                      ? !population->has_long_play && count % PROBE_SPACING == 0 &&
                            count / PROBE_SPACING <= PROBES
                      : !population->is_endless && population->unsolved_count <= PROBES;
    if (!is_due || (!discovery_has_openings(discovery) && !discovery->unanswered) ||
        discovery->layout.game->points || discovery->layout.measure != MEASURE_OUTCOME) {
        return true;
    }
    Allowance outer = task_begin_attempt(discovery->task, PLAYOUT_STEPS);
    Opening opening;
    bool done = draft_opening(discovery, &opening);
    for (int i = 0; done && i < PLAYOUTS && !population->is_endless; i++) {
        done = play_out(population, specimen, &opening);
    }
    // An input that asks about many positions has no row that could be presumed drawn.
    if (population->is_endless && !discovery_has_openings(discovery)) {
        discovery_note_bias(discovery, "Play can go on for ever, and search cannot solve that.");
    }
    // The searches so far went depth first, so their steps say nothing of how soon play ends.
    for (int64_t i = 0; population->is_endless && !specimen->is_solved && i < count; i++) {
        Specimen *earlier = &population->specimens.items[i];
        earlier->steps = earlier->steps == ENDLESS_STEPS ? ENDLESS_STEPS : 0;
    }
    return end_made_up_attempt(discovery->task, outer);
}

// The least bulk at which a search has finished only after more than so many steps. Far beyond the
// usual bulk, too few have finished to tell.
static double slow_bulk(const Population *population, int64_t steps) {
    double bulk = 4 * population_usual_bulk(population);
    for (int64_t i = 0; i < population->specimens.count; i++) {
        const Specimen *specimen = &population->specimens.items[i];
        if (specimen->is_solved && !specimen->is_presumed && specimen->steps > steps) {
            bulk = fmin(bulk, specimen->extent.bulk);
        }
    }
    return dataset_count(&population->rows) < LEAST_DECIDED ? 0 : bulk;
}

static bool presume_draw(Population *population, Specimen *specimen) {
    Value row[MOST_COLUMNS];
    specimen_row(population, specimen, row);
    specimen->first_row = dataset_count(&population->rows);
    bool done = dataset_add(&population->rows, row, discovery_draw_result(population->discovery));
    specimen->end_row = dataset_count(&population->rows);
    specimen->is_solved = specimen->is_presumed = true;
    population->unsolved_count--;
    population_count_rows(population, specimen);
    return done;
}

bool population_presume_draws(Population *population) {
    Task *task = population->discovery->task;
    int64_t steps = 0;
    double bulk = 0;
    int rechecks = 0;
    bool done = true;
    bool presumes = population->is_endless && discovery_has_openings(population->discovery);
    for (int64_t i = population->specimens.count - 1; done && presumes && i >= 0; i--) {
        Specimen *specimen = &population->specimens.items[i];
        if (!specimen_is_open(specimen) || specimen->steps == 0) {
            continue;
        }
        if (specimen->steps != steps) {
            steps = specimen->steps;
            bulk = slow_bulk(population, steps / 4);
            done = task_charge(task, population->specimens.count / 2);
        }
        if (done && 2 * specimen->extent.bulk < bulk && rechecks < RECHECKS) {
            int64_t index = 0;
            done = specimen_load(population, specimen) &&
                   population_solve(population, smaller(RECHECK_FACTOR * steps, RECHECK_STEPS),
                                    &index) != ATTEMPT_FAILED;
            rechecks += !specimen->is_solved;
            bulk = specimen->is_solved ? fmin(bulk, specimen->extent.bulk) : bulk;
        }
        done = done && (2 * specimen->extent.bulk >= bulk || presume_draw(population, specimen));
    }
    return done;
}
