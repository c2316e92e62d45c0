// Restates a problem about a strip as one about the heaps of boards/strips/strip.h.
#include "analysis/facts.h"
#include "base/numbers.h"
#include "boards/restate/blocks.h"
#include "boards/restate/editing.h"
#include "boards/restate/short_strips.h"

// Lengths beyond this need not be told apart, since Strip.shortest is less.
enum { LONGEST_EVIDENT = 256 };

// What is evident of all the positions that are asked about, at each level of the domain.
typedef struct {
    Facts facts;
    bool has_other_letters; // than those of the domain, or may have
    bool may_be_ragged;
    int shortest[2];
    int longest[2]; // exact where it equals `shortest`
} Asked;

typedef struct {
    Machine *machine;
    Arena arena;
    Strip strip;
    int shortest;        // of the strips that are asked about, as far as is evident
    bool has_letters;    // of the domain in all of them
    bool may_be_outside; // one of them, of the domain
    RunNames names;
    Text statements;
    const char *value; // the helper that gives the Grundy value of a whole strip
} Restating;

// ---- The lengths that are asked about ----

static bool is_alphabet_within(const Node *inner, const Node *outer) {
    bool is = inner && outer && outer->kind == NODE_STRING;
    for (int64_t i = 0; is && i < inner->string.list->length; i++) {
        is = false;
        for (int64_t j = 0; !is && j < outer->string.list->length; j++) {
            is = inner->string.list->items[i].integer == outer->string.list->items[j].integer;
        }
    }
    return is;
}

static void note_query(Asked *asked, const Node *position) {
    Outline outline = facts_outline(&asked->facts, position);
    for (int level = 0; level < 2; level++) {
        Linear length = outline.lengths[level];
        while (asked->shortest[level] > 0 &&
               !facts_show(&asked->facts, (Linear){0}, asked->shortest[level], length)) {
            asked->shortest[level]--;
        }
        asked->longest[level] =
            (int)larger(asked->longest[level],
                        length.count == 0 ? smaller(length.constant, INT32_MAX) : INT32_MAX);
    }
    const Domain *domain = &machine_game(asked->facts.machine)->state[0].domain;
    asked->has_other_letters |= !is_alphabet_within(outline.alphabet, domain->items.members);
    asked->may_be_ragged |=
        outline.lengths[1].count < 0 && domain->lengths[1].low != domain->lengths[1].high;
}

static void note_clauses(Asked *asked, Clauses clauses, const Node *item);

// The clauses of a fold do not give the values of its accumulator.
static void note_queries(Asked *asked, const Node *node) {
    if (!find_query(node)) {
        return;
    }
    if (node->kind == NODE_COMPREHENSION) {
        note_clauses(asked, clauses_of(node), node->children[0]);
        return;
    }
    if (node->kind == NODE_QUERY) {
        note_query(asked, node->children[0]);
    }
    node = node_calls(node, BUILTIN_FOLD) ? node->children[0] : node;
    for (int i = 0; i < node->count; i++) {
        note_queries(asked, node->children[i]);
    }
}

static void note_clauses(Asked *asked, Clauses clauses, const Node *item) {
    FactsMark mark = facts_mark(&asked->facts);
    for (int i = 0; i < clauses.count; i++) {
        note_queries(asked, clauses.items[i]);
        facts_assume_clause(&asked->facts, clauses.items[i]);
    }
    note_queries(asked, item);
    facts_release(&asked->facts, mark);
}

// A grid is a strip along its rows or its columns, where the other length is a small constant.
static bool find_strip(Machine *machine, Restating *restating) {
    Strip *strip = &restating->strip;
    const Game *game = machine_game(machine);
    Asked asked = {.shortest = {LONGEST_EVIDENT, LONGEST_EVIDENT}};
    facts_open_parameters(&asked.facts, machine);
    for (int i = 0; i < game->print_count; i++) {
        note_clauses(&asked, game->prints[i].clauses, game->prints[i].items);
    }
    facts_close(&asked.facts);
    StripShape shape = {.height = 1};
    if (game->state[0].domain.depth == 2) {
        shape.level = asked.longest[0] < asked.longest[1];
        shape.height = asked.longest[1 - shape.level];
        if (shape.height != asked.shortest[1 - shape.level] || asked.may_be_ragged) {
            return false;
        }
    }
    restating->shortest = asked.shortest[shape.level];
    restating->has_letters = !asked.has_other_letters;
    if (task_failed(game->task)) {
        return false;
    }
    if (strip_find(machine, shape, strip)) {
        strip_write_game(strip, &restating->names, &restating->statements);
        return true;
    }
    strip_free(strip);
    return !task_failed(game->task) &&
           find_blocks(machine, restating->names.length, strip, &restating->statements);
}

// ---- Empty strips ----

static bool is_empty_cell(const Strip *strip, const Node *node) {
    return node->kind == NODE_INTEGER && node->integer == strip->cells.values[0];
}

// Whether a node is a literal of that many empty cells.
static bool is_empty_line(const Strip *strip, const Node *node, int count) {
    bool is = node->kind == NODE_STRING ? node->string.list->length == count
                                        : node->kind == NODE_LIST && node->count == count;
    for (int i = 0; is && i < count; i++) {
        is = node->kind == NODE_STRING
                 ? node->string.list->items[i].integer == strip->cells.values[0]
                 : is_empty_cell(strip, node->children[i]);
    }
    return is;
}

// The N of `"." * N`, or NULL.
static const Node *empty_row_length(const Strip *strip, const Node *node) {
    return node->kind == NODE_REPEAT && is_empty_line(strip, node->children[0], 1)
               ? node->children[1]
               : NULL;
}

// The number of columns of a position such as `"." * N`, `[".."] * N` or `["." * N] * 2`, or NULL.
static const Node *empty_strip_length(const Strip *strip, const Node *node) {
    if (strip->game->state[0].domain.depth == 1) {
        return empty_row_length(strip, node);
    }
    const Node *rows = node->kind == NODE_REPEAT ? node->children[0] : node;
    if (rows->kind != NODE_LIST || rows->count == 0) {
        return NULL;
    }
    if (strip->shape.level == 0) {
        return rows != node && rows->count == 1 &&
                       is_empty_line(strip, rows->children[0], strip->shape.height)
                   ? node->children[1]
                   : NULL;
    }
    const Node *length = empty_row_length(strip, rows->children[0]);
    for (int i = 1; length && i < rows->count; i++) {
        const Node *other = empty_row_length(strip, rows->children[i]);
        bool is_same = other && other->kind == NODE_VARIABLE && length->kind == NODE_VARIABLE &&
                       other->variable == length->variable;
        length = is_same ? length : NULL;
    }
    return length;
}

static bool is_any_length(const Bounds *length) {
    return !length->high && !length->members && node_is_integer(length->low, 0);
}

// Whether the domain evidently has an empty strip of that length.
static bool domain_has_length(const Strip *strip, const Node *length) {
    const Domain *domain = &strip->game->state[0].domain;
    const Bounds *height = &domain->lengths[domain->depth - 1 - strip->shape.level];
    bool has_height = domain->depth == 1 || is_any_length(height) ||
                      (height->high && height->low == height->high &&
                       node_is_integer(height->high, strip->shape.height));
    return has_height && (is_any_length(&domain->lengths[strip->shape.level]) ||
                          (length->kind == NODE_VARIABLE &&
                           length->variable == strip_length_parameter(strip->game, strip->shape)));
}

// ---- The new problem ----

// A count may be negative, unless the strip is known not to be empty.
static const Node *write_empty_query(const Restating *restating, Arena *arena, const Node *query,
                                     const Node *length) {
    const Strip *strip = &restating->strip;
    int margins = strip->is_one_heap ? strip->margins[0][EDGE] + strip->margins[1][EDGE] : 0;
    const Node *heap = expression_untype(arena, length, NULL, NULL);
    heap = expression_with(arena, heap, OPERATION_ADD, -margins);
    heap = restating->shortest < larger(margins, 1) ? EXPRESSION(arena, "max(A, 0)", heap) : heap;
    const Node *edge = expression_integer(arena, EDGE);
    return expression_call(arena, query_name(query->query), (const Node *[]){heap, edge, edge},
                           strip->is_one_heap ? 1 : 3);
}

static const Node *write_query(void *data, Arena *arena, const Node *query, const Node *position) {
    Restating *restating = data;
    const Node *length = empty_strip_length(&restating->strip, query->children[0]);
    if (length && !find_query(length) && restating->shortest >= restating->strip.shortest) {
        restating->may_be_outside |= !domain_has_length(&restating->strip, length);
        return write_empty_query(restating, arena, query, length);
    }
    const Domain *domain = &restating->strip.game->state[0].domain;
    restating->may_be_outside |=
        !restating->has_letters || domain->depth > 1 || !is_any_length(domain->lengths);
    const Node *value =
        expression_call(arena, arena_format(arena, "%s", restating->value), &position, 1);
    return query->query == QUERY_GRUNDY
               ? value
               : EXPRESSION(arena, query->query == QUERY_WINS ? "A != 0" : "A == 0", value);
}

// With end conditions it tells only whether the position is lost.
static bool append_value_helper(Restating *restating, const RunNames *names, Text *text) {
    const Strip *strip = &restating->strip;
    const Game *game = strip->game;
    Arena *arena = &restating->arena;
    const Node *board = expression_name(arena, game->state[0].variable.name);
    const Node *heap[] = {expression_name(arena, names->length),
                          expression_name(arena, names->left),
                          expression_name(arena, names->right)};
    const Node *value =
        strip_sum(strip, arena, names, board,
                  expression_call(arena, "grundy", heap, strip->is_one_heap ? 1 : 3));
    if (strip->threats.count > 0) {
        value = EXPRESSION(arena, "1 if A else B", strip_threat(strip, arena, board), value);
    }
    for (int i = 0; value && i < game->ending_count; i++) {
        value = EXPRESSION(arena, "A if B else C",
                           expression_integer(arena, game->endings[i].outcome == OUTCOME_WIN),
                           expression_untype(arena, game->endings[i].condition, NULL, NULL), value);
    }
    if (restating->shortest < strip->shortest) {
        value = with_short_strips(strip, restating->machine, arena, board, value);
    }
    text_format(text, "def %s(%s) = (", restating->value, game->state[0].variable.name);
    expression_print(text, value);
    text_append(text, ")\n");
    return value != NULL;
}

static Game *restate(Restating *restating) {
    Arena *arena = &restating->arena;
    Text *text = &restating->statements;
    bool has_value = append_value_helper(restating, &restating->names, text);
    const char *statements = text_finish(text, arena);
    strip_explain(&restating->strip, &restating->names, text);
    return restate_problem(
        restating->strip.game,
        (Edit){has_value ? statements : NULL, text_finish(text, arena), write_query, restating});
}

Game *restate_strip(Machine *machine, bool keeps_errors) {
    const Game *game = machine_game(machine);
    if (!problem_may_be_restated(game) || !strip_may_apply(game)) {
        return NULL;
    }
    Restating restating = {
        .machine = machine, .arena = {.task = game->task}, .statements = {.task = game->task}};
    Arena *arena = &restating.arena;
    restating.names = (RunNames){unused_name(game, arena, "n"), unused_name(game, arena, "l"),
                                 unused_name(game, arena, "r"), unused_name(game, arena, "i")};
    restating.value = unused_name(game, arena, "strip_value");
    Game *restated = find_strip(machine, &restating) ? restate(&restating) : NULL;
    if (restated && keeps_errors && restating.may_be_outside) {
        game_destroy(restated);
        restated = NULL;
    }
    text_free(&restating.statements);
    strip_free(&restating.strip);
    arena_free(&restating.arena);
    return restated;
}
