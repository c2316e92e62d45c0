// Assembles an expression for its value.
#include "rules/interpreter/assemble/assembler.h"

const Implementation implementations[BUILTIN_NONE + 1] = {
#define APPLY(function) .apply = (function)
#define ASSEMBLE(function) .assemble = (function)
#define WALK(function) .start = (function)
#define LOOP_ONLY .is_loop_only = true
#define BUILTIN(id, checker, interpreter, ...) [BUILTIN_##id] = {interpreter},
#include "rules/builtin_table.h"
};

// Whether a node is an integer that every width holds as it is, a string, or a list of such.
static bool is_literal(const Node *node) {
    if (node->kind == NODE_INTEGER) {
        return !integer_is_big(WIDTH_EXACT, integer_value(node->integer));
    }
    bool literal =
        node->kind == NODE_STRING || node->kind == NODE_LIST || node->kind == NODE_CONCATENATE;
    for (int i = node->count - 1; literal && i >= 0; i--) {
        literal = is_literal(node->children[i]);
    }
    return literal;
}

static bool make_literal(Arena *arena, const Node *node, Value *value) {
    if (node->kind == NODE_INTEGER || node->kind == NODE_STRING) {
        *value = node->kind == NODE_STRING ? node->string : integer_value(node->integer);
        return true;
    }
    Value *items = list_create(arena, node->count, value);
    bool done = items != NULL;
    for (int i = 0; done && i < node->count; i++) {
        done = make_literal(arena, node->children[i], &items[i]);
    }
    return done && (node->kind == NODE_LIST || concatenate(arena, items, node->count, value));
}

static int add_literal(Assembler *assembler, const Node *node) {
    Value value = {0};
    if (node->kind == NODE_INTEGER) {
        return add_integer(assembler, node->integer);
    }
    assembler->failed |= !make_literal(assembler->arena, node, &value);
    return add_constant(assembler, (Constant){.literal = value});
}

static int assemble_variable(Assembler *assembler, const Node *node, int into) {
    int slot = node->variable->slot;
    if (node->variable->kind != VARIABLE_PARAMETER) {
        return copy_into(assembler, home_of_slot(assembler, slot), into);
    }
    if (assembler->is_cautious) {
        return write_result(assembler, (Instruction){OP_PARAMETER, .node = node}, into);
    }
    return copy_into(assembler, add_constant(assembler, (Constant){CONSTANT_PARAMETER, .a = slot}),
                     into);
}

// The constant for an operation on two constants, or NO_REGISTER where it must be left to the run.
static int fold_operation(Assembler *assembler, Operation operation, int a, int b) {
    Value left;
    Value right;
    Value result;
    if (find_literal(assembler, a, &left) && find_literal(assembler, b, &right)) {
        return try_in_64_bits(operation, left.integer, right.integer, &result.integer) &&
                       !is_big(assembler->machine, result)
                   ? add_integer(assembler, result.integer)
                   : NO_REGISTER;
    }
    return is_constant(a) && is_constant(b) && !assembler->is_exact
               ? add_constant(assembler, (Constant){CONSTANT_OPERATION, operation, .a = a, .b = b})
               : NO_REGISTER;
}

int assemble_operation(Assembler *assembler, const Node *node, Operation operation, int a, int b,
                       int into) {
    static const Opcode opcodes[] = {[OPERATION_NEGATE] = OP_OPERATE,
                                     [OPERATION_INVERT] = OP_OPERATE,
                                     [OPERATION_ADD] = OP_ADD,
                                     [OPERATION_SUBTRACT] = OP_SUBTRACT,
                                     [OPERATION_MULTIPLY] = OP_MULTIPLY,
                                     [OPERATION_DIVIDE] = OP_DIVIDE,
                                     [OPERATION_REMAINDER] = OP_REMAINDER,
                                     [OPERATION_POWER] = OP_OPERATE,
                                     [OPERATION_BIT_AND] = OP_BIT_AND,
                                     [OPERATION_BIT_OR] = OP_BIT_OR,
                                     [OPERATION_BIT_XOR] = OP_BIT_XOR,
                                     [OPERATION_SHIFT_LEFT] = OP_SHIFT_LEFT,
                                     [OPERATION_SHIFT_RIGHT] = OP_SHIFT_RIGHT};
    if (operation == OPERATION_NEGATE) {
        return assemble_operation(assembler, node, OPERATION_SUBTRACT, ZERO_REGISTER, a, into);
    }
    int folded = fold_operation(assembler, operation, a, b);
    if (folded != NO_REGISTER) {
        return copy_into(assembler, folded, into);
    }
    Opcode opcode = assembler->is_exact ? OP_OPERATE : opcodes[operation];
    return write_result(
        assembler, (Instruction){opcode, .a = a, .b = b, .c = (int)operation, .node = node}, into);
}

static int assemble_arithmetic(Assembler *assembler, const Node *node, int into) {
    int a = assemble_operand(assembler, node->children[0]);
    int b = node->count > 1 ? assemble_operand(assembler, node->children[1]) : ZERO_REGISTER;
    return assemble_operation(assembler, node, node->operation, a, b, into);
}

// A condition as a number, or one of two values.
int assemble_choice(Assembler *assembler, const Node *node, int into) {
    bool is_conditional = node->kind == NODE_CONDITIONAL;
    int result = into == ANY_REGISTER ? new_registers(assembler, 1) : into;
    Label otherwise = new_label(assembler);
    Label end = new_label(assembler);
    assemble_branch(assembler, is_conditional ? node->children[0] : node, false, otherwise);
    for (int branch = 1; branch <= 2; branch++) {
        if (is_conditional) {
            assemble_value(assembler, node->children[branch], result);
        } else {
            copy_into(assembler, add_integer(assembler, branch == 1), result);
        }
        if (branch == 1) {
            jump_to(assembler, end);
            place_label(assembler, otherwise);
        }
    }
    place_label(assembler, end);
    return result;
}

static int *assemble_children(Assembler *assembler, const Node *node) {
    int *list = new_register_list(assembler, node->count);
    for (int i = 0; list && i < node->count; i++) {
        list[i] = assemble_operand(assembler, node->children[i]);
    }
    return list;
}

static int write_call(Assembler *assembler, ApplyFunction *function, const Node *node,
                      const int *list, int count, int into) {
    Instruction call = {OP_CALL,      .a = count,   .b = new_registers(assembler, count),
                        .list = list, .node = node, .function = function};
    return write_result(assembler, call, into);
}

// `a + b + c` is copied once. The function gets the number of pieces before them.
static int assemble_concatenation(Assembler *assembler, const Node *node, int into) {
    int count = 1;
    for (const Node *left = node; left->kind == NODE_CONCATENATE; left = left->children[0]) {
        count++;
    }
    const Node **pieces = arena_take(&assembler->workspace, count * sizeof *pieces);
    int *list = new_register_list(assembler, count + 1);
    if (!pieces || !list) {
        assembler->failed = true;
        return ZERO_REGISTER;
    }
    pieces[0] = node;
    for (int i = count - 1; i > 0; i--) {
        pieces[i] = pieces[0]->children[1];
        pieces[0] = pieces[0]->children[0];
    }
    list[0] = add_integer(assembler, count);
    for (int i = 0; i < count; i++) {
        list[1 + i] = assemble_operand(assembler, pieces[i]);
    }
    return write_call(assembler, apply_concatenation, node, list, count + 1, into);
}

static bool is_checked_alone(const BuiltinNeed *need) {
    return need->kind == NEED_BETWEEN || need->kind == NEED_NONZERO || need->kind == NEED_LENGTH;
}

Instruction assemble_arguments(Assembler *assembler, const Node *node, Opcode opcode) {
    int homes[4] = {ZERO_REGISTER};
    for (int i = 0; i < node->count && i < COUNT_OF(homes); i++) {
        homes[i] = assemble_operand(assembler, node->children[i]);
    }
    Instruction instruction = {OP_APPLY,      .a = homes[0], .b = homes[1],
                               .c = homes[2], .d = homes[3], .node = node};
    const BuiltinRow *row = node_row(node);
    bool may_fail = false;
    for (int i = 0; i < COUNT_OF(row->needs); i++) {
        Value literal;
        may_fail |= is_checked_alone(&row->needs[i]) &&
                    (assembler->failed ||
                     !find_literal(assembler, homes[row->needs[i].argument], &literal) ||
                     !meets_need(&row->needs[i], literal));
    }
    if (may_fail) {
        instruction.function = require_needs;
        write_result(assembler, instruction, ANY_REGISTER);
    }
    instruction.opcode = opcode;
    return instruction;
}

static int assemble_application(Assembler *assembler, const Node *node, ApplyFunction *function,
                                int into) {
    Instruction instruction = assemble_arguments(assembler, node, OP_APPLY);
    instruction.function = function;
    return write_result(assembler, instruction, into);
}

int assemble_length_of(Assembler *assembler, int sequence, int into) {
    if (is_constant(sequence) && !assembler->is_cautious && sequence != ZERO_REGISTER) {
        Constant length = {CONSTANT_LENGTH, .a = sequence};
        return copy_into(assembler, add_constant(assembler, length), into);
    }
    return write_result(assembler, (Instruction){OP_LENGTH, .a = sequence}, into);
}

int assemble_item(Assembler *assembler, const Node *node, const Type *type, int sequence, int index,
                  int into) {
    Opcode opcode = type->kind == TYPE_STRING ? OP_CHARACTER : OP_INDEX;
    return write_result(assembler, (Instruction){opcode, .a = sequence, .b = index, .node = node},
                        into);
}

static int assemble_index(Assembler *assembler, const Node *node, int into) {
    const Node *sequence = node->children[0];
    if (sequence->kind == NODE_RANGE) {
        Instruction item = assemble_arguments(assembler, sequence, OP_APPLY);
        item.c = assemble_operand(assembler, node->children[1]);
        item.function = apply_range_item;
        item.node = node;
        return write_result(assembler, item, into);
    }
    int held = assemble_from_matrix(assembler, node, into);
    if (held != NO_REGISTER) {
        return held;
    }
    int list = assemble_operand(assembler, sequence);
    int index = assemble_operand(assembler, node->children[1]);
    return assemble_item(assembler, node, sequence->type, list, index, into);
}

static int assemble_slice(Assembler *assembler, const Node *node, int into) {
    if (node_takes_first(node)) {
        return assemble_first(assembler, node->children[0], into);
    }
    if (node->children[3]->kind != NODE_OMITTED) {
        return assemble_application(assembler, node, apply_slice, into);
    }
    Instruction slice = assemble_arguments(assembler, node, OP_SLICE);
    if (node->children[2]->kind == NODE_OMITTED) {
        slice.c = add_integer(assembler, LONGEST_LIST);
    }
    return write_result(assembler, slice, into);
}

static int assemble_builtin(Assembler *assembler, const Node *node, int into) {
    const Implementation *implementation = &implementations[node->builtin];
    if (node->builtin == BUILTIN_ABS && !assembler->is_exact) {
        return write_result(assembler, assemble_arguments(assembler, node, OP_ABS), into);
    }
    if (implementation->apply) {
        return assemble_application(assembler, node, implementation->apply, into);
    }
    return (implementation->assemble ? implementation->assemble : assemble_collection)(assembler,
                                                                                       node, into);
}

Bindings enter_helper(Assembler *assembler, const Node *call) {
    int *homes = arena_take(&assembler->workspace, call->count * sizeof *homes);
    assembler->failed |= !homes;
    for (int i = 0; homes && i < call->count; i++) {
        homes[i] = assemble_operand(assembler, call->children[i]);
    }
    Bindings outer = assembler->bindings;
    assembler->bindings = (Bindings){homes, homes ? call->count : 0};
    return outer;
}

static int assemble_call(Assembler *assembler, const Node *node, int into) {
    if (node->kind == NODE_HELPER && !node->helper->is_memoised) {
        Bindings outer = enter_helper(assembler, node);
        int result = assemble_value(assembler, node->helper->body, into);
        assembler->bindings = outer;
        return result;
    }
    return write_call(assembler, node->kind == NODE_HELPER ? call_helper : call_query, node,
                      assemble_children(assembler, node), node->count, into);
}

int assemble_value(Assembler *assembler, const Node *node, int into) {
    if (assembler->failed) {
        return ZERO_REGISTER;
    }
    if (is_literal(node)) {
        return copy_into(assembler, add_literal(assembler, node), into);
    }
    switch (node->kind) {
    case NODE_INTEGER:
    case NODE_BIG_INTEGER:
        return assemble_application(assembler, node, apply_long_literal, into);
    case NODE_VARIABLE:
        return assemble_variable(assembler, node, into);
    case NODE_UNARY:
    case NODE_BINARY:
        return assemble_arithmetic(assembler, node, into);
    case NODE_RANGE:
    case NODE_COMPREHENSION:
        return assemble_collection(assembler, node, into);
    case NODE_LIST:
        return write_result(
            assembler,
            (Instruction){OP_LIST, .a = node->count, .list = assemble_children(assembler, node)},
            into);
    case NODE_CONCATENATE:
        return assemble_concatenation(assembler, node, into);
    case NODE_REPEAT:
        return assemble_application(assembler, node, apply_repeat, into);
    case NODE_INDEX:
        return assemble_index(assembler, node, into);
    case NODE_SLICE:
        return assemble_slice(assembler, node, into);
    case NODE_OMITTED:
        return copy_into(assembler, ZERO_REGISTER, into);
    case NODE_BUILTIN:
        return assemble_builtin(assembler, node, into);
    case NODE_HELPER:
    case NODE_QUERY:
        return assemble_call(assembler, node, into);
    default:
        return assemble_choice(assembler, node, into);
    }
}
