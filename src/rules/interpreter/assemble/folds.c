// Assembles the builtins that reduce a sequence to one value, and those that bind a name. A lazy
// sequence gets a loop, and a list that is there already goes to a function of ../folds.c.
#include "rules/interpreter/assemble/assembler.h"

static bool is_list_of_small_integers(const Assembler *assembler, const Node *node) {
    return !assembler->is_exact && !is_lazy(node) && type_is_number(item_type(node->type));
}

static int new_variable(Assembler *assembler, int64_t first_value) {
    return copy_into(assembler, add_integer(assembler, first_value), new_registers(assembler, 1));
}

static void increment(Assembler *assembler, const Node *node, int counter) {
    assemble_operation(assembler, node, OPERATION_ADD, counter, add_integer(assembler, 1), counter);
}

// Opens a loop whose body runs only for the items that are true, or only for the false ones.
static Label open_truths(Assembler *assembler, const Node *sequence, bool truth, Label end) {
    if (sequence->kind == NODE_COMPREHENSION) {
        Label next = assemble_clauses(assembler, sequence->children + 1, sequence->count - 1, end);
        assemble_branch(assembler, sequence->children[0], !truth, next);
        return next;
    }
    Pass pass = assemble_loop(assembler, sequence, false, end);
    write_jump(assembler, (Instruction){truth ? OP_IF_EQUAL : OP_IF_UNEQUAL, .a = pass.item},
               pass.next);
    return pass.next;
}

void branch_on_quantifier(Assembler *assembler, const Node *node, bool sense, Label label) {
    bool decisive = node->builtin == BUILTIN_ANY;
    Label end = sense == decisive ? new_label(assembler) : label;
    open_truths(assembler, node->children[0], decisive, end);
    if (sense == decisive) {
        jump_to(assembler, label);
        place_label(assembler, end);
    }
}

int assemble_count_true(Assembler *assembler, const Node *node, int into) {
    int count = new_variable(assembler, 0);
    Label end = new_label(assembler);
    Label next = open_truths(assembler, node->children[0], true, end);
    increment(assembler, node, count);
    jump_to(assembler, next);
    place_label(assembler, end);
    return copy_into(assembler, count, into);
}

int assemble_length(Assembler *assembler, const Node *node, int into) {
    const Node *sequence = node->children[0];
    if (family_has_formula(sequence)) {
        Instruction length = assemble_arguments(assembler, sequence, OP_APPLY);
        length.function = apply_family_length;
        return write_result(assembler, length, into);
    }
    int height = find_height(assembler, sequence);
    if (height != NO_REGISTER) {
        return copy_into(assembler, height, into);
    }
    if (sequence->kind != NODE_COMPREHENSION && !is_family(sequence)) {
        return assemble_length_of(assembler, assemble_operand(assembler, sequence), into);
    }
    int count = new_variable(assembler, 0);
    Label end = new_label(assembler);
    Pass pass = assemble_loop(assembler, sequence, false, end);
    increment(assembler, node, count);
    jump_to(assembler, pass.next);
    place_label(assembler, end);
    return copy_into(assembler, count, into);
}

// `sum` and `xor`.
int assemble_total(Assembler *assembler, const Node *node, int into) {
    const Node *sequence = node->children[0];
    if (is_list_of_small_integers(assembler, sequence)) {
        return write_apply(assembler, apply_total, node, assemble_operand(assembler, sequence),
                           ZERO_REGISTER, into);
    }
    int total = new_variable(assembler, 0);
    int first_loop = assembler->loop_count;
    Label end = new_label(assembler);
    Pass pass = assemble_loop(assembler, sequence, false, end);
    assemble_operation(assembler, node,
                       node->builtin == BUILTIN_SUM ? OPERATION_ADD : OPERATION_BIT_XOR, total,
                       pass.item, total);
    keep_value(assembler, &type_integer, total, first_loop);
    jump_to(assembler, pass.next);
    place_label(assembler, end);
    return copy_into(assembler, total, into);
}

// `count` and `index`.
int assemble_search(Assembler *assembler, const Node *node, int into) {
    const Node *sequence = node->children[0];
    bool counts = node->builtin == BUILTIN_COUNT;
    if (sequence->type->kind == TYPE_STRING) {
        Instruction search = assemble_arguments(assembler, node, OP_APPLY);
        search.function = counts ? apply_string_count : apply_string_search;
        return write_result(assembler, search, into);
    }
    int wanted = assemble_operand(assembler, node->children[1]);
    if (!is_lazy(sequence)) {
        return write_apply(assembler, counts ? apply_count : apply_index, node,
                           assemble_operand(assembler, sequence), wanted, into);
    }
    int result = new_variable(assembler, counts ? 0 : -1);
    Label exhausted = new_label(assembler);
    Label end = new_label(assembler);
    Pass pass = assemble_loop(assembler, sequence, false, exhausted);
    if (!counts) {
        increment(assembler, node, result);
    }
    assemble_comparison(assembler, OPERATION_EQUAL, node->children[1]->type, wanted, pass.item,
                        false, pass.next);
    if (counts) {
        increment(assembler, node, result);
    }
    jump_to(assembler, counts ? pass.next : end);
    place_label(assembler, exhausted);
    copy_into(assembler, counts ? result : add_integer(assembler, -1), result);
    place_label(assembler, end);
    return copy_into(assembler, result, into);
}

// Jumps unless `value` would replace `best` as the result of a `min` or a `max`.
static void skip_unless_better(Assembler *assembler, const Node *node, int value, int best,
                               Label label) {
    bool is_max = node->builtin == BUILTIN_MAX || node->builtin == BUILTIN_MAX_OF;
    assemble_comparison(assembler, is_max ? OPERATION_GREATER : OPERATION_LESS, node->type, value,
                        best, false, label);
}

// `min` and `max` of several values.
int assemble_extreme(Assembler *assembler, const Node *node, int into) {
    if (!assembler->is_exact && !type_is_sequence(node->type)) {
        Instruction pick = {node->builtin == BUILTIN_MAX ? OP_MAX : OP_MIN,
                            .a = assemble_operand(assembler, node->children[0])};
        for (int i = 1; i < node->count; i++) {
            pick.b = assemble_operand(assembler, node->children[i]);
            pick.a = write_result(assembler, pick, i == node->count - 1 ? into : ANY_REGISTER);
        }
        return copy_into(assembler, pick.a, into);
    }
    int best = assemble_value(assembler, node->children[0], new_registers(assembler, 1));
    for (int i = 1; i < node->count; i++) {
        Label next = new_label(assembler);
        int value = assemble_operand(assembler, node->children[i]);
        skip_unless_better(assembler, node, value, best, next);
        copy_into(assembler, value, best);
        place_label(assembler, next);
    }
    return copy_into(assembler, best, into);
}

// A `min` or a `max` of a sequence, as far as it has come.
typedef struct {
    const Node *node;
    int best;
    int count; // 0 until there is a best item
} Extreme;

static void skip_unless_new_extreme(Assembler *assembler, const Extreme *extreme, int item,
                                    Label label) {
    Label first = new_label(assembler);
    write_jump(assembler, (Instruction){OP_IF_EQUAL, .a = extreme->count}, first);
    skip_unless_better(assembler, extreme->node, item, extreme->best, label);
    place_label(assembler, first);
}

// See seeks_extreme_by_query. An item that fails is an error only where its condition holds, and
// then the code that was tried runs again to report it.
static Pass open_by_query(Assembler *assembler, const Extreme *extreme, Label end) {
    const Node *source = extreme->node->children[0];
    Pass pass = {new_registers(assembler, 1), NO_REGISTER,
                 assemble_clauses(assembler, source->children + 1, source->count - 2, end)};
    int known = new_registers(assembler, 1);
    Label tried = new_label(assembler);
    Label ask = new_label(assembler);
    Label body = new_label(assembler);
    write_jump(assembler, (Instruction){OP_TRY, .result = known}, tried);
    assemble_value(assembler, source->children[0], pass.item);
    write_instruction(assembler, (Instruction){.opcode = OP_RETURN});
    place_label(assembler, tried);
    write_jump(assembler, (Instruction){OP_IF_EQUAL, .a = known}, ask);
    skip_unless_new_extreme(assembler, extreme, pass.item, pass.next);
    place_label(assembler, ask);
    assemble_branch(assembler, source->children[source->count - 1]->children[0], false, pass.next);
    write_jump(assembler, (Instruction){OP_IF_UNEQUAL, .a = known}, body);
    assemble_value(assembler, source->children[0], pass.item);
    place_label(assembler, body);
    return pass;
}

static void find_extreme_by_loop(Assembler *assembler, const Extreme *extreme) {
    const Node *node = extreme->node;
    int first_loop = assembler->loop_count;
    Label end = new_label(assembler);
    copy_into(assembler, ZERO_REGISTER, extreme->count);
    Pass pass = seeks_extreme_by_query(node)
                    ? open_by_query(assembler, extreme, end)
                    : assemble_loop(assembler, node->children[0], false, end);
    skip_unless_new_extreme(assembler, extreme, pass.item, pass.next);
    copy_into(assembler, pass.item, extreme->best);
    copy_into(assembler, add_integer(assembler, 1), extreme->count);
    keep_value(assembler, node->type, pass.item, first_loop);
    jump_to(assembler, pass.next);
    place_label(assembler, end);
}

int assemble_extreme_of(Assembler *assembler, const Node *node, int into) {
    Extreme extreme = {.node = node, .best = new_registers(assembler, 2)};
    extreme.count = extreme.best + 1;
    if (is_list_of_small_integers(assembler, node->children[0])) {
        int list = assemble_operand(assembler, node->children[0]);
        assemble_length_of(assembler, list, extreme.count);
        write_apply(assembler, apply_extreme_of, node, list, ZERO_REGISTER, extreme.best);
    } else {
        find_extreme_by_loop(assembler, &extreme);
    }
    Label end = new_label(assembler);
    write_jump(assembler, (Instruction){OP_IF_UNEQUAL, .a = extreme.count}, end);
    if (node->count > 1) {
        assemble_value(assembler, node->children[1], extreme.best);
    } else {
        write_apply(assembler, refuse_empty, node, ZERO_REGISTER, ZERO_REGISTER, extreme.best);
    }
    place_label(assembler, end);
    return copy_into(assembler, extreme.best, into);
}

// Its clauses are all `let`, so nothing jumps.
int assemble_let(Assembler *assembler, const Node *node, int into) {
    const Node *only = node->children[0];
    Label end = new_label(assembler);
    assemble_clauses(assembler, only->children + 1, only->count - 1, end);
    int result = assemble_value(assembler, only->children[0], into);
    place_label(assembler, end);
    return result;
}

// `fold`. A value that needs memory is held as ../accumulator.c describes.
int assemble_accumulator(Assembler *assembler, const Node *node, int into) {
    FoldParts parts = fold_parts(node);
    bool is_held = assembler->is_exact || type_is_sequence(node->type);
    bool in_place = fold_updates_in_place(node);
    int value = assemble_value(assembler, parts.start, new_registers(assembler, 1));
    if (is_held) {
        write_apply(assembler, start_accumulator, node, value, add_integer(assembler, in_place),
                    value);
    }
    bind_slot(assembler, parts.accumulator->slot, value);
    Label end = new_label(assembler);
    Label next = assemble_clauses(assembler, parts.clauses, parts.clause_count, end);
    if (in_place) {
        Instruction put = assemble_arguments(assembler, parts.step, OP_APPLY);
        put.function = replace_accumulator_item;
        write_result(assembler, put, value);
    } else if (is_held) {
        write_apply(assembler, replace_accumulator, node, assemble_operand(assembler, parts.step),
                    ZERO_REGISTER, value);
    } else {
        copy_into(assembler, assemble_operand(assembler, parts.step), value);
    }
    jump_to(assembler, next);
    place_label(assembler, end);
    return is_held ? write_apply(assembler, finish_accumulator, node, value, ZERO_REGISTER, into)
                   : copy_into(assembler, value, into);
}
