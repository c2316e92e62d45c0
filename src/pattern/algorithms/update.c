// Enumerates, evaluates and spells the updates of scans.
#include "pattern/algorithms/update.h"

#include "base/numbers.h"

// The kinds below these are the Inputs.
typedef enum {
    UPDATE_ZERO = INPUT_KINDS,
    UPDATE_ONE,
    // On one operand.
    UPDATE_ABS,
    UPDATE_PARITY,
    UPDATE_HALF,
    // On two. The first three do not commute.
    UPDATE_SUBTRACT,
    UPDATE_LESS,
    UPDATE_UNLESS,
    UPDATE_ADD,
    UPDATE_MAX,
    UPDATE_MIN,
    UPDATE_XOR,
    UPDATE_EQUAL,
    UPDATE_KINDS,
} UpdateKind;

static const struct {
    const char *before, *between, *after; // the operands
    bool is_rare;                         // in the rule of a game for points
} kinds[UPDATE_KINDS] = {
    [UPDATE_ZERO] = {"0", "", "", false},      [UPDATE_ONE] = {"1", "", "", true},
    [UPDATE_ABS] = {"abs(", "", ")", false},   [UPDATE_PARITY] = {"(", "", " % 2)", true},
    [UPDATE_HALF] = {"(", "", " // 2)", true}, [UPDATE_SUBTRACT] = {"(", " - ", ")", false},
    [UPDATE_LESS] = {"(", " < ", ")", true},   [UPDATE_UNLESS] = {"(", " if ", " else 0)", true},
    [UPDATE_ADD] = {"(", " + ", ")", false},   [UPDATE_MAX] = {"max(", ", ", ")", false},
    [UPDATE_MIN] = {"min(", ", ", ")", false}, [UPDATE_XOR] = {"(", " ^ ", ")", true},
    [UPDATE_EQUAL] = {"(", " == ", ")", true},
};

#define EACH_LANE(value)                                                                           \
    for (int i = 0; i < PROBE_ROWS; i++) {                                                         \
        int32_t a = left->at[i];                                                                   \
        int32_t b = right->at[i];                                                                  \
        (void)b;                                                                                   \
        result->at[i] = (int32_t)(value);                                                          \
    }                                                                                              \
    break

// Sums wrap around. That can only lose a candidate, or pass one on to the interpreter.
static void apply(UpdateKind kind, const Lanes *restrict left, const Lanes *restrict right,
                  Lanes *restrict result) {
    switch (kind) {
    case UPDATE_ABS:
        EACH_LANE(a < 0 ? -(uint32_t)a : (uint32_t)a);
    case UPDATE_PARITY:
        EACH_LANE(a & 1);
    case UPDATE_HALF:
        EACH_LANE(a >> 1);
    case UPDATE_SUBTRACT:
        EACH_LANE((uint32_t)a - (uint32_t)b);
    case UPDATE_LESS:
        EACH_LANE(a < b);
    case UPDATE_UNLESS:
        EACH_LANE(b ? a : 0);
    case UPDATE_ADD:
        EACH_LANE((uint32_t)a + (uint32_t)b);
    case UPDATE_MAX:
        EACH_LANE(a > b ? a : b);
    case UPDATE_MIN:
        EACH_LANE(a < b ? a : b);
    case UPDATE_XOR:
        EACH_LANE(a ^ b);
    default:
        EACH_LANE(a == b);
    }
}

const Lanes *update_evaluate(const Update *update, const Lanes *const inputs[INPUT_KINDS],
                             Lanes *room) {
    if (!update->left) {
        return update->kind < INPUT_KINDS ? inputs[update->kind] : &update->sample;
    }
    Lanes rooms[2];
    const Lanes *left = update_evaluate(update->left, inputs, &rooms[0]);
    apply((UpdateKind)update->kind, left,
          update->right ? update_evaluate(update->right, inputs, &rooms[1]) : left, room);
    return room;
}

const char *update_phrase(Inquiry *inquiry, const Update *update,
                          const char *const inputs[INPUT_KINDS]) {
    if (!update || update->kind < INPUT_KINDS) {
        return update ? inputs[update->kind] : "";
    }
    bool negates = update->kind == UPDATE_SUBTRACT && update->left->kind == UPDATE_ZERO;
    return phrase(inquiry, "%s%s%s%s%s", kinds[update->kind].before,
                  negates ? "" : update_phrase(inquiry, update->left, inputs),
                  kinds[update->kind].between, update_phrase(inquiry, update->right, inputs),
                  kinds[update->kind].after);
}

static void keep(Updates *all, const Update *update) {
    Inquiry *inquiry = all->inquiry;
    uint64_t hash = hash_bytes(&update->sample, sizeof update->sample);
    bool is_new = false;
    if (key_set_add(&all->samples, &hash, sizeof hash, &is_new) >= 0 && is_new) {
        const Update *copy = arena_copy(inquiry->arena, update, sizeof *update);
        (void)(copy && VECTOR_PUSH(inquiry->task, &all->updates, copy));
    }
}

void updates_start(Updates *all, Inquiry *inquiry) {
    *all = (Updates){inquiry, .samples = {.task = inquiry->task}};
    Random random = {0};
    for (int kind = 0; kind <= UPDATE_ONE; kind++) {
        Update leaf = {kind, 1, .inputs = kind < INPUT_KINDS ? 1U << kind : 0, kinds[kind].is_rare};
        // The first lanes have every pair of a state and an item from -1 to 2.
        for (int i = 0; i < PROBE_ROWS; i++) {
            leaf.sample.at[i] = !leaf.inputs ? kind == UPDATE_ONE
                                : i < 16 && kind <= INPUT_ITEM
                                    ? (i >> 2 * kind) % 4 - 1
                                    : (int32_t)random_between(&random, -6, i < 16 ? 4 : 12);
        }
        keep(all, &leaf);
    }
    all->ends[1] = all->updates.count;
}

// There are far too many long updates, so a long one must read both the state and the item. It may
// use a rare operator only if it reads nothing else and is below the greatest cost. No update reads
// any other input twice.
static bool is_worth_keeping(const Update *update) {
    enum { COSTLIEST_FREE = 5 };
    bool rereads = update->right && (update->left->inputs & update->right->inputs & ~USUAL_INPUTS);
    bool may_be_rare = update->inputs == USUAL_INPUTS && update->cost < COSTLIEST_UPDATE;
    return !rereads &&
           (update->cost <= COSTLIEST_FREE ||
            ((update->inputs & USUAL_INPUTS) == USUAL_INPUTS && (may_be_rare || !update->is_rare)));
}

static void combine(Updates *all, UpdateKind kind, const Update *left, const Update *right) {
    const Update *other = right ? right : &(Update){0};
    Update update = {(int)kind,
                     1 + left->cost + other->cost,
                     1 + left->operations + other->operations,
                     left->inputs | other->inputs,
                     kinds[kind].is_rare || left->is_rare || other->is_rare,
                     left,
                     .right = right};
    if (is_worth_keeping(&update) && inquiry_goes_on(all->inquiry, 3)) {
        apply(kind, &left->sample, right ? &right->sample : &left->sample, &update.sample);
        keep(all, &update);
    }
}

void updates_extend(Updates *all, int cost) {
    for (int64_t i = 0; i < all->ends[cost - 1]; i++) {
        const Update *left = all->updates.items[i];
        int rest = cost - 1 - left->cost;
        for (UpdateKind kind = UPDATE_ABS; rest == 0 && kind < UPDATE_SUBTRACT; kind++) {
            combine(all, kind, left, NULL);
        }
        for (int64_t j = all->ends[larger(rest - 1, 0)]; j < all->ends[rest]; j++) {
            for (UpdateKind kind = UPDATE_SUBTRACT; kind < (i <= j ? UPDATE_KINDS : UPDATE_ADD);
                 kind++) {
                combine(all, kind, left, all->updates.items[j]);
            }
        }
    }
    all->ends[cost] = all->updates.count;
}

void updates_free(Updates *all) {
    VECTOR_FREE(&all->updates);
    key_set_free(&all->samples);
}
