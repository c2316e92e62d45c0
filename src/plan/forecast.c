#include "plan/forecast.h"

#include <math.h>

// Volumes, as powers of 2. A list's volume is the rougher estimate, so it gets more room.
static const double DOUBTFUL_VOLUME = 28;
static const double HOPELESS_VOLUME = 40;
static const double DOUBTFUL_LIST_VOLUME = 60;
static const double HOPELESS_LIST_VOLUME = 100;

// What each item of a list adds at least: a little less than the choice to keep it or not.
static const double ITEM_VOLUME = 0.7;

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

bool forecast_search(Machine *machine, const Position *position, Forecast *forecast) {
    const Game *game = machine_game(machine);
    double volume = 0;
    for (int64_t i = 0; i < position->count; i++) {
        const Value *state = position_part(game, position, i);
        double own = 0;
        for (int j = 0; j < game->state_count; j++) {
            own += volume_of(game->state[j].variable.type, state[j]);
        }
        volume = fmax(volume, own);
    }
    bool has_lists = !game_has_integer_state(game);
    *forecast =
        (Forecast){.most_steps = INFINITY,
                   .positions = exp2(volume),
                   .is_doubtful = volume >= (has_lists ? DOUBTFUL_LIST_VOLUME : DOUBTFUL_VOLUME),
                   .is_hopeless = volume >= (has_lists ? HOPELESS_LIST_VOLUME : HOPELESS_VOLUME)};
    return true;
}
