#include "boards/restate/blocks.h"

#include <string.h>

#include "analysis/facts.h"
#include "boards/restate/editing.h"

typedef struct {
    Facts facts;
    Arena arena;
    Strip *strip; // its first value is the empty cell, once it has one
    const char *heap;

    // Of the move statement at hand.
    const Node *start; // the variable of the loop over the places
    const Node *size;
    int64_t filling;
    Linear length; // of the strip
    Linear last;   // place
    bool has_loop;
    bool has_guard;
    VECTOR(const Node *) clauses; // of the split, after its parts
} Blocks;

// ---- Stretches ----

static bool are_equal(Facts *facts, Linear first, Linear second) {
    return facts_show(facts, first, 0, second) && facts_show(facts, second, 0, first);
}

// Whether a node is the start plus that many sizes and a constant.
static bool is_offset(Blocks *blocks, const Node *node, int64_t sizes, int64_t constant) {
    Facts *facts = &blocks->facts;
    return node->kind != NODE_OMITTED &&
           are_equal(
               facts, facts_linear(facts, node),
               facts_sum(facts, facts_linear(facts, blocks->start), 1,
                         facts_scaled(facts, facts_linear(facts, blocks->size), sizes, constant)));
}

static bool is_slice(const Node *node) {
    return node->kind == NODE_SLICE && node_is_state(node->children[0]) &&
           node->children[3]->kind == NODE_OMITTED;
}

static bool is_stretch(Blocks *blocks, const Node *node) {
    return is_slice(node) && is_offset(blocks, node->children[1], 0, 0) &&
           is_offset(blocks, node->children[2], 1, 0);
}

// Reads a literal of one cell: `"x"`, `1` or `[1]`.
static bool read_cell(const Node *node, int64_t *cell) {
    node = node->kind == NODE_LIST && node->count == 1 ? node->children[0] : node;
    bool is_character = node->kind == NODE_STRING && node->string.list->length == 1;
    *cell = is_character ? node->string.list->items[0].integer : node->integer;
    return is_character || node->kind == NODE_INTEGER;
}

// ---- The guard ----

// Lists the values of the domain, where they are literals. Returns their number, or 0.
static int list_values(const Game *game, int64_t values[MOST_CELL_VALUES]) {
    const Bounds *items = &game->state[0].domain.items;
    bool is_alphabet = items->members && items->members->kind == NODE_STRING;
    bool is_range = !items->members && items->low && items->high &&
                    items->low->kind == NODE_INTEGER && items->high->kind == NODE_INTEGER;
    End count = is_alphabet ? items->members->string.list->length
                : is_range  ? (End)items->high->integer - items->low->integer + 1
                            : 0;
    for (int i = 0; i < count && count <= MOST_CELL_VALUES; i++) {
        values[i] =
            is_range ? items->low->integer + i : items->members->string.list->items[i].integer;
    }
    return count > 0 && count <= MOST_CELL_VALUES ? (int)count : 0;
}

// Reads the empty cell from `"x" not in STRETCH`, where there are only two values.
static bool lacks_other_value(Blocks *blocks, const Node *test, int64_t *empty) {
    int64_t values[MOST_CELL_VALUES];
    int64_t full = 0;
    if (test->kind != NODE_CONTAINS || !read_cell(test->children[0], &full) ||
        !is_stretch(blocks, test->children[1]) || list_values(blocks->strip->game, values) != 2) {
        return false;
    }
    *empty = values[values[0] == full];
    return values[0] == full || values[1] == full;
}

// The same from `all(c == "." for c in STRETCH)` or `all(s[j] == "." for j in range(i, i + k))`.
static bool tests_each_cell(Blocks *blocks, const Node *items, int64_t *empty) {
    if (items->kind != NODE_COMPREHENSION || items->count != 2 ||
        items->children[1]->kind != NODE_FOR) {
        return false;
    }
    const Node *test = items->children[0];
    const Node *target = items->children[1]->children[0];
    const Node *source = items->children[1]->children[1];
    if (test->kind != NODE_COMPARE || test->operation != OPERATION_EQUAL ||
        !read_cell(test->children[1], empty) || target->kind != NODE_VARIABLE) {
        return false;
    }
    const Node *cell = test->children[0];
    bool is_indexed = cell->kind == NODE_INDEX && node_is_state(cell->children[0]);
    cell = is_indexed ? cell->children[1] : cell;
    return node_is_variable(cell, target->variable) &&
           (is_indexed
                ? source->kind == NODE_RANGE && is_offset(blocks, source->children[0], 0, 0) &&
                      is_offset(blocks, source->children[1], 1, -1)
                : is_stretch(blocks, source));
}

// Whether a condition says that the stretch is empty, at all the places where it fits and no
// others. Only a comparison of the whole stretch notices that it runs off the end.
static bool is_guard(Blocks *blocks, const Node *test, int64_t *empty) {
    Facts *facts = &blocks->facts;
    Linear size = facts_linear(facts, blocks->size);
    Linear last = facts_sum(facts, blocks->length, -1, size);
    if (test->kind == NODE_COMPARE && test->operation == OPERATION_EQUAL) {
        const Node *cells = test->children[1];
        return is_stretch(blocks, test->children[0]) && cells->kind == NODE_REPEAT &&
               read_cell(cells->children[0], empty) &&
               are_equal(facts, facts_linear(facts, cells->children[1]), size) &&
               facts_show(facts, last, 0, blocks->last);
    }
    return are_equal(facts, last, blocks->last) &&
           (test->kind == NODE_NOT ? lacks_other_value(blocks, test->children[0], empty)
                                   : node_calls(test, BUILTIN_ALL) &&
                                         tests_each_cell(blocks, test->children[0], empty));
}

// The filling must be in the domain, and not empty.
static bool take_empty_cell(Blocks *blocks, int64_t empty) {
    Cells *cells = &blocks->strip->cells;
    Cells domain = {0};
    domain.value_count = list_values(blocks->strip->game, domain.values);
    bool is_same = cells->value_count == 0 || cells->values[0] == empty;
    *cells = (Cells){.values = {empty}, .value_count = 1};
    return is_same && empty != blocks->filling && value_number(&domain, empty) >= 0 &&
           value_number(&domain, blocks->filling) >= 0;
}

// ---- Moves ----

static bool depends_on_place(const Node *node, const void *data) {
    const Blocks *blocks = data;
    return node->kind == NODE_VARIABLE &&
           (node_is_state(node) ||
            strcmp(node->variable->name, blocks->start->variable->name) == 0 ||
            strcmp(node->variable->name, blocks->heap) == 0);
}

static bool keep_clause(Blocks *blocks, const Node *clause) {
    const Node *written = expression_untype(&blocks->arena, clause, NULL, NULL);
    return written && !node_any(clause, depends_on_place, blocks) &&
           VECTOR_PUSH(blocks->arena.task, &blocks->clauses, written);
}

static bool read_condition(Blocks *blocks, const Node *test) {
    int64_t empty = 0;
    bool going = true;
    if (test->kind == NODE_AND) {
        for (int i = 0; going && i < test->count; i++) {
            going = read_condition(blocks, test->children[i]);
        }
    } else if (blocks->has_loop && is_guard(blocks, test, &empty)) {
        going = blocks->has_guard = take_empty_cell(blocks, empty);
    } else {
        going = keep_clause(blocks, EXPRESSION_NODE(&blocks->arena, NODE_IF, test));
    }
    return going;
}

// Nothing is assumed of the place, since the split is to have every one.
static bool read_clause(Blocks *blocks, const Node *clause) {
    const Node *target = clause->children[0];
    if (clause->kind == NODE_FOR && node_is_variable(target, blocks->start->variable)) {
        const Node *range = clause->children[1];
        blocks->has_loop = range->kind == NODE_RANGE && node_is_integer(range->children[0], 0);
        blocks->last =
            blocks->has_loop ? facts_outline(&blocks->facts, range->children[1]).value : NOT_LINEAR;
        return blocks->has_loop;
    }
    if (clause->kind != NODE_IF) {
        facts_assume_clause(&blocks->facts, clause);
    }
    return clause->kind == NODE_IF ? read_condition(blocks, target) : keep_clause(blocks, clause);
}

// Reads `s[:i] + "x" * k + s[...:]`, and gives where the last slice starts; or NULL.
static const Node *read_next_state(Blocks *blocks, const Node *next) {
    if (next->kind != NODE_CONCATENATE || next->children[0]->kind != NODE_CONCATENATE) {
        return NULL;
    }
    const Node *head = next->children[0]->children[0];
    const Node *block = next->children[0]->children[1];
    const Node *tail = next->children[1];
    if (!is_slice(head) || head->children[1]->kind != NODE_OMITTED || !is_slice(tail) ||
        tail->children[2]->kind != NODE_OMITTED || head->children[2]->kind != NODE_VARIABLE ||
        block->kind != NODE_REPEAT || !read_cell(block->children[0], &blocks->filling)) {
        return NULL;
    }
    blocks->start = head->children[2];
    blocks->size = block->children[1];
    blocks->length = facts_length(&blocks->facts, head->children[0]);
    return node_any(blocks->size, depends_on_place, blocks) ? NULL : tail->children[1];
}

static bool append_split(Blocks *blocks, Text *rules) {
    Arena *arena = &blocks->arena;
    const Node *place = expression_name(arena, blocks->start->variable->name);
    const Node *rest = EXPRESSION(arena, "A - B", expression_name(arena, blocks->heap),
                                  expression_untype(arena, blocks->size, NULL, NULL));
    blocks->clauses.items[0] = EXPRESSION(arena, "[A, B - A]", place, rest);
    Text text = {.task = arena->task};
    if (VECTOR_PUSH(
            arena->task, &blocks->clauses,
            EXPRESSION_NODE(arena, NODE_FOR, place, EXPRESSION(arena, "0..A // 2", rest)))) {
        expression_print(&text, node_create(arena, NODE_COMPREHENSION, NOWHERE,
                                            blocks->clauses.items, (int)blocks->clauses.count));
    }
    bool done = text.length > 2;
    if (done) {
        text_format(rules, "split %.*s\n", (int)text.length - 2, text.bytes + 1);
    }
    text_free(&text);
    return done;
}

static bool read_move(Blocks *blocks, const MoveRule *rule, Text *rules) {
    Facts *facts = &blocks->facts;
    FactsMark mark = facts_mark(facts);
    const Node *stop = read_next_state(blocks, rule->state[0]);
    blocks->clauses.count = blocks->has_loop = blocks->has_guard = 0;
    bool going = stop && strcmp(blocks->start->variable->name, blocks->heap) != 0 &&
                 VECTOR_PUSH(blocks->arena.task, &blocks->clauses, stop);
    for (int i = 0; going && i < rule->clauses.count; i++) {
        going = read_clause(blocks, rule->clauses.items[i]);
    }
    going = going && blocks->has_guard && is_offset(blocks, stop, 1, 0) &&
            facts_show(facts, (Linear){0}, 1, facts_linear(facts, blocks->size)) &&
            append_split(blocks, rules);
    facts_release(facts, mark);
    return going;
}

bool find_blocks(Machine *machine, const char *heap, Strip *strip, Text *rules) {
    const Game *game = machine_game(machine);
    *strip = (Strip){.game = game, .shape = {.height = 1}, .column_values = 1, .is_one_heap = true};
    Blocks blocks = {.arena = {.task = game->task}, .strip = strip, .heap = heap};
    facts_open(&blocks.facts, machine);
    text_format(rules, "state %s\n", heap);
    bool going =
        game->state[0].domain.depth == 1 && game->ending_count == 0 && game->move_count > 0;
    for (int i = 0; going && i < game->move_count; i++) {
        going = read_move(&blocks, &game->moves[i], rules);
    }
    facts_close(&blocks.facts);
    arena_free(&blocks.arena);
    VECTOR_FREE(&blocks.clauses);
    return going && !task_failed(game->task);
}
