// The clauses `for`, `let` and `if` under partial evaluation.
#include "boards/ground/partial.h"

enum { MOST_CLAUSES = 32 };

// One item of a `for` clause.
typedef struct {
    Passes rest;
    const Node *clause;
    Value sequence;
    int64_t index;
    bool is_of_set; // the item counts only where its cell is present
} Item;

bool partial_bind(Partial *partial, const Node *target, const Type *type, Value value) {
    if (target->kind == NODE_VARIABLE) {
        partial->frame[target->variable->slot] = value;
        return true;
    }
    bool going = (type->kind >= TYPE_LIST && value.list->length == target->count) ||
                 decline_board(partial->cases.task);
    for (int i = 0; going && i < target->count; i++) {
        going = partial_bind(partial, target->children[i], type_stored_at(type, i),
                             value.list->items[i]);
    }
    return going;
}

static Flow run_as(const Passes *passes, Flow (*run)(void *data), void *data) {
    return passes->is_separate ? for_each_case(&passes->partial->cases, run, data) : run(data);
}

static Flow pass_item(void *data) {
    const Item *item = data;
    Partial *partial = item->rest.partial;
    if (item->is_of_set && !cell_holds(&partial->cases, (int)item->index, 1U << PRESENT)) {
        return flow_if(task_charge(partial->cases.task, 1));
    }
    const Type *type = item->clause->children[1]->type;
    Value value = item->sequence.list->items[item->index];
    if (type->kind == TYPE_STRING) {
        Value *character = list_create(partial->cases.scratch, 1, &value);
        if (!character) {
            return FLOW_FAILED;
        }
        *character = item->sequence.list->items[item->index];
    } else {
        type = type_stored_at(type, item->index);
    }
    return partial_bind(partial, item->clause->children[0], type, value)
               ? partial_passes(item->rest)
               : FLOW_FAILED;
}

// A stretch of a string, which counts where it is one of its `pieces`.
typedef struct {
    Passes rest;
    const Node *target;
    const List *string;
    Value separator;
    int64_t start;
    int64_t end;
} Piece;

static bool separates_at(const Piece *piece, int64_t place) {
    return place < 0 || place == piece->string->length ||
           partial_equal(piece->rest.partial, &type_integer, piece->string->items[place],
                         piece->separator);
}

static Flow pass_piece(void *data) {
    const Piece *piece = data;
    Partial *partial = piece->rest.partial;
    bool is_piece = separates_at(piece, piece->start - 1) && separates_at(piece, piece->end);
    for (int64_t i = piece->start; is_piece && i < piece->end; i++) {
        is_piece = !separates_at(piece, i);
    }
    if (!is_piece) {
        return flow_if(task_charge(partial->cases.task, 1));
    }
    List run = {piece->end - piece->start, piece->string->items + piece->start};
    return partial_bind(partial, piece->target, &type_string, (Value){.list = &run})
               ? partial_passes(piece->rest)
               : FLOW_FAILED;
}

// The list of all pieces depends on every cell, but each piece only on its own and two more.
static Flow pass_pieces(Passes rest, const Node *clause) {
    const Node *const *arguments = clause->children[1]->children;
    Value string;
    Value separator;
    if (!partial_evaluate(rest.partial, arguments[0], &string) ||
        !partial_evaluate(rest.partial, arguments[1], &separator) ||
        (separator.list->length != 1 && !decline_board(rest.partial->cases.task))) {
        return FLOW_FAILED;
    }
    Piece piece = {rest, clause->children[0], string.list, .separator = separator.list->items[0]};
    Flow flow = FLOW_CONTINUE;
    for (; flow == FLOW_CONTINUE && piece.start <= string.list->length; piece.start++) {
        for (piece.end = piece.start; flow == FLOW_CONTINUE && piece.end <= string.list->length;
             piece.end++) {
            flow = for_each_case(&rest.partial->cases, pass_piece, &piece);
        }
    }
    return flow;
}

// A loop over a comprehension, which may be the body of a helper and so have a frame of its own.
typedef struct {
    Passes rest;
    const Node *target;
    const Node *item;
    Value *frame; // of the loop
} Generator;

static Flow pass_generated(void *data) {
    const Generator *generator = data;
    Partial *partial = generator->rest.partial;
    Value *inner = partial->frame;
    Value value;
    bool going = partial_evaluate(partial, generator->item, &value);
    partial->frame = generator->frame;
    Flow flow = going && partial_bind(partial, generator->target, generator->item->type, value)
                    ? partial_passes(generator->rest)
                    : FLOW_FAILED;
    partial->frame = inner;
    return flow;
}

// The list of all empty cells depends on every cell, but each of its items only on one.
static Flow pass_generator(Passes rest, const Node *target, const Node *items, Value *frame) {
    Partial *partial = rest.partial;
    Generator generator = {rest, target, items->children[0], partial->frame};
    partial->frame = frame;
    Flow flow =
        partial_passes((Passes){partial, clauses_of(items), true, pass_generated, &generator});
    partial->frame = generator.frame;
    return flow;
}

// The frame for a call of a helper that is a comprehension over cells. Otherwise it is NULL.
static Value *generator_frame(Partial *partial, const Node *call) {
    bool is_generator = call->kind == NODE_HELPER && !call->helper->recursive &&
                        call->helper->body->kind == NODE_COMPREHENSION;
    Value *frame = is_generator ? partial_call_frame(partial, call) : NULL;
    return frame && call_sees_cells(partial, call, frame) ? frame : NULL;
}

static Flow pass_loop(Passes rest, const Node *clause) {
    const Cells *cells = rest.partial->cases.cells;
    const Node *walked = clause->children[1];
    if (rest.is_separate && node_calls(walked, BUILTIN_PIECES) && !cells->is_set) {
        return pass_pieces(rest, clause);
    }
    const Node *unordered = node_calls(walked, BUILTIN_REVERSED) ? walked->children[0] : walked;
    bool is_call = unordered->kind != NODE_COMPREHENSION;
    Value *frame = !rest.is_separate ? NULL
                   : is_call         ? generator_frame(rest.partial, unordered)
                                     : rest.partial->frame;
    if (frame) {
        return pass_generator(rest, clause->children[0],
                              is_call ? unordered->helper->body : unordered, frame);
    }
    Item item = {.rest = rest, .clause = clause, .sequence = cells->shape};
    item.is_of_set = cells->is_set && node_is_state(walked);
    Flow flow = flow_if(item.is_of_set || partial_evaluate(rest.partial, walked, &item.sequence));
    for (; flow == FLOW_CONTINUE && item.index < item.sequence.list->length; item.index++) {
        flow = run_as(&rest, pass_item, &item);
    }
    return flow;
}

static Flow pass_first_clause(void *data) {
    Passes rest = *(const Passes *)data;
    Partial *partial = rest.partial;
    const Node *clause = *rest.clauses.items++;
    rest.clauses.count--;
    if (clause->kind == NODE_FOR) {
        return pass_loop(rest, clause);
    }
    if (clause->kind == NODE_IF) {
        return partial_is_true(partial, clause->children[0])
                   ? partial_passes(rest)
                   : flow_if(!task_failed(partial->cases.task));
    }
    Value value;
    return partial_evaluate(partial, clause->children[1], &value) &&
                   partial_bind(partial, clause->children[0], clause->children[1]->type, value)
               ? partial_passes(rest)
               : FLOW_FAILED;
}

Flow partial_passes(Passes passes) {
    Task *task = passes.partial->cases.task;
    if (passes.clauses.count > MOST_CLAUSES) {
        decline_board(task);
    }
    if (task_failed(task) || !task_charge(task, 1)) {
        return FLOW_FAILED;
    }
    passes.partial->nesting++;
    Flow flow = passes.clauses.count == 0 ? run_as(&passes, passes.visit, passes.data)
                                          : run_as(&passes, pass_first_clause, &passes);
    passes.partial->nesting--;
    return flow;
}
