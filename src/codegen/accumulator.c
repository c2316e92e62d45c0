// The expressions that bind a name and give one value: `fold`, and `(E let x = V)`.
#include "codegen/writer.h"

Code translate_lets(Translator *translator, const Node *node) {
    const Node *only = node->children[0];
    bool stands_for_fold = node->original && node_row(node->original)->group == CLASS_FOLD;
    const char *wanted =
        stands_for_fold ? translator_format(translator, "range_%s", node_row(node->original)->name)
                        : "formula";
    bool is_letter = is_character(translator, node);
    Lifted lifted = begin_lifted(translator, wanted, &node, 1);
    translate_clauses(translator, clauses_of(only));
    translator_statement(translator, "return %s",
                         is_letter ? code_point_text(translator, only->children[0])
                                   : translate_value(translator, only->children[0], node->type));
    return end_lifted(translator, lifted, is_letter ? &type_integer : node->type);
}

static bool is_tuple_of_numbers(const Type *type) {
    bool is = type->kind == TYPE_TUPLE;
    for (int i = 0; is && i < type->count; i++) {
        is = type_is_number(type->items[i]);
    }
    return is;
}

// Makes the accumulator a copy of itself unless it is new, and returns the array through which its
// items are changed.
static const char *make_editable(Translator *translator, const char *accumulator, bool is_new) {
    if (translator->dialect.python) {
        translator_statement(translator, "%s = list(%s)", accumulator, accumulator);
        return accumulator;
    }
    const char *items = translator_local_name(translator, "slots");
    translator_statement(
        translator, is_new ? "Value *%s = (Value *)%s->items" : "Value *%s = editable_copy(&%s)",
        items, accumulator);
    return items;
}

static void write_update(Translator *translator, const Node *put, const char *accumulator,
                         const char *items) {
    const char *index = translate_value(translator, put->children[1], &type_integer);
    const char *item = translate_value(translator, put->children[2], &type_integer);
    if (translator->dialect.python) {
        translator_statement(translator, "%s[%s] = %s", items, index, item);
    } else {
        translator_statement(translator, "%s[place_in(%s, %s)].integer = %s", items, accumulator,
                             index, item);
    }
}

// translate_clauses may test a loop's condition once for all passes, so the clauses that read the
// accumulator go by themselves.
static void translate_passes(Translator *translator, FoldParts fold) {
    int fixed = 0;
    while (fixed < fold.clause_count && !node_uses(fold.clauses[fixed], fold.accumulator)) {
        fixed++;
    }
    translate_clauses(translator, (Clauses){fold.clauses, fixed});
    translate_clauses(translator, (Clauses){fold.clauses + fixed, fold.clause_count - fixed});
}

// In C a pass gives back its memory, so a tuple of numbers is copied into one that outlives it. Any
// other list makes the loops keep their memory.
Code translate_accumulator(Translator *translator, const Node *node) {
    FoldParts fold = fold_parts(node);
    const Type *type = node->type;
    bool python = translator->dialect.python;
    bool in_place = fold_updates_in_place(node);
    bool overwrites = !python && is_tuple_of_numbers(type);
    Lifted lifted = begin_lifted(translator, "fold", &node, 1);
    Operand operand = {.interval = interval_of(translator, node)};
    const char *start = translate_value(translator, fold.start, type);
    const char *name = operand.text =
        translator_variable(translator, type, fold.accumulator->name, start);
    // A repetition may instead be a constant that is kept.
    bool is_new = fold.start->kind == NODE_REPEAT && starts_with(start, "repeated(");
    const char *items = in_place || overwrites ? make_editable(translator, name, is_new) : NULL;
    translator->keeps_memory = type_is_sequence(type) && !items;
    Scope loops = translator_open(translator);
    translator_bind(translator, fold.accumulator, operand);
    translate_passes(translator, fold);
    if (in_place) {
        write_update(translator, fold.step, name, items);
    } else if (overwrites) {
        translator_statement(translator, "overwrite(%s, %s)", items,
                             translate_list(translator, fold.step));
    } else {
        translator_statement(translator, "%s = %s", name,
                             translate_value(translator, fold.step, type));
    }
    translator_close(translator, loops);
    translator_statement(translator, python && in_place ? "return tuple(%s)" : "return %s", name);
    translator->allocations += items != NULL;
    return end_lifted(translator, lifted, type);
}
