// The graph of play grows in rounds. Each walks breadth first from the root, through positions that
// are not settled, and stops at a frontier. Then it works back from the ends twice:
//
// - With the frontier undecided, which finds the sure wins and losses, and upper bounds on lengths.
// - With the frontier both won and lost, which finds all that might be wins or losses, and lower
//   bounds on their lengths.
//
// A position is settled where the two agree. So it is a draw where even the second finds nothing.
#include "search/retrograde.h"

#include <stdlib.h>

#include "base/numbers.h"
#include "search/depth_first.h"
#include "search/native/native.h"
#include "search/play.h"

enum {
    FIRST_ROUND_MOVES = 16,
    GROWTH = 4, // of a round, over what the last one left unsettled
    MOVES_PER_STEP = 4,
    STEPS_PER_SPARE_MOVE = 64, // that an attempt must have left to afford a large round
    LARGE_GRAPH = 1 << 18,     // vertices, from which on it may be judged to grow without bound
    CAUGHT_UP_SHARE = 16,      // this part of a round is looked up again when the work goes on
    // Past this many moves from one position, each new option is tried for having no move. That is
    // cheap beside listing it, and finds a win in one without listing all the options before it.
    MANY_MOVES = 16,
    // A graph serves the next question too while this part of its moves is from unsettled vertices,
    // unless it has more vertices than the second number, which take about 100 MB.
    KEPT_SHARE = 4,
    LARGEST_KEPT_GRAPH = 1 << 20,
};

// The first vertex stands for every position past 64 bits or another limit of the rules, and is
// never listed.
enum { BEYOND };

// A move as one of its ends sees it.
typedef struct {
    uint32_t vertex : 31; // the other end
    uint32_t again : 1;
} Edge;

typedef struct {
    int64_t handle; // where it ends in Graph.handles
    int64_t value;  // a signed length, which is 0 for a draw and while it is undecided
    uint32_t first_move;
    uint32_t move_count;   // 0 until they are listed
    uint16_t analysed_for; // the last question whose rounds have included it
    bool is_settled;
    // The rest is for one round.
    bool is_reached;
    bool is_in_doubt;
    bool is_decided[2];  // by Outcome; the second pass may set both
    uint32_t open_moves; // those that are not known to lose
    uint32_t first_source;
    uint32_t source_count;
} Vertex;

typedef struct {
    int64_t value; // a signed length
    uint32_t vertex;
} Decision;

typedef VECTOR(Decision) Decisions;

struct Graph {
    Search *search;
    Table *table;
    Store numbers; // a position's cell is CELL_SOLVED plus the number of its vertex
    Integers handles;
    VECTOR(Vertex) vertices;
    VECTOR(Edge) moves; // those from one vertex are together
    int64_t unsettled_moves;
    Error overflow; // why a move leads to BEYOND

    // These are for one question.
    uint16_t question; // its number, which only steers the size of rounds and so may wrap
    int64_t root;
    int64_t old_vertices; // that earlier ones left
    int64_t round_moves;  // that its last round followed
    bool had_large_round;

    // The rest is for one round.
    VECTOR(uint32_t) reached; // in the order of the walk
    int64_t walked;           // the walk has followed the moves of so many of those
    VECTOR(Edge) sources;     // the moves that it followed; those to one vertex are together
    Decisions ends;           // what is given to a pass
    Decisions queue;          // what the pass derives, in the order of lengths
};

static bool settle_from_table(Graph *graph, Vertex *vertex, const Position *position) {
    Goal goal = graph->table->goal;
    Cell cell = CELL_UNKNOWN;
    if (!store_find(&graph->table->store, position, &cell)) {
        return false;
    }
    if (cell >= CELL_SOLVED) {
        int64_t value = cell_value(goal, cell);
        vertex->value = goal == GOAL_LENGTH ? value : signed_length((Outcome)value, 0);
        vertex->is_settled = true;
        return true;
    }
    // A length tells the outcome, and a draw has no length to find.
    Store *other = &graph->search->tables[goal == GOAL_LENGTH ? GOAL_OUTCOME : GOAL_LENGTH].store;
    cell = CELL_UNKNOWN;
    if (other->count > 0 && !store_find(other, position, &cell)) {
        return false;
    }
    if (goal == GOAL_LENGTH ? cell == CELL_DRAW : cell >= CELL_SOLVED) {
        Outcome outcome =
            goal == GOAL_LENGTH ? OUTCOME_DRAW : outcome_of_margin(cell_value(GOAL_LENGTH, cell));
        vertex->value = signed_length(outcome, 0);
        vertex->is_settled = true;
    }
    return true;
}

static void settle_as_ended(Vertex *vertex, const Ending *ending) {
    vertex->value = signed_length(ending->outcome, 0);
    vertex->is_settled = true;
}

// Finds a position's vertex, or adds one, which is settled if the table or an end condition can.
static bool find_vertex(Graph *graph, const Position *position, bool tries_moves, int64_t *number) {
    Search *search = graph->search;
    Cell cell = CELL_UNKNOWN;
    if (!store_find(&graph->numbers, position, &cell)) {
        return false;
    }
    *number = cell == CELL_UNKNOWN ? graph->vertices.count : (int64_t)(cell - CELL_SOLVED);
    if (cell != CELL_UNKNOWN) {
        return true;
    }
    Vertex vertex = {0};
    Ending ending = {0};
    bool can_move = true;
    if (!settle_from_table(graph, &vertex, position) ||
        (!vertex.is_settled && !play_ending(search, position, &ending))) {
        return false;
    }
    if (tries_moves && !vertex.is_settled && !ending.ended && position->count == 1 &&
        !play_can_move(search, position->parts, position->turn, &can_move)) {
        if (search->task->error.failure != FAILURE_OVERFLOW) {
            return false;
        }
        task_clear(search->task);
        can_move = true;
    }
    if (!can_move && !play_stuck(search, position, &ending)) {
        return false;
    }
    if (ending.ended) {
        settle_as_ended(&vertex, &ending);
    }
    if (!VECTOR_RESERVE(search->task, &graph->vertices, *number + 1) ||
        !store_put(&graph->numbers, position, CELL_SOLVED + *number, &graph->handles)) {
        return false;
    }
    vertex.handle = graph->handles.count;
    graph->vertices.items[graph->vertices.count++] = vertex;
    return true;
}

static bool vertex_position(Graph *graph, int64_t number, Position *position) {
    const int64_t *handle = graph->handles.items + graph->vertices.items[number].handle;
    return task_charge(graph->search->task, 2) &&
           store_position(&graph->numbers, handle, graph->search->scratch, position);
}

static bool add_edge(Graph *graph, int64_t target, bool again) {
    Task *task = graph->search->task;
    if (graph->moves.count >= INT32_MAX - LARGEST_KEPT_GRAPH) {
        return task_unable(task, "a game that repeats is limited to 2^31 moves in all");
    }
    return VECTOR_PUSH(task, &graph->moves, (Edge){(uint32_t)target & INT32_MAX, again});
}

typedef struct {
    Graph *graph;
    int64_t first_move;
} Listing;

// For an outcome, the moves after one that is known to win do not matter.
static Flow add_move(void *data, const Move *move, const Position *next) {
    const Listing *listing = data;
    Graph *graph = listing->graph;
    int64_t number = 0;
    if (!find_vertex(graph, next, graph->moves.count - listing->first_move >= MANY_MOVES,
                     &number) ||
        !add_edge(graph, number, move->again)) {
        return FLOW_FAILED;
    }
    const Vertex *target = &graph->vertices.items[number];
    bool wins = target->is_settled &&
                outcome_for_mover(outcome_of_margin(target->value), move->again) == OUTCOME_WIN;
    return wins && graph->table->goal == GOAL_OUTCOME ? FLOW_STOP : FLOW_CONTINUE;
}

// Lists the moves of a vertex, or settles it where it has none.
static bool list_moves(Graph *graph, int64_t number) {
    Search *search = graph->search;
    Task *task = search->task;
    Listing listing = {graph, graph->moves.count};
    ArenaMark mark = arena_mark(search->scratch);
    Position position;
    bool listed = native_review(search->native) && vertex_position(graph, number, &position) &&
                  play_successors(search, &position, add_move, &listing) != FLOW_FAILED;
    if (task->error.failure == FAILURE_OVERFLOW || task->error.failure == FAILURE_LIMIT) {
        graph->overflow = task->error;
        task_clear(task);
        listed = add_edge(graph, BEYOND, false);
    }
    Vertex *vertex = &graph->vertices.items[number];
    graph->moves.count = listed ? graph->moves.count : listing.first_move;
    vertex->first_move = (uint32_t)listing.first_move;
    vertex->move_count = (uint32_t)(graph->moves.count - listing.first_move);
    graph->unsettled_moves += vertex->move_count;
    Ending ending;
    if (listed && vertex->move_count == 0 && (listed = play_stuck(search, &position, &ending))) {
        settle_as_ended(vertex, &ending);
    }
    arena_release(search->scratch, mark);
    return listed;
}

static Vertex *reached_vertex(const Graph *graph, int64_t index) {
    return &graph->vertices.items[graph->reached.items[index]];
}

// How many moves the walk has followed from the vertex that it reached at that index.
static uint32_t followed_moves(const Graph *graph, int64_t index) {
    const Vertex *vertex = reached_vertex(graph, index);
    return index < graph->walked && !vertex->is_settled ? vertex->move_count : 0;
}

static bool reach(Graph *graph, uint32_t number) {
    Vertex *vertex = &graph->vertices.items[number];
    if (!vertex->is_reached) {
        vertex->source_count = 0;
        vertex->is_reached = VECTOR_PUSH(graph->search->task, &graph->reached, number);
    }
    return vertex->is_reached;
}

// It follows about `moves_left` new moves, and more for each that an earlier round has followed.
static bool walk(Graph *graph, int64_t moves_left) {
    Task *task = graph->search->task;
    while (graph->reached.count > 0) {
        reached_vertex(graph, --graph->reached.count)->is_reached = false;
    }
    bool going = reach(graph, (uint32_t)graph->root);
    graph->round_moves = 0;
    for (graph->walked = 0; going && graph->walked < graph->reached.count && moves_left > 0;) {
        task_report(task, "positions", graph->vertices.count, 0);
        int64_t index = graph->walked++;
        uint32_t number = graph->reached.items[index];
        const Vertex *vertex = reached_vertex(graph, index);
        if (number != BEYOND && !vertex->is_settled && vertex->move_count == 0) {
            going = list_moves(graph, number);
            vertex = reached_vertex(graph, index);
        }
        int64_t count = followed_moves(graph, index);
        for (int64_t i = 0; going && i < count; i++) {
            uint32_t target = graph->moves.items[vertex->first_move + i].vertex;
            going = reach(graph, target);
            graph->vertices.items[target].source_count++;
        }
        graph->round_moves += count;
        moves_left += vertex->analysed_for == graph->question ? (GROWTH - 1) * count : -count;
        going = going && task_charge(task, count / MOVES_PER_STEP + index % 2);
    }
    return going;
}

// A move from a position to itself is left out: it can never be the reason for a win or a loss.
static bool index_sources(Graph *graph) {
    int64_t total = 0;
    for (int64_t i = 0; i < graph->reached.count; i++) {
        Vertex *vertex = reached_vertex(graph, i);
        vertex->first_source = (uint32_t)total;
        total += vertex->source_count;
        vertex->source_count = 0;
    }
    bool going = VECTOR_RESERVE(graph->search->task, &graph->sources, total);
    for (int64_t i = 0; going && i < graph->walked; i++) {
        uint32_t source = graph->reached.items[i];
        uint32_t count = followed_moves(graph, i);
        for (uint32_t j = 0; j < count; j++) {
            Edge move = graph->moves.items[graph->vertices.items[source].first_move + j];
            Vertex *target = &graph->vertices.items[move.vertex];
            if (move.vertex != source) {
                graph->sources.items[target->first_source + target->source_count++] =
                    (Edge){source & INT32_MAX, move.again};
            }
        }
        going = task_charge(graph->search->task, count / MOVES_PER_STEP + i % 2);
    }
    return going;
}

// Tells the sources of the moves to a decided vertex.
static bool pass_back(Graph *graph, Decision decision, bool is_sure) {
    Task *task = graph->search->task;
    const Vertex *vertex = &graph->vertices.items[decision.vertex];
    for (uint32_t i = 0; i < vertex->source_count; i++) {
        Edge edge = graph->sources.items[vertex->first_source + i];
        Vertex *source = &graph->vertices.items[edge.vertex];
        Outcome outcome = outcome_for_mover(outcome_of_margin(decision.value), edge.again);
        if (source->is_decided[outcome] || (outcome == OUTCOME_LOSS && --source->open_moves > 0)) {
            continue;
        }
        int64_t value = signed_length(outcome, (int64_t)magnitude(decision.value));
        source->is_decided[outcome] = true;
        source->value = is_sure ? value : source->value;
        source->is_in_doubt |=
            graph->table->goal == GOAL_LENGTH ? source->value != value : source->value == 0;
        if (!VECTOR_PUSH(task, &graph->queue, (Decision){value, edge.vertex})) {
            return false;
        }
    }
    return task_charge(task, 1 + vertex->source_count / MOVES_PER_STEP);
}

static int compare_lengths(const void *first, const void *second) {
    uint64_t left = magnitude(((const Decision *)first)->value);
    uint64_t right = magnitude(((const Decision *)second)->value);
    return (left > right) - (left < right);
}

// One of the two passes, which takes the shortest lengths first. Tells whether there is a frontier.
static bool work_back(Graph *graph, bool is_sure, bool *has_frontier) {
    Task *task = graph->search->task;
    Decisions *ends = &graph->ends;
    const Decisions *queue = &graph->queue;
    bool going = true;
    ends->count = graph->queue.count = 0;
    for (int64_t i = 0; going && i < graph->reached.count; i++) {
        Vertex *vertex = reached_vertex(graph, i);
        uint32_t number = graph->reached.items[i];
        vertex->open_moves = followed_moves(graph, i);
        vertex->is_decided[OUTCOME_LOSS] = vertex->is_decided[OUTCOME_WIN] = false;
        vertex->is_in_doubt = !vertex->is_settled && vertex->open_moves == 0;
        *has_frontier |= vertex->is_in_doubt;
        if (vertex->is_settled) {
            going =
                vertex->value == 0 || VECTOR_PUSH(task, ends, (Decision){vertex->value, number});
        } else if (is_sure) {
            vertex->value = 0;
        } else if (vertex->is_in_doubt) {
            going = VECTOR_PUSH(task, ends, (Decision){signed_length(OUTCOME_WIN, 0), number}) &&
                    VECTOR_PUSH(task, ends, (Decision){signed_length(OUTCOME_LOSS, 0), number});
        }
    }
    if (graph->table->goal == GOAL_LENGTH && ends->count > 0) {
        qsort(ends->items, ends->count, sizeof *ends->items, compare_lengths);
    }
    for (int64_t end = 0, queued = 0; going && (end < ends->count || queued < queue->count);) {
        bool takes_end =
            end < ends->count && (queued == queue->count ||
                                  compare_lengths(&ends->items[end], &queue->items[queued]) <= 0);
        going = pass_back(graph, takes_end ? ends->items[end++] : queue->items[queued++], is_sure);
    }
    return going;
}

// Puts a vertex's value into the table.
static bool record(Graph *graph, int64_t number) {
    Goal goal = graph->table->goal;
    int64_t value = graph->vertices.items[number].value;
    Cell cell = cell_of(goal, goal == GOAL_LENGTH ? value : outcome_of_margin(value));
    ArenaMark mark = arena_mark(graph->search->scratch);
    Position position;
    bool recorded = vertex_position(graph, number, &position) &&
                    depth_first_overrule(graph->table, &position, cell);
    arena_release(graph->search->scratch, mark);
    return recorded;
}

// Many questions about one game may each list the same moves and settle little. So whenever their
// moves add up to twice as many as last time, one round is as large as all of them together.
static int64_t least_round_moves(Graph *graph) {
    Table *table = graph->table;
    const Task *task = graph->search->task;
    if (table->listed_moves <= table->next_large_round ||
        table->listed_moves >
            (task->allowance.last_step - task_steps(task)) / STEPS_PER_SPARE_MOVE) {
        return FIRST_ROUND_MOVES;
    }
    table->next_large_round = 2 * table->listed_moves;
    graph->had_large_round = true;
    return FIRST_ROUND_MOVES + table->listed_moves;
}

static bool run_round(Graph *graph) {
    bool has_frontier = false;
    bool going = walk(graph, least_round_moves(graph)) && index_sources(graph) &&
                 work_back(graph, true, &has_frontier) &&
                 (!has_frontier || work_back(graph, false, &has_frontier));
    for (int64_t i = graph->walked - 1; going && i >= 0; i--) {
        Vertex *vertex = reached_vertex(graph, i);
        vertex->analysed_for = graph->question;
        if (!vertex->is_settled && !vertex->is_in_doubt) {
            going = vertex->is_settled = record(graph, graph->reached.items[i]);
            graph->unsettled_moves -= vertex->move_count;
        }
    }
    if (going && graph->walked == graph->reached.count &&
        !graph->vertices.items[graph->root].is_settled) {
        graph->search->task->error = graph->overflow;
        return false;
    }
    return going;
}

static void end_question(Graph *graph) {
    graph->table->listed_moves += graph->had_large_round ? 0 : graph->round_moves;
    graph->had_large_round = false;
    graph->round_moves = 0;
}

static bool is_worth_keeping(const Graph *graph) {
    return graph->vertices.count <= LARGEST_KEPT_GRAPH &&
           KEPT_SHARE * graph->unsettled_moves > graph->moves.count;
}

void retrograde_free(Table *table) {
    Graph *graph = table->graph;
    if (graph) {
        end_question(graph);
        store_free(&graph->numbers);
        VECTOR_FREE(&graph->handles);
        VECTOR_FREE(&graph->vertices);
        VECTOR_FREE(&graph->moves);
        VECTOR_FREE(&graph->reached);
        VECTOR_FREE(&graph->sources);
        VECTOR_FREE(&graph->ends);
        VECTOR_FREE(&graph->queue);
        memory_free(graph);
        table->graph = NULL;
    }
}

// Takes over what depth-first search has solved near the root since the last round.
static bool catch_up(Graph *graph) {
    bool going = true;
    for (int64_t i = 0; going && i < graph->reached.count / CAUGHT_UP_SHARE + FIRST_ROUND_MOVES &&
                        i < graph->reached.count;
         i++) {
        ArenaMark mark = arena_mark(graph->search->scratch);
        Position position;
        going = graph->reached.items[i] == BEYOND ||
                (vertex_position(graph, graph->reached.items[i], &position) &&
                 settle_from_table(graph, reached_vertex(graph, i), &position));
        arena_release(graph->search->scratch, mark);
    }
    return going;
}

static bool create_graph(Search *search, Table *table) {
    Graph *graph = table->graph = memory_allocate(search->task, 1, sizeof *graph);
    if (!graph) {
        return false;
    }
    graph->search = search;
    graph->table = table;
    store_init(&graph->numbers, search->game, !search->options.plain);
    return VECTOR_PUSH(search->task, &graph->vertices, (Vertex){0});
}

// Gives the table a graph whose root is that position.
static bool open_graph(Search *search, Table *table, const Position *position) {
    Cell cell = CELL_UNKNOWN;
    if (table->graph && !store_find(&table->graph->numbers, position, &cell)) {
        return false;
    }
    if (table->graph && cell == CELL_SOLVED + (Cell)table->graph->root) {
        return catch_up(table->graph);
    }
    if (table->graph && !is_worth_keeping(table->graph)) {
        retrograde_free(table);
    }
    if (!table->graph && !create_graph(search, table)) {
        return false;
    }
    Graph *graph = table->graph;
    end_question(graph);
    graph->question = graph->question % UINT16_MAX + 1;
    graph->old_vertices = graph->vertices.count;
    int64_t root = BEYOND;
    bool found = find_vertex(graph, position, false, &root);
    graph->root = found ? root : BEYOND;
    return found;
}

static bool check_growth(Graph *graph, const Position *root) {
    Position last;
    return graph->vertices.count - graph->old_vertices < LARGE_GRAPH ||
           (vertex_position(graph, graph->vertices.count - 1, &last) &&
            play_check_growth(graph->search, root, &last));
}

bool retrograde_solve(Search *search, Table *table, const Position *position, Cell *cell) {
    bool solved = open_graph(search, table, position);
    while (solved && !table->graph->vertices.items[table->graph->root].is_settled) {
        solved = check_growth(table->graph, position) && run_round(table->graph);
    }
    solved = solved && record(table->graph, table->graph->root) &&
             store_find(&table->store, position, cell);
    if (solved ? !is_worth_keeping(table->graph)
               : search->task->error.failure != FAILURE_ALLOWANCE) {
        retrograde_free(table);
    }
    return solved;
}
