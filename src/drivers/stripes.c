// Lets several threads fill a long table in `run`.
//
// The range of one variable, which all moves take in one direction, is cut into *stripes*. A stripe
// is filled through all layers, and needs only the same and earlier layers of the stripes before
// it. So each thread follows the stripe before its own at a distance, and seldom waits. The stripes
// are the same for any number of threads, and so are the steps that they are charged.
#include <inttypes.h>

#include "base/numbers.h"
#include "codegen/host.h"
#include "drivers/emitter.h"

// A table that is estimated to take fewer passes is done in a few tenths of a second.
static const double STRIPED_PASSES = 3e8;

// Shorter rows would spend more of their time outside the vector loops.
enum { LEAST_ROW_BYTES = 2048, LEAST_LANES = 512, LEAST_POSITIONS = 16 };

// The fewest values of a variable that are worth a stripe.
static int64_t least_width(const Plan *plan, int variable, bool is_innermost) {
    if (plan->stripes_any_table) {
        return 2;
    }
    if (sweep_has_rows(&plan->sweep) && variable == plan->sweep.lane) {
        return larger(LEAST_LANES, LEAST_ROW_BYTES / cell_bytes(plan->worths));
    }
    return is_innermost ? LEAST_POSITIONS : 1;
}

// Lines and queues carry more from one position to the next than the table does, and a rolling
// array has lost its layers by the time that a later stripe needs them. The axes of an order by
// diagonals do not tell which way moves go.
static bool can_have_stripes(const Plan *plan) {
    const Sweep *sweep = &plan->sweep;
    return plan->is_hosted && !plan->order.by_diagonals && plan->method == METHOD_BOX &&
           !plan->limits.rules_use_input && !sweep->lined && !sweep->queued &&
           !plan_has_rolling_array(plan);
}

Stripes choose_stripes(const Emitter *emitter) {
    const Plan *plan = emitter->plan;
    int count = emitter->game->state_count;
    Stripes best = {.count = 1};
    if (!can_have_stripes(plan) ||
        (plan->solving_passes < STRIPED_PASSES && !plan->stripes_any_table)) {
        return best;
    }
    for (int level = 0; level < count; level++) {
        Axis axis = plan->order.axes[level];
        bool counts_layers = level == plan->sweep.is_skewed; // unlike the lanes of a diagonal
        int64_t values = (int64_t)interval_count(plan->size.ranges[axis.variable]);
        int64_t stripes =
            smaller(values / least_width(plan, axis.variable, level == count - 1), MOST_STRIPES);
        if (!counts_layers && plan->order.monotonic >> axis.variable & 1 && stripes > best.count) {
            best = (Stripes){(int)stripes, axis.variable, (values + stripes - 1) / stripes,
                             !axis.never_rises};
        }
    }
    return best;
}

const char *within_stripe(Emitter *emitter, int variable, const char *end, bool is_last) {
    if (emitter->stripes.count <= 1 || variable != emitter->stripes.variable) {
        return end;
    }
    return is_last
               ? FORMAT("smaller(%s, stripe_start + %" PRId64 ")", end, emitter->stripes.width - 1)
               : FORMAT("larger(%s, stripe_start)", end);
}

void write_layer_start(Emitter *emitter) {
    if (emitter->stripes.count > 1) {
        const char *flag = emitter->layer_flag;
        translator_statement(emitter->translator, "REQUIRE((%s%space->begin_layer(pace, %s)) >= 0)",
                             flag ? flag : "", flag ? " = " : "", flag ? flag : "0");
    }
}

void write_stripes(Emitter *emitter) {
    const Stripes *stripes = &emitter->stripes;
    Interval range = emitter->plan->size.ranges[stripes->variable];
    End first = stripes->descends ? range.high - stripes->width + 1 : range.low;
    // The other threads have no memory to take from.
    bool is_alone = translator_reaches(emitter->translator, "fill_layers", "allocate_from") ||
                    translator_reaches(emitter->translator, "fill_layers", "realloc") ||
                    translator_reaches(emitter->translator, "fill_layers", "calloc") ||
                    translator_reaches(emitter->translator, "fill_layers", "Mark");
    const Field fields[] = {
        {"$first", translate_integer(emitter->translator, first)},
        {"$step", FORMAT("%" PRId64, stripes->descends ? -stripes->width : stripes->width)},
        {"$count", FORMAT("%d", stripes->count)},
        {"$is_alone", is_alone ? "1" : "0"},
        {NULL, NULL}};
    add_template(emitter, "stripes", fields);
}
