// Solves for the moves that leave a given value, from a heap of any size.
#include "base/effort.h"
#include "base/numbers.h"
#include "heap/state.h"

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
} MoveSearch;

static void read_value(MoveSearch *search, const mpz_t heap) {
    if (search->period) {
        period_exact_value(search->period, heap, search->value);
    } else {
        mpz_set_ui(search->value, table_get(&search->heap->table, mpz_get_si(heap)));
    }
}

// Visits the move to the first `count` parts, unless it was visited before.
static Flow offer(MoveSearch *search, int count) {
    Task *task = search->heap->task;
    ArenaMark mark = arena_mark(&search->arena);
    Value parts[MOST_PARTS];
    search->matches++;
    search->key.count = 0;
    for (int i = 0; i < count; i++) {
        if (!integer_from_gmp(&search->arena, search->parts[i], &parts[i]) ||
            !value_encode(task, &search->key, WIDTH_EXACT, &type_integer, parts[i])) {
            return FLOW_FAILED;
        }
    }
    bool added = false;
    if (key_set_add(&search->visited, search->key.items, search->key.count, &added) < 0) {
        return FLOW_FAILED;
    }
    Flow flow = added ? search->visit(search->data, parts, count) : FLOW_CONTINUE;
    arena_release(&search->arena, mark);
    return flow;
}

static Flow try_parts(MoveSearch *search, int count) {
    if (!task_charge(search->heap->task, 2 * count + (int64_t)mpz_size(search->n) / 4)) {
        return FLOW_FAILED;
    }
    mpz_set_ui(search->total, 0);
    for (int i = 0; i < count; i++) {
        read_value(search, search->parts[i]);
        mpz_xor(search->total, search->total, search->value);
    }
    bool wanted = (mpz_cmp(search->total, search->target) == 0) != search->negated;
    return wanted ? offer(search, count) : FLOW_CONTINUE;
}

// Tries the single heaps high, high - stride, ... down to low.
static Flow try_heaps(MoveSearch *search, const mpz_t low, const mpz_t high, int64_t stride) {
    Flow flow = FLOW_CONTINUE;
    for (mpz_set(search->parts[0], high);
         flow == FLOW_CONTINUE && mpz_cmp(search->parts[0], low) >= 0;
         mpz_sub_ui(search->parts[0], search->parts[0], stride)) {
        flow = try_parts(search, 1);
    }
    return flow;
}

// Tries the heaps of low..high that are also in first..last.
static Flow try_overlap(MoveSearch *search, const mpz_t low, const mpz_t high, const mpz_t first,
                        const mpz_t last) {
    return try_heaps(search, mpz_cmp(low, first) > 0 ? low : first,
                     mpz_cmp(high, last) < 0 ? high : last, 1);
}

// With one range of amounts, the options lie in the round of `high` and the one before it.
static Flow solve_by_formula(MoveSearch *search, const mpz_t low, const mpz_t high) {
    Span amounts = search->heap->shape.takes[1].items[0];
    Span runs[2];
    int run_count = mpz_fits_slong_p(search->target)
                        ? range_heaps_of(search->heap, mpz_get_si(search->target), runs)
                        : 0;
    bool endless = amounts.high == ENDLESS;
    mpz_t round;
    mpz_t first;
    mpz_t last;
    mpz_inits(round, first, last, NULL);
    Flow flow = FLOW_CONTINUE;
    if (endless && search->heap->measure == MEASURE_GRUNDY) {
        mpz_mul_si(first, search->target, amounts.low);
        mpz_add_ui(last, first, amounts.low - 1);
        flow = try_overlap(search, low, high, first, last);
        run_count = 0;
    } else if (!endless) {
        mpz_sub_ui(round, high, mpz_fdiv_ui(high, amounts.low + amounts.high));
    }
    for (int back = 0; back <= !endless; back++) {
        for (int i = run_count - 1; i >= 0 && flow == FLOW_CONTINUE; i--) {
            mpz_add_ui(first, round, runs[i].low);
            mpz_add_ui(last, runs[i].high == ENDLESS ? high : round, runs[i].high);
            flow = try_overlap(search, low, high, first, last);
        }
        mpz_sub_ui(round, round, endless ? 0 : amounts.low + amounts.high);
    }
    mpz_clears(round, first, last, NULL);
    return flow;
}

// Tries the heaps of low..high that are `start` plus some periods, where those can match.
static Flow solve_residue(MoveSearch *search, const mpz_t low, const mpz_t high, int64_t start) {
    const Period *period = search->period;
    int64_t value = period->value(period->table, start);
    mpz_t first;
    mpz_t last;
    mpz_init_set_si(first, start);
    mpz_init(last);
    bool possible = (mpz_cmp_si(search->target, value) == 0) != search->negated;
    if (period->saltus > 0 && !search->negated) {
        mpz_sub_ui(last, search->target, value);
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
                    ? try_heaps(search, mpz_cmp(low, first) > 0 ? low : first, last, period->period)
                    : flow_if(task_charge(search->heap->task, 2));
    mpz_clears(first, last, NULL);
    return flow;
}

static Flow solve_between(MoveSearch *search, const mpz_t low, const mpz_t high) {
    const Period *period = search->period;
    if (search->heap->by_formula) {
        return solve_by_formula(search, low, high);
    }
    mpz_sub(search->total, high, low);
    if (!period || mpz_cmp_si(search->total, period->preperiod + period->period) < 0) {
        return try_heaps(search, low, high, 1);
    }
    Flow flow = FLOW_CONTINUE;
    for (int64_t i = period->period - 1; i >= 0 && flow == FLOW_CONTINUE; i--) {
        flow = solve_residue(search, low, high, period->preperiod + i);
    }
    mpz_t last;
    mpz_init_set_si(last, period->preperiod - 1);
    flow = flow == FLOW_CONTINUE ? try_overlap(search, low, high, low, last) : flow;
    mpz_clear(last);
    return flow;
}

// The moves that leave one heap, or else an empty one.
static Flow solve_single(MoveSearch *search, const Shape *shape) {
    Flow flow = FLOW_CONTINUE;
    mpz_t low;
    mpz_t high;
    mpz_inits(low, high, NULL);
    for (int64_t i = 0; i < shape->takes[1].count && flow == FLOW_CONTINUE; i++) {
        Span amounts = shape->takes[1].items[i];
        mpz_sub_ui(high, search->n, amounts.low);
        mpz_sub_ui(low, search->n, amounts.high);
        if (amounts.high == ENDLESS || mpz_sgn(low) <= 0) {
            mpz_set_ui(low, 1);
        }
        if (mpz_sgn(high) <= 0) {
            break;
        }
        flow = solve_between(search, low, high);
    }
    mpz_clears(low, high, NULL);
    int64_t size = mpz_fits_slong_p(search->n) ? mpz_get_si(search->n) : ENDLESS;
    if (flow == FLOW_CONTINUE && spans_contain(shape->takes[0], size)) {
        mpz_set_ui(search->parts[0], 0);
        flow = try_parts(search, 1);
    }
    return flow;
}

// Tries the splits of `rest` into parts index..count-1, each at least `least`. Once the smallest
// has gone through a whole period in vain, no larger one can match.
static Flow solve_split(MoveSearch *search, const mpz_t rest, int index, int count, int64_t least) {
    const Period *period = search->period;
    if (index == count - 1) {
        mpz_set(search->parts[index], rest);
        return try_parts(search, count);
    }
    bool repeats = period && period->saltus == 0;
    int64_t unmatched_from = repeats ? larger(least, period->preperiod) : 0;
    Flow flow = FLOW_CONTINUE;
    mpz_t others;
    mpz_init(others);
    for (int64_t part = least; flow == FLOW_CONTINUE; part++) {
        if (mpz_cmp_si(rest, (count - index) * part + search->heap->shape.unequal) < 0 ||
            (repeats && part - unmatched_from >= period->period)) {
            break;
        }
        if (period && (!repeats || count > 2) && (search->steps_left -= 4) < 0) {
            search->incomplete = true;
            break;
        }
        int64_t before = search->matches;
        mpz_set_si(search->parts[index], part);
        mpz_sub_ui(others, rest, part);
        flow = solve_split(search, others, index + 1, count, part);
        unmatched_from =
            search->matches > before ? larger(unmatched_from, part + 1) : unmatched_from;
    }
    mpz_clear(others);
    return flow;
}

static Flow solve_splits(MoveSearch *search, Spans amounts, int count) {
    Flow flow = FLOW_CONTINUE;
    mpz_t rest;
    mpz_init(rest);
    for (int64_t amount = 0; amount <= spans_last_change(amounts) && flow == FLOW_CONTINUE;
         amount++) {
        if (spans_contain(amounts, amount)) {
            mpz_sub_ui(rest, search->n, amount);
            flow = solve_split(search, rest, 0, count, 1);
        }
    }
    mpz_clear(rest);
    return flow;
}

static Flow try_move(void *data, const Move *move) {
    MoveSearch *search = data;
    integer_to_gmp(WIDTH_EXACT, move->parts[0], search->parts[0]);
    return try_parts(search, 1);
}

// Only the rules can list a family's amounts beyond the table. A sparse one they list in full.
static Flow run_families(MoveSearch *search) {
    const Shape *shape = &search->heap->shape;
    Task *task = search->heap->task;
    Machine *exact = machine_copy(search->heap->machine, WIDTH_EXACT);
    Value n;
    Flow flow = flow_if(exact && integer_from_gmp(machine_scratch(exact), search->n, &n));
    for (int64_t i = 0; i < shape->family_count && flow == FLOW_CONTINUE; i++) {
        Allowance outer = task_begin_attempt(task, HEAP_MOVE_SCAN_STEPS);
        flow = machine_rule_moves(exact, shape->families[i].rule, &n, 0, try_move, search);
        if (task->error.failure == FAILURE_OVERFLOW) {
            task_clear(task);
        }
        search->incomplete |= flow == FLOW_FAILED;
        flow = !task_end_attempt(task, outer) ? FLOW_FAILED
               : flow == FLOW_STOP            ? FLOW_STOP
                                              : FLOW_CONTINUE;
    }
    machine_destroy(exact);
    return flow;
}

static Flow solve_all(MoveSearch *search) {
    Heap *heap = search->heap;
    if (!search->period && !amounts_list(heap, heap->table.count)) {
        return FLOW_FAILED;
    }
    Flow flow = solve_single(search, &heap->listed);
    for (int count = 2; count <= MOST_PARTS && flow == FLOW_CONTINUE; count++) {
        flow = solve_splits(search, heap->shape.takes[count], count);
    }
    if (flow == FLOW_CONTINUE && !amounts_complete(heap) &&
        mpz_cmp_si(search->n, heap->listed_below) >= 0) {
        flow = run_families(search);
    }
    return flow == FLOW_CONTINUE && search->incomplete ? FLOW_STOP : flow;
}

Flow heap_moves_to(Heap *heap, const Period *period, const mpz_t n, const mpz_t target,
                   HeapMoveVisitor visit, void *data) {
    MoveSearch search = {.heap = heap,
                         .period = period,
                         .n = n,
                         .visit = visit,
                         .data = data,
                         .arena = {.task = heap->task},
                         .visited = {.task = heap->task},
                         .steps_left = HEAP_MOVE_SCAN_STEPS};
    // The outcome of several heaps follows only from their Grundy values.
    bool by_grundy = heap->measure == MEASURE_OUTCOME && shape_splits(&heap->shape);
    HeapPeriod own = heap->table_period;
    if (heap->by_formula) {
        heap_find_period(heap, 0, &own);
        search.period = &own.period;
    } else if (mpz_cmp_si(n, heap->table.count) < 0 && (by_grundy || !heap->period.proved)) {
        search.period = NULL;
    } else if (by_grundy) {
        search.period = own.proved ? &own.period : NULL;
    }
    if (!search.period && mpz_cmp_si(n, heap->table.count) >= 0) {
        return FLOW_STOP;
    }
    mpz_inits(search.parts[0], search.parts[1], search.parts[2], search.value, search.total, NULL);
    mpz_init_set(search.target, target);
    if (by_grundy && mpz_cmp_si(target, OUTCOME_WIN) == 0) {
        mpz_set_ui(search.target, 0);
        search.negated = true;
    }
    Flow flow = solve_all(&search);
    mpz_clears(search.parts[0], search.parts[1], search.parts[2], search.value, search.total,
               search.target, NULL);
    VECTOR_FREE(&search.key);
    key_set_free(&search.visited);
    arena_free(&search.arena);
    return flow;
}
