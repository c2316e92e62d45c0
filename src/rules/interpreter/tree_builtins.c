// `distances` and `rooted`, which both read their result off one breadth-first search.
#include "rules/interpreter/interpreter.h"

// An edge has two ends, numbered 2i and 2i + 1. The ends at one vertex form a chain, in the order
// of the edges. A link of a chain is an end plus one, so that 0 closes it.
typedef struct {
    const List *edges;
    int64_t vertex_count;
    int *vertex_at;  // by end
    int *first_link; // by vertex
    int *next_link;  // by end
} Graph;

static bool build_graph(Machine *machine, const Node *node, Value start, Graph *graph) {
    const List *edges = graph->edges;
    int64_t ends = 2 * edges->length;
    graph->vertex_at = arena_take(&machine->scratch, (ends + 1) * sizeof(int));
    for (int64_t end = 0; graph->vertex_at && end <= ends; end++) {
        int64_t vertex = (end < ends ? edges->items[end / 2].list->items[end % 2] : start).integer;
        if (vertex < 0) {
            return fault(machine, node, "%s needs vertices of 0 or more, not %s",
                         builtin_name(node->builtin),
                         show_value(machine, &type_integer, integer_value(vertex)));
        }
        graph->vertex_at[end] = (int)smaller(vertex, LONGEST_LIST);
        graph->vertex_count = larger(graph->vertex_count, graph->vertex_at[end] + 1);
    }
    if (!graph->vertex_at || !allow_length(machine, node, (double)graph->vertex_count) ||
        !task_charge(machine->task, ends + graph->vertex_count / 4)) {
        return false;
    }
    graph->first_link = arena_allocate(&machine->scratch, graph->vertex_count, sizeof(int));
    graph->next_link = arena_allocate(&machine->scratch, ends, sizeof(int));
    if (!graph->first_link || !graph->next_link) {
        return false;
    }
    for (int64_t end = ends - 1; end >= 0; end--) {
        graph->next_link[end] = graph->first_link[graph->vertex_at[end]];
        graph->first_link[graph->vertex_at[end]] = (int)end + 1;
    }
    return true;
}

// The children of a vertex stand together in the queue, so each list of them is a view of it.
static bool push_family(Machine *machine, const List *queue, int64_t parent, int64_t first_child) {
    Value family;
    Value *parts = list_create(&machine->scratch, 2, &family);
    if (!parts) {
        return false;
    }
    parts[0] = queue->items[parent];
    return make_view(machine, queue, first_child, queue->length - first_child, &parts[1]) &&
           VECTOR_PUSH(machine->task, &machine->collected, family);
}

bool apply_search_tree(Machine *machine, const Node *node, const Value *arguments, Value *result) {
    Graph graph = {.edges = arguments[0].list};
    if (!require_pairs(machine, node, graph.edges) ||
        !build_graph(machine, node, arguments[1], &graph)) {
        return false;
    }
    Value *distances = list_create(&machine->scratch, graph.vertex_count, result);
    Value *found = arena_take(&machine->scratch, (graph.edges->length + 1) * sizeof *found);
    if (!distances || !found) {
        return false;
    }
    for (int64_t vertex = 0; vertex < graph.vertex_count; vertex++) {
        distances[vertex].integer = vertex == arguments[1].integer ? 0 : -1;
    }
    found[0] = arguments[1];
    List queue = {1, found};
    int64_t base = machine->collected.count;
    bool done = true;
    for (int64_t i = 0; done && i < queue.length; i++) {
        int64_t vertex = found[i].integer;
        int64_t first_child = queue.length;
        for (int64_t link = graph.first_link[vertex]; link > 0; link = graph.next_link[link - 1]) {
            int64_t other = graph.vertex_at[(link - 1) ^ 1];
            if (distances[other].integer < 0) {
                distances[other].integer = distances[vertex].integer + 1;
                found[queue.length++].integer = other;
            }
        }
        done = node->builtin == BUILTIN_DISTANCES || push_family(machine, &queue, i, first_child);
    }
    return node->builtin == BUILTIN_DISTANCES || finish_reversed(machine, base, done, result);
}
