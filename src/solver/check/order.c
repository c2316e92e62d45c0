// A position is made by a run of decisions. The next one replays them with the last that has an
// alternative moved on, as an odometer turns.
#include "solver/check/order.h"

#include "base/numbers.h"
#include "pattern/table.h"
#include "solver/parameters.h"

// Columns are the parameters and then the state.
static const Declaration *column_declaration(const PositionOrder *order, int column) {
    const Game *game = machine_game(order->machine);
    if (column >= game->parameter_count) {
        return &game->state[column - game->parameter_count];
    }
    return order->variables[column] ? &game->parameters[column] : NULL;
}

// A bound that is the same everywhere, or else `open`.
static bool fixed_bound(PositionOrder *order, const Node *node, int64_t open, int64_t *bound) {
    const Game *game = machine_game(order->machine);
    Value value = integer_value(open);
    bool fixed = node != NULL;
    for (int column = 0; fixed && column < game->parameter_count + game->state_count; column++) {
        const Declaration *declaration = column_declaration(order, column);
        fixed = !declaration || !node_uses(node, &declaration->variable);
    }
    if (fixed && !machine_evaluate(order->machine, node, NULL, 0, &value)) {
        value.integer = open;
        if (task_is_invalid(order->arena.task)) {
            task_clear(order->arena.task);
        }
    }
    *bound = larger(value.integer, -INT64_MAX);
    return !task_failed(order->arena.task);
}

bool order_open(PositionOrder *order, Machine *machine, const bool *variables, bool turns) {
    const Game *game = machine_game(machine);
    Task *task = machine_task(machine);
    int count = game->parameter_count + game->state_count;
    *order = (PositionOrder){
        .machine = machine, .variables = variables, .turns = turns, .arena = {.task = task}};
    order->parameters = memory_allocate(task, count, sizeof(Value));
    order->ceilings = memory_allocate(task, count, sizeof(int64_t));
    if (!order->parameters || !order->ceilings) {
        return false;
    }
    order->state = order->parameters + game->parameter_count;
    for (int i = 0; i < game->parameter_count; i++) {
        order->last_variable = variables[i] ? i : order->last_variable;
    }
    int64_t ceiling = -1;
    for (int column = count - 1; column >= 0; column--) {
        const Declaration *declaration = column_declaration(order, column);
        order->ceilings[column] = ceiling;
        int64_t low = -INT64_MAX;
        int64_t high = INT64_MAX;
        if (declaration && declaration->variable.type->kind == TYPE_INTEGER &&
            !(fixed_bound(order, declaration->domain.items.low, low, &low) &&
              fixed_bound(order, declaration->domain.items.high, high, &high))) {
            return false;
        }
        ceiling = declaration ? larger(ceiling, larger(-low, high)) : ceiling;
        order->size = larger(order->size, larger(low, -high));
    }
    return true;
}

void order_close(PositionOrder *order) {
    arena_free(&order->arena);
    VECTOR_FREE(&order->decisions);
    memory_free(order->parameters);
    memory_free(order->ceilings);
}

// The functions that decide return FLOW_STOP where there is nothing to choose from.
static Flow decide(PositionOrder *order, int64_t first, int64_t last, int64_t *taken) {
    if (first > last) {
        return FLOW_STOP;
    }
    if (order->depth == order->decisions.count &&
        !VECTOR_PUSH(order->arena.task, &order->decisions, (Decision){first, last})) {
        return FLOW_FAILED;
    }
    *taken = order->decisions.items[order->depth++].taken;
    return FLOW_CONTINUE;
}

static void note_size(PositionOrder *order, const Type *type, Value value) {
    if (type_is_number(type)) {
        order->reached = order->reached || magnitude(value.integer) == (uint64_t)order->size;
    }
}

static Flow decide_member(PositionOrder *order, const Node *members, const Type *type,
                          Value *value) {
    Value list;
    int64_t index = 0;
    if (!machine_evaluate(order->machine, members, order->state, 0, &list)) {
        return FLOW_FAILED;
    }
    Flow flow = decide(order, 0, list.list->length - 1, &index);
    if (flow != FLOW_CONTINUE) {
        return flow;
    }
    *value = list.list->items[index];
    if (members->type->kind == TYPE_STRING && type->kind == TYPE_STRING) {
        Value *character = list_create(&order->arena, 1, value);
        if (character) {
            *character = list.list->items[index];
        }
        return flow_if(character != NULL);
    }
    if (members->type->kind == TYPE_STRING) {
        return FLOW_CONTINUE;
    }
    if (type_is_number(type) && magnitude(value->integer) > (uint64_t)order->size) {
        order->cut = true;
        return FLOW_STOP;
    }
    note_size(order, type, *value);
    return flow_if(value_copy(&order->arena, WIDTH_64, type, *value, value));
}

// With `reaching`, only a number of the present size will do.
static Flow decide_within(PositionOrder *order, const Bounds *bounds, const Type *type,
                          int64_t least, bool reaching, Value *value) {
    if (bounds->members) {
        return decide_member(order, bounds->members, type, value);
    }
    Value low = integer_value(least);
    Value high = integer_value(INT64_MAX);
    if ((bounds->low && !machine_evaluate(order->machine, bounds->low, order->state, 0, &low)) ||
        (bounds->high && !machine_evaluate(order->machine, bounds->high, order->state, 0, &high))) {
        return FLOW_FAILED;
    }
    int64_t size = order->size;
    low.integer = larger(low.integer, least);
    order->cut |= low.integer <= high.integer && (low.integer < -size || high.integer > size);
    int64_t first = larger(low.integer, -size);
    int64_t last = smaller(high.integer, size);
    Flow flow = FLOW_STOP;
    if (!reaching || size == 0) {
        flow = decide(order, first, last, &value->integer);
    } else if (first <= last) {
        flow = decide(order, first != -size, last == size, &value->integer);
        value->integer = value->integer ? size : -size;
    }
    note_size(order, &type_integer, *value);
    return flow;
}

static Flow decide_value(PositionOrder *order, const Domain *domain, int level, const Type *type,
                         bool reaching, Value *value) {
    if (level == domain->depth) {
        return decide_within(order, &domain->items, type, INT64_MIN, reaching, value);
    }
    Value length = {0};
    Flow flow = decide_within(order, &domain->lengths[level], &type_integer, 0, false, &length);
    Value *items = flow == FLOW_CONTINUE ? list_create(&order->arena, length.integer, value) : NULL;
    flow = flow == FLOW_CONTINUE && !items ? FLOW_FAILED : flow;
    for (int64_t i = 0; flow == FLOW_CONTINUE && i < length.integer; i++) {
        flow = decide_value(order, domain, level + 1, type_stored_at(type, 0), false, &items[i]);
    }
    return flow;
}

// The last parameter that varies completes an instance, which the given ones may rule out.
static Flow enter_parameter(PositionOrder *order, int index) {
    bool fit = true;
    if (!parameter_update(order->machine, index, order->parameters[index]) ||
        (index == order->last_variable &&
         !given_parameters_fit(order->machine, order->variables, &fit))) {
        return FLOW_FAILED;
    }
    return fit ? FLOW_CONTINUE : FLOW_STOP;
}

static Flow make_position(PositionOrder *order) {
    const Game *game = machine_game(order->machine);
    Arena *scratch = machine_scratch(order->machine);
    arena_release(&order->arena, (ArenaMark){0});
    order->depth = 0;
    order->reached = order->size == 0;
    for (int column = 0; column < game->parameter_count + game->state_count; column++) {
        const Declaration *declaration = column_declaration(order, column);
        if (!declaration) {
            continue;
        }
        ArenaMark mark = arena_mark(scratch);
        Value *value = &order->parameters[column];
        bool reaching = !order->reached && order->ceilings[column] < order->size;
        Flow flow = decide_value(order, &declaration->domain, 0, declaration->variable.type,
                                 reaching, value);
        arena_release(scratch, mark);
        if (flow == FLOW_CONTINUE && column < game->parameter_count) {
            flow = enter_parameter(order, column);
        }
        if (flow != FLOW_CONTINUE) {
            return flow;
        }
    }
    int64_t turn = 0;
    Flow flow = order->reached ? decide(order, 0, order->turns, &turn) : FLOW_STOP;
    order->turn = (int)turn;
    return flow;
}

// Moves the decisions on; at their end, to the next size.
static void turn_over(PositionOrder *order) {
    Decision *decisions = order->decisions.items;
    int64_t count = order->decisions.count;
    while (count > 0 && decisions[count - 1].taken == decisions[count - 1].last) {
        count--;
    }
    order->decisions.count = count;
    if (count > 0) {
        decisions[count - 1].taken++;
        return;
    }
    order->exhausted = !order->cut;
    order->cut = false;
    order->size++;
}

void order_rewind(PositionOrder *order) {
    order->decisions.count = 0;
}

bool order_next(PositionOrder *order) {
    if (order->decisions.count > 0) {
        turn_over(order);
    }
    while (!order->exhausted) {
        Flow flow = task_charge(order->arena.task, 2 + order->decisions.count)
                        ? make_position(order)
                        : FLOW_FAILED;
        if (flow == FLOW_FAILED) {
            order_rewind(order);
        }
        if (flow != FLOW_STOP) {
            return flow == FLOW_CONTINUE;
        }
        turn_over(order);
    }
    return true;
}
