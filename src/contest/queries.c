#include "contest/queries.h"

typedef struct {
    Problem *problem;
    Arena *arena;
    Asked *items;
    int64_t count;
    int64_t most;
} Recorder;

// Past the last query that is wanted it fails with no error, which ends the printing early.
static bool record(void *data, Query query, const Value *arguments, int turn, Value *result) {
    Recorder *recorder = data;
    const Game *game = recorder->problem->game;
    if (recorder->count == recorder->most ||
        !solver_query(recorder->problem->solver, query, arguments, turn, result)) {
        return false;
    }
    int count = query == QUERY_COUNT_LOSING ? 2 : game->state_count;
    Value *copies = arena_allocate(recorder->arena, (size_t)count, sizeof *copies);
    for (int i = 0; copies && i < count; i++) {
        const Type *type =
            query == QUERY_COUNT_LOSING ? &type_integer : game->state[i].variable.type;
        if (!value_copy(recorder->arena, WIDTH_64, type, arguments[i], &copies[i])) {
            return false;
        }
    }
    recorder->items[recorder->count++] = (Asked){query, copies, turn, *result};
    return copies != NULL;
}

bool queries_record(Problem *problem, int64_t most, Arena *arena, AskedList *list) {
    Recorder recorder = {problem, arena, arena_allocate(arena, (size_t)most, sizeof(Asked)), 0,
                         most};
    // A copy has no memory of helpers' results, which would hide the queries inside them.
    Machine *machine = recorder.items ? machine_copy(problem->narrow, WIDTH_64) : NULL;
    if (!machine) {
        return false;
    }
    machine_set_query_handler(machine, record, &recorder);
    Text output = {.task = problem->task};
    bool complete = true;
    for (int i = 0; complete && i < problem->game->print_count; i++) {
        complete = machine_print(machine, &problem->game->prints[i], &output);
    }
    text_free(&output);
    machine_destroy(machine);
    *list = (AskedList){recorder.items, recorder.count, complete};
    return !task_failed(problem->task);
}

bool queries_solve(Problem *problem, const Asked *asked, int64_t count, Arena *arena,
                   Position *position, Answer *answer) {
    const Game *game = problem->game;
    Value *parts = arena_allocate(arena, (size_t)(count * game->state_count), sizeof *parts);
    if (!parts) {
        return false;
    }
    for (int64_t i = 0; i < count * game->state_count; i++) {
        parts[i] = asked[i / game->state_count].arguments[i % game->state_count];
    }
    Position narrow = {parts, count, asked->turn};
    if (!position_convert(arena, game, WIDTH_64, WIDTH_EXACT, &narrow, position)) {
        return false;
    }
    Machine *exact = machine_copy(problem->machine, WIDTH_EXACT);
    if (!exact) {
        return false;
    }
    bool solved = solver_solve(problem->solver, exact, position, 1, arena, answer);
    machine_destroy(exact);
    return solved;
}

static bool is_xor_of_grundy(const Node *node) {
    if (node->kind != NODE_BUILTIN || node->builtin != BUILTIN_XOR ||
        node->children[0]->kind != NODE_COMPREHENSION) {
        return false;
    }
    const Node *item = node->children[0]->children[0];
    return item->kind == NODE_QUERY && item->query == QUERY_GRUNDY;
}

// Counts the sums and the queries, a helper that asks the solver as one of the latter.
static void count_queries(const Node *node, int *sums, int *queries) {
    *sums += is_xor_of_grundy(node);
    *queries +=
        node->kind == NODE_QUERY || (node->kind == NODE_HELPER && node->helper->asks_solver);
    for (int i = 0; i < node->count && *queries <= 1; i++) {
        count_queries(node->children[i], sums, queries);
    }
}

bool queries_form_a_sum(const Game *game) {
    if (game->print_count != 1 || game->prints[0].clauses.count > 0) {
        return false;
    }
    int sums = 0;
    int queries = 0;
    count_queries(game->prints[0].items, &sums, &queries);
    return sums == 1 && queries == 1;
}
