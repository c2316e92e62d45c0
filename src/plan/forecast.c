#include "plan/forecast.h"

#include <math.h>

#include "base/effort.h"

// Volumes, as powers of 2. A list's volume is the rougher estimate, so it gets more room.
static const double DOUBTFUL_VOLUME = 28;
static const double HOPELESS_VOLUME = 40;
static const double DOUBTFUL_LIST_VOLUME = 60;
static const double HOPELESS_LIST_VOLUME = 100;

// What each item of a list adds at least: a little less than the choice to keep it or not.
static const double ITEM_VOLUME = 0.7;

// With more moves from a position, play is unlikely to reach only few positions.
static const double MOST_SPARSE_MOVES = 4096;

// Roughly how many positions lie below a value, as a power of 2.
static double volume_of(const Type *type, Value value) {
    if (!type_is_sequence(type)) {
        return log2(fabs((double)value.integer) + 1);
    }
    if (type->kind == TYPE_STRING) {
        return ITEM_VOLUME * (double)value.list->length;
    }
    double volume = 0;
    for (int64_t i = 0; i < value.list->length && volume < HOPELESS_LIST_VOLUME; i++) {
        volume += fmax(ITEM_VOLUME, volume_of(type_stored_at(type, i), value.list->items[i]));
    }
    return volume;
}

bool forecast_search(Machine *machine, Measure measure, const Position *position,
                     Forecast *forecast) {
    const Game *game = machine_game(machine);
    const Value *largest = NULL;
    double volume = 0;
    for (int64_t i = 0; i < position->count; i++) {
        const Value *state = position_part(game, position, i);
        double own = 0;
        for (int j = 0; j < game->state_count; j++) {
            own += volume_of(game->state[j].variable.type, state[j]);
        }
        largest = own >= volume ? state : largest;
        volume = fmax(volume, own);
    }
    Plan plan = {LANGUAGE_C, true, .whole_sums = position->count > 1 && !game_allows_grundy(game)};
    if (largest && !plan_position(&plan, machine, measure, largest)) {
        plan_free(&plan);
        return false;
    }
    bool has_lists = !game_has_integer_state(game);
    double steps = pow(10, plan.pass_digits) * (double)position->count / PASSES_PER_STEP;
    // Moves that lead upwards reach more positions than lie below the first.
    double box = plan.limits.position_digits * log2(10);
    *forecast =
        (Forecast){.most_steps = steps,
                   .positions = exp2(!has_lists && box < HOPELESS_VOLUME ? box : volume),
                   .is_doubtful = steps > FITTING_STEPS &&
                                  volume >= (has_lists ? DOUBTFUL_LIST_VOLUME : DOUBTFUL_VOLUME),
                   .is_hopeless = steps > FITTING_STEPS &&
                                  volume >= (has_lists ? HOPELESS_LIST_VOLUME : HOPELESS_VOLUME)};
    plan_free(&plan);
    return true;
}

// Whether play may reach few of the positions of integers, as where moves divide. It surely has
// about as many as the variables that moves shift have values.
static bool may_be_sparse(const Plan *plan, const Game *game) {
    double passes = plan->limits.moves;
    for (int i = 0; i < game->state_count && i < MOST_AXES; i++) {
        passes *=
            plan->order.swept >> i & 1 ? end_estimate(interval_count(plan->limits.state[i])) : 1;
    }
    return plan->limits.moves <= MOST_SPARSE_MOVES &&
           passes <= (double)NEAR_END_STEPS * PASSES_PER_STEP;
}

Hope forecast_hope(const Plan *plan, const Game *game) {
    if (plan->method == METHOD_PACKED) {
        return plan->packing.kind != PACKING_NONE && plan->packing.bits < 64 ? HOPE_GOOD
               : plan->drops_any_item                                        ? HOPE_NONE
                                                                             : HOPE_SLIGHT;
    }
    if (plan->method != METHOD_RECURSION) {
        return HOPE_NONE;
    }
    bool is_one_word = plan->store.key_bits < 64;
    if ((is_one_word && order_has_mask(&plan->order)) || plan_has_narrow_bands(plan)) {
        return HOPE_GOOD;
    }
    bool prunes = is_one_word && plan->measure == MEASURE_VALUE && !plan->store.is_dense;
    return prunes || plan->store.has_bands || may_be_sparse(plan, game) ? HOPE_FAIR : HOPE_NONE;
}
