// Unites the pieces of all move statements, and accepts the result if it is exactly a Shape.
#include "analysis/constants.h"
#include "base/effort.h"
#include "base/numbers.h"
#include "heap/shape/piece.h"

typedef struct {
    Coverage coverage;
    VECTOR(Family) families;
    bool linear_and_certain; // of the present reading
    bool may_fail;           // the rule of some family
} Findings;

static bool has_family(const Condition *condition) {
    return condition && (condition->kind == CONDITION_IN_FAMILY || has_family(condition->left) ||
                         has_family(condition->right));
}

static bool is_linear(Reader *reader, Piece *piece) {
    for (int i = FIRST_OWN_UNKNOWN; i < piece->unknown_count; i++) {
        if (piece->unknowns[i].role != ROLE_FREE) {
            return false;
        }
    }
    // The copy that a substitution makes is a tree of bounded size, and so is safe to walk.
    piece_substitute(reader, piece, UNKNOWN_AMOUNT, &form_zero);
    return !has_family(piece->condition);
}

static void add_family(Reader *reader, Piece *piece, Findings *findings) {
    Family family = {0};
    findings->linear_and_certain = false;
    reader->declined |= reader->unroll || !reader->rule->state;
    if (!reader->declined) {
        family_describe(reader, piece, &family);
        Constants constants;
        reader->declined |= !constants_collect(reader->machine, NULL, &constants);
        family.largest_constant = constants_largest(&constants);
        constants_free(&constants);
        findings->may_fail |= !family.total && !reader_totality(reader).moves;
    }
    if (!reader->declined && !VECTOR_PUSH(reader->arena->task, &findings->families, family)) {
        reader->declined = true;
    }
}

// Whether a move takes a multiple of a loop variable, which cells cannot remove.
static bool takes_multiples(const Piece *piece) {
    bool multiples = false;
    for (int i = FIRST_OWN_UNKNOWN; piece->part_count == 1 && i < piece->unknown_count; i++) {
        multiples |= magnitude(linear_coefficient(*piece->parts[0], i)) > 1;
    }
    return multiples;
}

static void add_piece(Reader *reader, Piece *piece) {
    Findings *findings = reader->data;
    if (is_linear(reader, piece) && !takes_multiples(piece)) {
        findings->linear_and_certain &= coverage_add(reader, piece, &findings->coverage);
    } else {
        add_family(reader, piece, findings);
    }
}

static void forget_since(Findings *findings, const Findings *before) {
    for (int i = 0; i < LAYOUT_COUNT; i++) {
        findings->coverage.surely[i].count = before->coverage.surely[i].count;
        findings->coverage.possibly[i].count = before->coverage.possibly[i].count;
    }
    findings->families.count = before->families.count;
}

static bool read_once(Reader *reader, bool unroll) {
    Findings *findings = reader->data;
    Task *task = reader->arena->task;
    findings->linear_and_certain = true;
    reader->unroll = unroll;
    reader->declined = false;
    reader->effort = 0;
    reader->depth = 0;
    reader_read_rule(reader);
    // The rules may never evaluate what failed here, so it is for search to report.
    if (task_is_invalid(task)) {
        task_clear(task);
        return false;
    }
    return !reader->declined && !task_failed(task);
}

// Loops over constants are first read as unknowns, which costs the same for 1..3 and 1..10^9.
static bool read_rule(Reader *reader) {
    Findings *findings = reader->data;
    const Findings before = *findings;
    bool read = read_once(reader, false);
    if ((read && findings->linear_and_certain) || !reader->could_unroll ||
        task_failed(reader->arena->task)) {
        return read;
    }
    forget_since(findings, &before);
    if (read_once(reader, true)) {
        return true;
    }
    forget_since(findings, &before);
    return read && !task_failed(reader->arena->task) && read_once(reader, false);
}

static bool is_within(Spans spans, int64_t low, int64_t high) {
    return spans.count == 0 ||
           (spans.items[0].low >= low && spans.items[spans.count - 1].high <= high);
}

static bool build_shape(Arena *arena, Findings *findings, Shape *shape) {
    Spans layouts[LAYOUT_COUNT];
    for (int i = 0; i < LAYOUT_COUNT; i++) {
        layouts[i] = spans_from_list(&findings->coverage.surely[i]);
        if (!spans_equal(layouts[i], spans_from_list(&findings->coverage.possibly[i])) ||
            !is_within(layouts[i], i < 2, i < 2 ? ENDLESS : LARGEST_SPLITTING_AMOUNT) ||
            (i > 4 && !spans_equal(layouts[i], layouts[4]))) {
            return false;
        }
    }
    shape->unequal = !spans_equal(layouts[2], layouts[3]);
    if (shape->unequal && (layouts[2].count > 0 || layouts[4].count > 0)) {
        return false;
    }
    for (int heaps = 0; heaps <= MOST_PARTS; heaps++) {
        shape->takes[heaps] = spans_copy(arena, layouts[(1 << heaps) - 1]);
    }
    shape->family_count = findings->families.count;
    if (shape->family_count > 0) {
        shape->families =
            arena_copy(arena, findings->families.items, shape->family_count * sizeof(Family));
        // Where every large amount is allowed anyway, nothing runs the rule of a family far.
        return shape_is_subtraction(shape) &&
               !(findings->may_fail && spans_are_endless(layouts[1]));
    }
    return !shape->misere || !shape_splits(shape);
}

static bool is_one_plain_heap(const Game *game) {
    if (game->state_count != 1 || game->partizan || game->points || game->again ||
        game->ending_count > 0 || game->canon) {
        return false;
    }
    const Domain *domain = &game->state->domain;
    const Node *low = domain->items.low;
    return game->state->variable.type->kind == TYPE_INTEGER && domain->depth == 0 &&
           !domain->items.members && !domain->items.high && low && node_is_integer(low, 0);
}

bool shape_recognise(Machine *machine, Arena *arena, Shape *shape, bool *found) {
    const Game *game = machine_game(machine);
    Task *task = machine_task(machine);
    *shape = (Shape){.misere = game->misere};
    *found = is_one_plain_heap(game);
    if (!*found) {
        return true;
    }
    Findings findings = {0};
    ArenaMark mark = arena_mark(machine_scratch(machine));
    Allowance outer = task_begin_attempt(task, RECOGNITION_STEPS);
    for (int i = 0; i < game->move_count && *found; i++) {
        *found = read_rule(&(Reader){.machine = machine,
                                     .arena = arena,
                                     .rule = &game->moves[i],
                                     .handle = add_piece,
                                     .data = &findings});
    }
    *found = *found && build_shape(arena, &findings, shape) && !task_failed(task);
    for (int i = 0; i < LAYOUT_COUNT; i++) {
        VECTOR_FREE(&findings.coverage.surely[i]);
        VECTOR_FREE(&findings.coverage.possibly[i]);
    }
    VECTOR_FREE(&findings.families);
    arena_release(machine_scratch(machine), mark);
    return task_end_attempt(task, outer);
}
