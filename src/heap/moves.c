// Solves for the moves that leave a given value, from a heap of any size.
#include "base/numbers.h"
#include "heap/state.h"

// Where moves can only be tried one by one, this much work goes into it.
enum { SCAN_STEPS = 4000000 };

typedef struct {
    Heap *heap;
    const Period *period; // of the values that moves are judged by; NULL for the table
    mpz_srcptr n;
    mpz_t target;
    bool negated; // any value but the target is wanted
    HeapMoveVisitor visit;
    void *data;
    Arena arena;
    KeySet visited;
    Bytes key;
    int64_t matches; // repeats included
    int64_t steps_left;
    bool incomplete;
    mpz_t parts[MOST_PARTS];
    mpz_t value;
    mpz_t total;
} Hunt;

static void read_value(Hunt *hunt, const mpz_t heap) {
    if (hunt->period) {
        period_exact_value(hunt->period, heap, hunt->value);
    } else {
        mpz_set_ui(hunt->value, table_get(&hunt->heap->table, mpz_get_si(heap)));
    }
}

// Visits the move to the first `count` parts, unless it was visited before.
static Flow offer(Hunt *hunt, int count) {
    Task *task = hunt->heap->task;
    ArenaMark mark = arena_mark(&hunt->arena);
    Value parts[MOST_PARTS];
    hunt->matches++;
    hunt->key.count = 0;
    for (int i = 0; i < count; i++) {
        if (!integer_from_gmp(&hunt->arena, hunt->parts[i], &parts[i]) ||
            !value_encode(task, &hunt->key, WIDTH_EXACT, &type_integer, parts[i])) {
            return FLOW_FAILED;
        }
    }
    bool added = false;
    if (key_set_add(&hunt->visited, hunt->key.items, hunt->key.count, &added) < 0) {
        return FLOW_FAILED;
    }
    Flow flow = added ? hunt->visit(hunt->data, parts, count) : FLOW_CONTINUE;
    arena_release(&hunt->arena, mark);
    return flow;
}

static Flow try_parts(Hunt *hunt, int count) {
    if (!task_charge(hunt->heap->task, 2 * count + (int64_t)mpz_size(hunt->n) / 4)) {
        return FLOW_FAILED;
    }
    mpz_set_ui(hunt->total, 0);
    for (int i = 0; i < count; i++) {
        read_value(hunt, hunt->parts[i]);
        mpz_xor(hunt->total, hunt->total, hunt->value);
    }
    bool wanted = (mpz_cmp(hunt->total, hunt->target) == 0) != hunt->negated;
    return wanted ? offer(hunt, count) : FLOW_CONTINUE;
}

// Tries the single heaps high, high - stride, ... down to low.
static Flow try_heaps(Hunt *hunt, const mpz_t low, const mpz_t high, int64_t stride) {
    Flow flow = FLOW_CONTINUE;
    for (mpz_set(hunt->parts[0], high); flow == FLOW_CONTINUE && mpz_cmp(hunt->parts[0], low) >= 0;
         mpz_sub_ui(hunt->parts[0], hunt->parts[0], stride)) {
        flow = try_parts(hunt, 1);
    }
    return flow;
}

// Tries the heaps of low..high that are also in first..last.
static Flow try_overlap(Hunt *hunt, const mpz_t low, const mpz_t high, const mpz_t first,
                        const mpz_t last) {
    return try_heaps(hunt, mpz_cmp(low, first) > 0 ? low : first,
                     mpz_cmp(high, last) < 0 ? high : last, 1);
}

// With one range of amounts, the options lie in the round of `high` and the one before it.
static Flow solve_by_formula(Hunt *hunt, const mpz_t low, const mpz_t high) {
    Span amounts = hunt->heap->shape.takes[1].items[0];
    Span runs[2];
    int run_count = mpz_fits_slong_p(hunt->target)
                        ? range_heaps_of(hunt->heap, mpz_get_si(hunt->target), runs)
                        : 0;
    bool endless = amounts.high == ENDLESS;
    mpz_t round;
    mpz_t first;
    mpz_t last;
    mpz_inits(round, first, last, NULL);
    Flow flow = FLOW_CONTINUE;
    if (endless && hunt->heap->measure == MEASURE_GRUNDY) {
        mpz_mul_si(first, hunt->target, amounts.low);
        mpz_add_ui(last, first, amounts.low - 1);
        flow = try_overlap(hunt, low, high, first, last);
        run_count = 0;
    } else if (!endless) {
        mpz_sub_ui(round, high, mpz_fdiv_ui(high, amounts.low + amounts.high));
    }
    for (int back = 0; back <= !endless; back++) {
        for (int i = run_count - 1; i >= 0 && flow == FLOW_CONTINUE; i--) {
            mpz_add_ui(first, round, runs[i].low);
            mpz_add_ui(last, runs[i].high == ENDLESS ? high : round, runs[i].high);
            flow = try_overlap(hunt, low, high, first, last);
        }
        mpz_sub_ui(round, round, endless ? 0 : amounts.low + amounts.high);
    }
    mpz_clears(round, first, last, NULL);
    return flow;
}

// Tries the heaps of low..high that are `start` plus some periods, where those can match.
static Flow solve_residue(Hunt *hunt, const mpz_t low, const mpz_t high, int64_t start) {
    const Period *period = hunt->period;
    int64_t value = period->value(period->table, start);
    mpz_t first;
    mpz_t last;
    mpz_init_set_si(first, start);
    mpz_init(last);
    bool possible = (mpz_cmp_si(hunt->target, value) == 0) != hunt->negated;
    if (period->saltus > 0 && !hunt->negated) {
        mpz_sub_ui(last, hunt->target, value);
        possible = mpz_sgn(last) >= 0 && mpz_fdiv_q_ui(last, last, period->saltus) == 0;
        mpz_addmul_ui(first, last, period->period);
        mpz_set(last, first);
        possible = possible && mpz_cmp(last, high) <= 0;
    } else {
        possible |= period->saltus > 0;
        mpz_sub(last, high, first);
        mpz_sub_ui(last, high, mpz_fdiv_ui(last, period->period));
    }
    Flow flow = possible
                    ? try_heaps(hunt, mpz_cmp(low, first) > 0 ? low : first, last, period->period)
                    : flow_if(task_charge(hunt->heap->task, 2));
    mpz_clears(first, last, NULL);
    return flow;
}

static Flow solve_between(Hunt *hunt, const mpz_t low, const mpz_t high) {
    const Period *period = hunt->period;
    if (hunt->heap->by_formula) {
        return solve_by_formula(hunt, low, high);
    }
    mpz_sub(hunt->total, high, low);
    if (!period || mpz_cmp_si(hunt->total, period->preperiod + period->period) < 0) {
        return try_heaps(hunt, low, high, 1);
    }
    Flow flow = FLOW_CONTINUE;
    for (int64_t i = period->period - 1; i >= 0 && flow == FLOW_CONTINUE; i--) {
        flow = solve_residue(hunt, low, high, period->preperiod + i);
    }
    mpz_t last;
    mpz_init_set_si(last, period->preperiod - 1);
    flow = flow == FLOW_CONTINUE ? try_overlap(hunt, low, high, low, last) : flow;
    mpz_clear(last);
    return flow;
}

// The moves that leave one heap, or else an empty one.
static Flow solve_single(Hunt *hunt, const Shape *shape) {
    Flow flow = FLOW_CONTINUE;
    mpz_t low;
    mpz_t high;
    mpz_inits(low, high, NULL);
    for (int64_t i = 0; i < shape->takes[1].count && flow == FLOW_CONTINUE; i++) {
        Span amounts = shape->takes[1].items[i];
        mpz_sub_ui(high, hunt->n, amounts.low);
        mpz_sub_ui(low, hunt->n, amounts.high);
        if (amounts.high == ENDLESS || mpz_sgn(low) <= 0) {
            mpz_set_ui(low, 1);
        }
        if (mpz_sgn(high) <= 0) {
            break;
        }
        flow = solve_between(hunt, low, high);
    }
    mpz_clears(low, high, NULL);
    int64_t size = mpz_fits_slong_p(hunt->n) ? mpz_get_si(hunt->n) : ENDLESS;
    if (flow == FLOW_CONTINUE && spans_contain(shape->takes[0], size)) {
        mpz_set_ui(hunt->parts[0], 0);
        flow = try_parts(hunt, 1);
    }
    return flow;
}

// Tries the splits of `rest` into parts index..count-1, each at least `least`. Once the smallest
// has gone through a whole period in vain, no larger one can match.
static Flow solve_split(Hunt *hunt, const mpz_t rest, int index, int count, int64_t least) {
    const Period *period = hunt->period;
    if (index == count - 1) {
        mpz_set(hunt->parts[index], rest);
        return try_parts(hunt, count);
    }
    bool repeats = period && period->saltus == 0;
    int64_t barren_from = repeats ? larger(least, period->preperiod) : 0;
    Flow flow = FLOW_CONTINUE;
    mpz_t others;
    mpz_init(others);
    for (int64_t part = least; flow == FLOW_CONTINUE; part++) {
        if (mpz_cmp_si(rest, (count - index) * part + hunt->heap->shape.unequal) < 0 ||
            (repeats && part - barren_from >= period->period)) {
            break;
        }
        if (period && (!repeats || count > 2) && (hunt->steps_left -= 4) < 0) {
            hunt->incomplete = true;
            break;
        }
        int64_t before = hunt->matches;
        mpz_set_si(hunt->parts[index], part);
        mpz_sub_ui(others, rest, part);
        flow = solve_split(hunt, others, index + 1, count, part);
        barren_from = hunt->matches > before ? larger(barren_from, part + 1) : barren_from;
    }
    mpz_clear(others);
    return flow;
}

static Flow solve_splits(Hunt *hunt, Spans amounts, int count) {
    Flow flow = FLOW_CONTINUE;
    mpz_t rest;
    mpz_init(rest);
    for (int64_t amount = 0; amount <= spans_last_change(amounts) && flow == FLOW_CONTINUE;
         amount++) {
        if (spans_contain(amounts, amount)) {
            mpz_sub_ui(rest, hunt->n, amount);
            flow = solve_split(hunt, rest, 0, count, 1);
        }
    }
    mpz_clear(rest);
    return flow;
}

static Flow try_move(void *data, const Move *move) {
    Hunt *hunt = data;
    integer_to_gmp(WIDTH_EXACT, move->parts[0], hunt->parts[0]);
    return try_parts(hunt, 1);
}

// Only the rules can list a family's amounts beyond the table. A sparse one they list in full.
static Flow run_families(Hunt *hunt) {
    const Shape *shape = &hunt->heap->shape;
    Task *task = hunt->heap->task;
    Machine *exact = machine_copy(hunt->heap->machine, WIDTH_EXACT);
    Value n;
    Flow flow = flow_if(exact && integer_from_gmp(machine_scratch(exact), hunt->n, &n));
    for (int64_t i = 0; i < shape->family_count && flow == FLOW_CONTINUE; i++) {
        Allowance outer = task_begin_attempt(task, 0, SCAN_STEPS);
        flow = machine_rule_moves(exact, shape->families[i].rule, &n, 0, try_move, hunt);
        if (task->error.failure == FAILURE_OVERFLOW) {
            task_clear(task);
        }
        hunt->incomplete |= flow == FLOW_FAILED;
        flow = !task_end_attempt(task, outer) ? FLOW_FAILED
               : flow == FLOW_STOP            ? FLOW_STOP
                                              : FLOW_CONTINUE;
    }
    machine_destroy(exact);
    return flow;
}

static Flow solve_all(Hunt *hunt) {
    Heap *heap = hunt->heap;
    if (!hunt->period && !amounts_list(heap, heap->table.count)) {
        return FLOW_FAILED;
    }
    Flow flow = solve_single(hunt, &heap->listed);
    for (int count = 2; count <= MOST_PARTS && flow == FLOW_CONTINUE; count++) {
        flow = solve_splits(hunt, heap->shape.takes[count], count);
    }
    if (flow == FLOW_CONTINUE && !amounts_complete(heap) &&
        mpz_cmp_si(hunt->n, heap->listed_below) >= 0) {
        flow = run_families(hunt);
    }
    return flow == FLOW_CONTINUE && hunt->incomplete ? FLOW_STOP : flow;
}

Flow heap_moves_to(Heap *heap, const Period *period, const mpz_t n, const mpz_t target,
                   HeapMoveVisitor visit, void *data) {
    Hunt hunt = {.heap = heap,
                 .period = period,
                 .n = n,
                 .visit = visit,
                 .data = data,
                 .arena = {.task = heap->task},
                 .visited = {.task = heap->task},
                 .steps_left = SCAN_STEPS};
    // The outcome of several heaps follows only from their Grundy values.
    bool by_grundy = heap->measure == MEASURE_OUTCOME && shape_splits(&heap->shape);
    HeapPeriod own = heap->table_period;
    if (heap->by_formula) {
        heap_find_period(heap, 0, &own);
        hunt.period = &own.period;
    } else if (mpz_cmp_si(n, heap->table.count) < 0 && (by_grundy || !heap->period.proved)) {
        hunt.period = NULL;
    } else if (by_grundy) {
        hunt.period = own.proved ? &own.period : NULL;
    }
    if (!hunt.period && mpz_cmp_si(n, heap->table.count) >= 0) {
        return FLOW_STOP;
    }
    mpz_inits(hunt.parts[0], hunt.parts[1], hunt.parts[2], hunt.value, hunt.total, NULL);
    mpz_init_set(hunt.target, target);
    if (by_grundy && mpz_cmp_si(target, OUTCOME_WIN) == 0) {
        mpz_set_ui(hunt.target, 0);
        hunt.negated = true;
    }
    Flow flow = solve_all(&hunt);
    mpz_clears(hunt.parts[0], hunt.parts[1], hunt.parts[2], hunt.value, hunt.total, hunt.target,
               NULL);
    VECTOR_FREE(&hunt.key);
    key_set_free(&hunt.visited);
    arena_free(&hunt.arena);
    return flow;
}
