#include "search/retrograde.h"

#include <stdlib.h>

#include "base/numbers.h"
#include "search/native/native.h"
#include "search/play.h"

enum {
    // With this many positions listed, and at each fourfold, see if they already decide the
    // outcome. The rest may be endless.
    FIRST_TRIAL = 1 << 18,
    EDGES_PER_STEP = 4,
};

#define NO_EDGE UINT32_MAX

// A move, in the list of those that lead to one vertex.
typedef struct {
    uint32_t source : 31;
    uint32_t again : 1;
    uint32_t next;
} Edge;

typedef struct {
    int64_t handle;      // where it ends in Graph.handles
    int64_t value;       // a signed length, or 0 while undecided and for a draw
    uint32_t first_edge; // of the moves that lead here
    uint32_t open_moves; // those from here that are not known to lose
} Vertex;

typedef struct {
    int64_t length;
    int64_t vertex;
} Decision;

typedef VECTOR(Decision) Decisions;

typedef struct {
    Search *search;
    Table *table;
    Store numbers; // a position's cell is CELL_SOLVED plus the number of its vertex
    Integers handles;
    VECTOR(Vertex) vertices;
    VECTOR(Edge) edges;
    int64_t expanded; // the vertices before this one have their moves listed
    Decisions ends;   // vertices that needed no analysis
    Decisions queue;  // vertices decided by it, in the order of their lengths
} Graph;

static bool add_vertex(Graph *graph, const Position *position, int64_t *number) {
    Task *task = graph->search->task;
    Cell cell = CELL_UNKNOWN;
    if (!store_find(&graph->numbers, position, &cell)) {
        return false;
    }
    if (cell != CELL_UNKNOWN) {
        *number = (int64_t)(cell - CELL_SOLVED);
        return true;
    }
    *number = graph->vertices.count;
    return store_put(&graph->numbers, position, CELL_SOLVED + *number, &graph->handles) &&
           VECTOR_PUSH(task, &graph->vertices,
                       (Vertex){.handle = graph->handles.count, .first_edge = NO_EDGE});
}

static Flow add_edge(void *data, const Move *move, const Position *next) {
    Graph *graph = data;
    Task *task = graph->search->task;
    int64_t number = 0;
    if (graph->edges.count >= INT32_MAX) {
        return flow_if(task_unable(task, "a game that repeats is limited to 2^31 moves in all"));
    }
    if (!add_vertex(graph, next, &number)) {
        return FLOW_FAILED;
    }
    Vertex *target = &graph->vertices.items[number];
    Edge edge = {(uint32_t)graph->expanded & INT32_MAX, move->again, target->first_edge};
    target->first_edge = (uint32_t)graph->edges.count;
    graph->vertices.items[graph->expanded].open_moves++;
    return flow_if(VECTOR_PUSH(task, &graph->edges, edge));
}

static bool decide(Graph *graph, Decisions *decisions, int64_t vertex, int64_t value) {
    graph->vertices.items[vertex].value = value;
    return value == 0 || VECTOR_PUSH(graph->search->task, decisions,
                                     (Decision){(int64_t)magnitude(value) - 1, vertex});
}

// Lists the moves of the next vertex, unless the table or the rules give its result.
static bool expand(Graph *graph, const Position *position) {
    Search *search = graph->search;
    Goal goal = graph->table->goal;
    int64_t vertex = graph->expanded;
    Cell cell = CELL_UNKNOWN;
    if (!store_find(&graph->table->store, position, &cell)) {
        return false;
    }
    if (cell >= CELL_SOLVED) {
        int64_t value = cell_value(goal, cell);
        return decide(graph, &graph->ends, vertex,
                      goal == GOAL_LENGTH ? value : signed_length((Outcome)value, 0));
    }
    Ending ending;
    if (!play_ending(search, position, &ending)) {
        return false;
    }
    if (!ending.ended) {
        if (play_successors(search, position, add_edge, graph) == FLOW_FAILED) {
            return false;
        }
        if (graph->vertices.items[vertex].open_moves > 0) {
            return true;
        }
        if (!play_stuck(search, position, &ending)) {
            return false;
        }
    }
    return decide(graph, &graph->ends, vertex, signed_length(ending.outcome, 0));
}

static bool vertex_position(Graph *graph, int64_t vertex, Position *position) {
    const int64_t *handle = graph->handles.items + graph->vertices.items[vertex].handle;
    return task_charge(graph->search->task, 2) &&
           store_position(&graph->numbers, handle, graph->search->scratch, position);
}

static bool expand_up_to(Graph *graph, int64_t limit) {
    Search *search = graph->search;
    bool succeeded = true;
    for (; graph->expanded < smaller(graph->vertices.count, limit) && succeeded;
         graph->expanded++) {
        task_report(search->task, "positions", graph->expanded, 0);
        ArenaMark mark = arena_mark(search->scratch);
        Position position;
        succeeded = native_review(search->native, NULL, 0) &&
                    vertex_position(graph, graph->expanded, &position) && expand(graph, &position);
        arena_release(search->scratch, mark);
    }
    return succeeded;
}

// Tells the sources of the moves to a decided vertex.
static bool pass_back(Graph *graph, Decision decision) {
    const Vertex *vertex = &graph->vertices.items[decision.vertex];
    int64_t count = 0;
    for (uint32_t i = vertex->first_edge; i != NO_EDGE; i = graph->edges.items[i].next, count++) {
        Edge edge = graph->edges.items[i];
        Vertex *source = &graph->vertices.items[edge.source];
        Outcome outcome = outcome_for_mover(outcome_of_margin(vertex->value), edge.again);
        if (source->value == 0 && (outcome == OUTCOME_WIN || --source->open_moves == 0) &&
            !decide(graph, &graph->queue, edge.source,
                    signed_length(outcome, decision.length + 1))) {
            return false;
        }
    }
    graph->vertices.items[decision.vertex].first_edge = NO_EDGE;
    return task_charge(graph->search->task, 1 + count / EDGES_PER_STEP);
}

static int compare_decisions(const void *first, const void *second) {
    int64_t left = ((const Decision *)first)->length;
    int64_t right = ((const Decision *)second)->length;
    return (left > right) - (left < right);
}

// Passes on all decisions, the shortest first. A repeated call passes them along the new edges.
static bool propagate(Graph *graph) {
    const Decisions *ends = &graph->ends;
    const Decisions *queue = &graph->queue;
    if (graph->table->goal == GOAL_LENGTH && ends->count > 0) {
        qsort(ends->items, ends->count, sizeof *ends->items, compare_decisions);
    }
    for (int64_t end = 0, queued = 0; end < ends->count || queued < queue->count;) {
        bool takes_end =
            end < ends->count &&
            (queued == queue->count || ends->items[end].length <= queue->items[queued].length);
        if (!pass_back(graph, takes_end ? ends->items[end++] : queue->items[queued++])) {
            return false;
        }
    }
    return true;
}

static bool record_results(Graph *graph) {
    Goal goal = graph->table->goal;
    bool is_complete = graph->expanded == graph->vertices.count;
    bool succeeded = true;
    for (int64_t vertex = graph->expanded - 1; vertex >= 0 && succeeded; vertex--) {
        int64_t value = graph->vertices.items[vertex].value;
        if (value != 0 || is_complete) {
            ArenaMark mark = arena_mark(graph->search->scratch);
            Position position;
            Cell cell = cell_of(goal, goal == GOAL_LENGTH ? value : outcome_of_margin(value));
            succeeded = vertex_position(graph, vertex, &position) &&
                        store_put(&graph->table->store, &position, cell, NULL);
            arena_release(graph->search->scratch, mark);
        }
    }
    return succeeded;
}

static bool analyse(Graph *graph) {
    int64_t limit = graph->table->goal == GOAL_OUTCOME ? FIRST_TRIAL : INT32_MAX;
    for (; graph->expanded < graph->vertices.count && graph->vertices.items[0].value == 0;
         limit *= 4) {
        if (!expand_up_to(graph, limit) || !propagate(graph)) {
            return false;
        }
    }
    return record_results(graph);
}

bool retrograde_solve(Search *search, Table *table, const Position *position, Cell *cell) {
    Graph graph = {.search = search, .table = table};
    store_init(&graph.numbers, search->game, !search->options.plain);
    int64_t root = 0;
    bool succeeded = add_vertex(&graph, position, &root) && analyse(&graph) &&
                     store_find(&table->store, position, cell);
    store_free(&graph.numbers);
    VECTOR_FREE(&graph.handles);
    VECTOR_FREE(&graph.vertices);
    VECTOR_FREE(&graph.edges);
    VECTOR_FREE(&graph.ends);
    VECTOR_FREE(&graph.queue);
    return succeeded;
}
