// Lays out the keys of a recursion, and picks what holds them.
#include "plan/store.h"

// A hash table takes the place of an array that is larger than a judge allows, or than `run` does.
static const double LARGEST_ARRAY_BYTES = 2.4e8;
static const double LARGEST_HOSTED_BYTES = 5e8;

// Play is likely to reach much of an array of sublists, and little of one of any other words.
static const double LARGEST_SUBLIST_BYTES = 7e7;
static const double LARGEST_OTHER_BYTES = 3.4e7;

// A recursion costs this many passes of a simple loop for each position, besides its moves.
static const double KEPT_IN_ARRAY = 16;
static const double KEPT_BY_HASH = 100;

// A smaller array is quick enough however little of it play reaches.
static const double FEWEST_BANDED_BYTES = 3e7;

enum { MOST_BAND_QUERIES = 3 };

// A cell has room for a worth and a tag of this many bits together.
enum { TAGGED_BITS = 62 };

Interval store_axis(const Plan *plan, const Game *game, int axis) {
    return axis == game->state_count ? interval_between(0, 1)
           : packing_holds(&plan->packing, axis)
               ? interval_between(0, ((End)1 << plan->packing.bits % 64) - 1)
               : plan->limits.state[axis];
}

static End axis_count(const Plan *plan, const Game *game, int axis) {
    return interval_count(store_axis(plan, game, axis));
}

static bool is_small(const Plan *plan, const Game *game, int axis) {
    return axis == game->state_count || packing_holds(&plan->packing, axis) ||
           interval_magnitude(plan->limits.state[axis]) < FITS_64_BITS;
}

static double largest_array_bytes(const Plan *plan) {
    if (plan->packing.kind == PACKING_NONE) {
        return plan->is_hosted ? LARGEST_HOSTED_BYTES : LARGEST_ARRAY_BYTES;
    }
    return plan->packing.kind == PACKING_SUBLIST &&
                   __builtin_popcountll(plan->packing.variables) == 1
               ? LARGEST_SUBLIST_BYTES
               : LARGEST_OTHER_BYTES;
}

// Play is likely to reach runs of neighbouring values of a variable that takes short steps, unless
// a bit mask decides it.
static int choose_block_axis(const Plan *plan, const Game *game) {
    int axis = 0;
    for (int i = 0; i < game->state_count && !order_has_mask(&plan->order); i++) {
        bool is_long = axis_count(plan, game, i) > CELLS_PER_BLOCK;
        axis = is_long && plan->order.creeping >> i & 1 ? i + 1 : axis;
    }
    return axis;
}

// For a key of one word, from which the variables of `tagged` are left out.
static Store one_word_store(const Plan *plan, const Game *game, unsigned tagged) {
    Store store = {.cells = 1, .tags = 1, .tagged = tagged};
    for (int i = 0; i < game->state_count + game->partizan; i++) {
        End *product = i < MOST_AXES && tagged >> i & 1 ? &store.tags : &store.cells;
        *product =
            end_multiply(*product, is_small(plan, game, i) ? axis_count(plan, game, i) : UNBOUNDED);
    }
    End largest =
        end_multiply(interval_count(plan->worths), tagged ? end_multiply(2, store.tags) : 1);
    store.bytes = end_estimate(store.cells) * cell_bytes(interval_between(0, largest));
    store.key_bits = (int)end_digits(end_max(end_min(store.cells, FITS_64_BITS) - 1, 1), 2);
    store.is_dense =
        store.bytes <= largest_array_bytes(plan) && (!tagged || largest >> TAGGED_BITS == 0);
    return store;
}

// Each word takes as many of the variables as fit it.
static bool split_key(const Plan *plan, const Game *game, Store *store) {
    End product = 1;
    bool fits = game->state_count <= MOST_AXES;
    *store =
        (Store){.key_bits = 64,
                .long_words = plan->packing.bits >= 64 ? (unsigned)plan->packing.variables : 0};
    for (int i = 0; fits && i < game->state_count + game->partizan; i++) {
        End count = is_small(plan, game, i) ? axis_count(plan, game, i) : UNBOUNDED;
        bool starts = i > 0 && end_multiply(product, count) >= FITS_64_BITS;
        store->word_starts |= (unsigned)starts << i;
        product = starts ? count : end_multiply(product, count);
        fits = plan->is_hosted || is_small(plan, game, i);
    }
    // A solution would need the general search too, for play that repeats.
    return fits && store_words(store) <= MOST_AXES + 1 &&
           (!store->word_starts || plan->method == METHOD_PACKED || plan->is_hosted ||
            plan->order.ends || plan->measure != MEASURE_OUTCOME);
}

// Bands pay where the worths of all options are needed. Each query may have to find its own.
static void consider_bands(const Plan *plan, const Game *game, Store *store) {
    const Limits *limits = &plan->limits;
    double asked = 0;
    for (int query = 0; query < QUERY_KINDS; query++) {
        asked += limits->usage.asked_counts[query];
    }
    if (!plan->order.has_bands || plan->measure == MEASURE_OUTCOME || game->splits ||
        limits->assumed || store->tagged || order_has_mask(&plan->order) ||
        asked > MOST_BAND_QUERIES || limits_ask(limits, QUERY_COUNT_WINNING_MOVES) ||
        limits_ask(limits, QUERY_COUNT_LOSING) || (limits->cases > 1 && !limits->rules_use_input) ||
        store->key_bits == 64 || (store->is_dense && store->bytes < FEWEST_BANDED_BYTES)) {
        return;
    }
    End width = axis_count(plan, game, plan->order.band_axes[game->state_count - 1].variable);
    End rows = store->cells / width;
    double bytes = end_estimate(rows) * sizeof(int);
    if (width > CELLS_PER_BLOCK && bytes <= LARGEST_ARRAY_BYTES) {
        *store = (Store){.is_dense = true, .has_bands = true, .cells = rows, .bytes = bytes};
    }
}

bool store_choose(const Plan *plan, const Game *game, Store *store) {
    *store = one_word_store(plan, game, plan->order.carried);
    *store = store->is_dense ? *store : one_word_store(plan, game, 0);
    if (store->cells >= FITS_64_BITS || plan->packing.bits >= 64 ? !split_key(plan, game, store)
                                                                 : store->cells == 0) {
        return false;
    }
    store->block_axis =
        store->is_dense || store->key_bits == 64 ? 0 : choose_block_axis(plan, game);
    consider_bands(plan, game, store);
    store->passes = store->is_dense ? KEPT_IN_ARRAY : KEPT_BY_HASH;
    store->bytes = store->is_dense ? store->bytes : 0;
    return true;
}
