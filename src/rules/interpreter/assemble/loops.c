// Assembles loops over sequences, without building those that are lazy, and runs of clauses.
//
// A loop that is exhausted jumps to the next pass of the loop around it, and so does a false `if`.
// So a loop needs no code after its body.
#include "rules/interpreter/assemble/assembler.h"

static bool is_backward_range(const Node *node) {
    return node_calls(node, BUILTIN_REVERSED) && node->children[0]->kind == NODE_RANGE;
}

bool names_family(const Node *node) {
    return node->kind == NODE_HELPER && !node->helper->recursive && is_family(node->helper->body);
}

bool is_lazy(const Node *node) {
    if (node->kind == NODE_CONDITIONAL) {
        return is_lazy(node->children[1]) || is_lazy(node->children[2]);
    }
    return node->kind == NODE_COMPREHENSION || node->kind == NODE_RANGE || is_walked(node) ||
           is_backward_range(node) || names_family(node);
}

const Type *item_type(const Type *sequence) {
    bool has_items =
        sequence->kind == TYPE_LIST || (sequence->kind == TYPE_TUPLE && sequence->count > 0);
    return has_items ? sequence->items[0] : sequence;
}

// Writes the instruction that starts a loop, and the one that begins each pass.
static Pass write_loop(Assembler *assembler, Instruction start, Opcode next, Label end) {
    start.d = assembler->loop_count++;
    write_instruction(assembler, start);
    Pass pass = {new_registers(assembler, 1), NO_REGISTER, new_label(assembler)};
    if (start.opcode == OP_START_ITEMS) {
        pass.index = new_registers(assembler, 1);
    }
    place_label(assembler, pass.next);
    write_jump(assembler, (Instruction){next, pass.item, pass.index, .d = start.d}, end);
    return pass;
}

// A loop whose items come from a StartFunction.
static Pass open_walk(Assembler *assembler, const Node *node, StartFunction *function,
                      bool building, Label end) {
    Instruction start = assemble_arguments(assembler, node, OP_START);
    bool is_range = node->kind == NODE_RANGE || node_calls(node, BUILTIN_STEPPED_RANGE);
    start.start = function;
    start.result = building;
    return write_loop(assembler, start,
                      is_range && !assembler->is_exact ? OP_NEXT_IN_RANGE : OP_NEXT, end);
}

static Pass open_range(Assembler *assembler, const Node *range, bool backwards, bool building,
                       Label end) {
    if (building || assembler->is_exact) {
        return open_walk(assembler, range, backwards ? start_backward_range : start_family,
                         building, end);
    }
    Instruction start = assemble_arguments(assembler, range, OP_START_RANGE);
    start.c = backwards ? -1 : 1;
    return write_loop(assembler, start, OP_NEXT_IN_RANGE, end);
}

// Each branch has a loop of its own, and both lead into one body.
static Pass open_choice(Assembler *assembler, const Node *node, bool building, Label end) {
    Pass pass = {new_registers(assembler, 1), NO_REGISTER, new_label(assembler)};
    Label otherwise = new_label(assembler);
    Label body = new_label(assembler);
    int choice = assemble_value(assembler, node->children[0], new_registers(assembler, 1));
    write_jump(assembler, (Instruction){OP_IF_EQUAL, .a = choice}, otherwise);
    Label nexts[2];
    for (int i = 0; i < 2; i++) {
        Pass branch = assemble_loop(assembler, node->children[1 + i], building, end);
        nexts[i] = branch.next;
        copy_into(assembler, branch.item, pass.item);
        jump_to(assembler, body);
        place_label(assembler, i == 0 ? otherwise : pass.next);
    }
    write_jump(assembler, (Instruction){OP_IF_UNEQUAL, .a = choice}, nexts[0]);
    jump_to(assembler, nexts[1]);
    place_label(assembler, body);
    return pass;
}

// `enumerate`, `zip` and rows that are held as columns leave their tuples in parts: a register for
// each in `parts`.

// How many parts each has, or 0 for any other sequence.
static int part_count(const Assembler *assembler, const Node *node) {
    return node_calls(node, BUILTIN_ENUMERATE) || node_calls(node, BUILTIN_ZIP)
               ? node->count
               : column_count(assembler, node);
}

static Label open_enumeration(Assembler *assembler, const Node *node, bool building, Label end,
                              int *parts) {
    int first = assemble_operand(assembler, node->children[1]);
    int count = new_registers(assembler, 1);
    if (is_lazy(node->children[0])) {
        copy_into(assembler, add_integer(assembler, -1), count);
    }
    Pass pass = assemble_loop(assembler, node->children[0], building, end);
    if (is_lazy(node->children[0])) {
        pass.index = assemble_operation(assembler, node, OPERATION_ADD, count,
                                        add_integer(assembler, 1), count);
    }
    parts[0] = first == ZERO_REGISTER ? pass.index
                                      : assemble_operation(assembler, node, OPERATION_ADD, first,
                                                           pass.index, ANY_REGISTER);
    parts[1] = pass.item;
    return pass.next;
}

static Label open_zip(Assembler *assembler, const Node *node, Label end, int *parts) {
    int length = add_integer(assembler, LONGEST_LIST);
    for (int i = 0; i < node->count; i++) {
        parts[i] = assemble_operand(assembler, node->children[i]);
        int own = assemble_length_of(assembler, parts[i], ANY_REGISTER);
        length =
            write_result(assembler, (Instruction){OP_MIN, .a = length, .b = own}, ANY_REGISTER);
    }
    int last = assemble_operation(assembler, node, OPERATION_SUBTRACT, length,
                                  add_integer(assembler, 1), ANY_REGISTER);
    Pass pass = write_loop(assembler, (Instruction){OP_START_RANGE, .b = last, .c = 1},
                           OP_NEXT_IN_RANGE, end);
    for (int i = 0; i < node->count; i++) {
        parts[i] = assemble_item(assembler, node, node->children[i]->type, parts[i], pass.item,
                                 ANY_REGISTER);
    }
    return pass.next;
}

static Pass open_tuples(Assembler *assembler, const Node *node, bool building, Label end,
                        int **parts) {
    Pass pass = {ZERO_REGISTER, NO_REGISTER, end};
    if (node->kind == NODE_VARIABLE) {
        Instruction start = {OP_START_ITEMS, .a = assemble_column(assembler, node, 0)};
        pass = write_loop(assembler, start, OP_NEXT_ITEM, end);
        *parts = assemble_cells(assembler, node, node, pass.index);
    } else if ((*parts = new_register_list(assembler, node->count))) {
        pass.next = node->builtin == BUILTIN_ZIP
                        ? open_zip(assembler, node, end, *parts)
                        : open_enumeration(assembler, node, building, end, *parts);
    }
    return pass;
}

static Label open_for(Assembler *assembler, const Node *target, const Node *sequence, bool building,
                      Label end);

// Whether a node is like `[E for x in S]`, which is as long as S.
static bool maps_each_item(const Node *node) {
    return node->kind == NODE_COMPREHENSION && node->count == 2 &&
           node->children[1]->kind == NODE_FOR;
}

Pass assemble_loop(Assembler *assembler, const Node *sequence, bool building, Label end) {
    Pass pass = {ZERO_REGISTER, ZERO_REGISTER, end};
    if (assembler->failed) {
        return pass;
    }
    int count = part_count(assembler, sequence);
    if (count > 0) {
        int *parts = NULL;
        pass = open_tuples(assembler, sequence, building, end, &parts);
        pass.item = write_result(assembler, (Instruction){OP_LIST, .a = count, .list = parts},
                                 ANY_REGISTER);
        return pass;
    }
    if (!is_lazy(sequence)) {
        Instruction start = {OP_START_ITEMS, .a = assemble_operand(assembler, sequence)};
        return write_loop(assembler, start,
                          sequence->type->kind == TYPE_STRING ? OP_NEXT_CHARACTER : OP_NEXT_ITEM,
                          end);
    }
    if (sequence->kind == NODE_CONDITIONAL) {
        return open_choice(assembler, sequence, building, end);
    }
    if (sequence->kind == NODE_RANGE || is_backward_range(sequence)) {
        bool backwards = sequence->kind != NODE_RANGE;
        return open_range(assembler, backwards ? sequence->children[0] : sequence, backwards,
                          building, end);
    }
    if (building && maps_each_item(sequence)) {
        const Node *const *loop = sequence->children[1]->children;
        pass.next = open_for(assembler, loop[0], loop[1], true, end);
        pass.item = assemble_operand(assembler, sequence->children[0]);
    } else if (sequence->kind == NODE_COMPREHENSION) {
        pass.next = assemble_clauses(assembler, sequence->children + 1, sequence->count - 1, end);
        pass.item = assemble_operand(assembler, sequence->children[0]);
    } else if (sequence->kind == NODE_HELPER) {
        Bindings outer = enter_helper(assembler, sequence);
        pass = assemble_loop(assembler, sequence->helper->body, building, end);
        assembler->bindings = outer;
    } else {
        pass =
            open_walk(assembler, sequence, implementations[sequence->builtin].start, building, end);
    }
    return pass;
}

static void bind_target(Assembler *assembler, const Node *target, int value) {
    if (target->kind == NODE_VARIABLE) {
        bind_slot(assembler, target->variable->slot, value);
        return;
    }
    int first = new_registers(assembler, target->count);
    int count = target->type->kind == TYPE_STRING ? -1 : target->count;
    write_instruction(assembler, (Instruction){OP_UNPACK, first, value, count, .node = target});
    for (int i = 0; i < target->count; i++) {
        bind_target(assembler, target->children[i], first + i);
    }
}

static Label open_for(Assembler *assembler, const Node *target, const Node *sequence, bool building,
                      Label end) {
    int count = part_count(assembler, sequence);
    if (count == 0 || target->kind != NODE_LIST || target->count != count) {
        Pass pass = assemble_loop(assembler, sequence, building, end);
        bind_target(assembler, target, pass.item);
        return pass.next;
    }
    int *parts = NULL;
    Label next = open_tuples(assembler, sequence, building, end, &parts).next;
    for (int i = 0; parts && i < target->count; i++) {
        bind_target(assembler, target->children[i], parts[i]);
    }
    return next;
}

Label assemble_clauses(Assembler *assembler, const Node *const *clauses, int count, Label end) {
    Label next = end;
    for (int i = 0; i < count; i++) {
        const Node *const *parts = clauses[i]->children;
        if (clauses[i]->kind == NODE_FOR) {
            next = open_for(assembler, parts[0], parts[1], false, next);
        } else if (clauses[i]->kind == NODE_LET) {
            bind_target(assembler, parts[0], assemble_operand(assembler, parts[1]));
        } else {
            assemble_branch(assembler, parts[0], false, next);
        }
    }
    return next;
}

void keep_value(Assembler *assembler, const Type *type, int value, int first_loop) {
    if (type_is_sequence(type) || assembler->is_exact) {
        write_instruction(assembler, (Instruction){OP_KEEP, .a = value, .c = first_loop,
                                                   .d = assembler->loop_count - 1, .type = type});
    }
}

static int collect(Assembler *assembler, const Node *node, bool whole, int into) {
    int base = write_result(assembler, (Instruction){.opcode = OP_START_LIST}, ANY_REGISTER);
    int first_loop = assembler->loop_count;
    Label end = new_label(assembler);
    Pass pass = assemble_loop(assembler, node, whole, end);
    keep_value(assembler, item_type(node->type), pass.item, first_loop);
    write_jump(assembler, (Instruction){OP_COLLECT, .a = pass.item, .b = base, .node = node},
               whole ? pass.next : end);
    place_label(assembler, end);
    return write_apply(assembler, apply_collected, node, base, ZERO_REGISTER, into);
}

int assemble_collection(Assembler *assembler, const Node *node, int into) {
    int column = find_column(assembler, node);
    return column != NO_REGISTER ? copy_into(assembler, column, into)
                                 : collect(assembler, node, true, into);
}

int assemble_first(Assembler *assembler, const Node *node, int into) {
    return collect(assembler, node, false, into);
}
