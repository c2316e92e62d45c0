// Literals, slices and membership.
#include <inttypes.h>

#include "base/unicode.h"
#include "codegen/writer.h"

enum {
    LONGEST_CHAIN = 8,    // of comparisons that stand for `in`
    LONGEST_SPELLED = 16, // of a string in standalone code that is written letter by letter
};

// Defines `integers3(a, b, c)` or `values3(a, b, c)` on first use.
const char *list_of_texts(Translator *translator, const char *const *items, int count,
                          bool of_integers) {
    const char *name =
        translator_format(translator, "make_%s_%d", of_integers ? "integers" : "values", count);
    if (!is_defined(translator, name)) {
        Text text = {.task = translator->task};
        text_format(&text, "static inline List %s(", name);
        for (int i = 0; i < count; i++) {
            text_format(&text, "%s%s item_%d", i > 0 ? ", " : "", of_integers ? "Int" : "Value", i);
        }
        text_format(&text, ") {\n    List list;\n    Value *items = new_list(%d, &list);\n", count);
        for (int i = 0; i < count; i++) {
            text_format(&text, "    items[%d]%s = item_%d;\n", i, of_integers ? ".integer" : "", i);
        }
        text_append(&text, "    return list;\n}\n");
        translator_define(translator, name, finish_text(translator, &text));
    }
    translator->allocations++;
    Text call = {.task = translator->task};
    text_format(&call, "%s(", name);
    for (int i = 0; i < count; i++) {
        text_format(&call, "%s%s", i > 0 ? ", " : "", items[i]);
    }
    text_append(&call, ")");
    return finish_text(translator, &call);
}

// The items of a list like `[1, 3, 4]`, each between two texts.
static const char *joined_integers(Translator *translator, const Node *list, const char *before,
                                   const char *after, const char *separator) {
    Text text = {.task = translator->task};
    for (int i = 0; i < list->count; i++) {
        text_format(&text, "%s%s%s%s", i > 0 ? separator : "", before,
                    translate_integer(translator, list->children[i]->integer), after);
    }
    return finish_text(translator, &text);
}

static Code define_integers(Translator *translator, const char *wanted, const char *items,
                            int64_t count) {
    const char *name = translator_global_name(translator, wanted);
    const char *array =
        translator_global_name(translator, translator_format(translator, "%s_items", wanted));
    translator_define(translator, name,
                      translator_format(translator,
                                        "static const Value %s[] = {%s};\n"
                                        "static const struct Sequence %s = {%" PRId64 ", %s};\n",
                                        array, items, name, count, array));
    return CODE(BINDS_UNARY, "&%s", name);
}

Code translate_string(Translator *translator, const List *string) {
    if (string->length == 0) {
        return (Code){"&empty_list", BINDS_UNARY};
    }
    bool is_readable = !translator->dialect.hosted && string->length > LONGEST_SPELLED;
    for (int64_t i = 0; i < string->length; i++) {
        is_readable = is_readable && string->items[i].integer != 0;
    }
    Text text = {.task = translator->task};
    for (int64_t i = 0; i < string->length; i++) {
        if (is_readable) {
            text_append_character(&text, (uint32_t)string->items[i].integer);
        } else {
            text_format(&text, "%s{%s}", i > 0 ? ", " : "",
                        letter_text(translator, string->items[i].integer));
        }
    }
    if (!is_readable) {
        return define_integers(translator, "text", finish_text(translator, &text), string->length);
    }
    translator->allocations++;
    Code code =
        CALL("string_of(%s)", translate_literal(translator, text_string(&text), text.length));
    text_free(&text);
    return code;
}

Code translate_list_literal(Translator *translator, const Node *node) {
    if (node->count == 0) {
        return (Code){"&empty_list", BINDS_UNARY};
    }
    if (node_lists_integers(node)) {
        return define_integers(translator, "literal",
                               joined_integers(translator, node, "{", "}", ", "), node->count);
    }
    bool of_integers = true;
    for (int i = 0; i < node->count; i++) {
        of_integers = of_integers && !type_is_sequence(node->children[i]->type);
    }
    const char **items = arena_allocate(&translator->arena, node->count, sizeof *items);
    if (!items) {
        return CALL("never()");
    }
    for (int i = 0; i < node->count; i++) {
        items[i] = of_integers ? integer_text(translator, node->children[i], BINDS_CONDITIONAL)
                               : translate_boxed(translator, node->children[i]);
    }
    return CALL("%s", list_of_texts(translator, items, node->count, of_integers));
}

// A node as a string literal of C, or NULL.
static const char *ascii_literal(Translator *translator, const Node *node) {
    Text text = {.task = translator->task};
    bool is_ascii = node->kind == NODE_STRING;
    for (int64_t i = 0; is_ascii && i < node->string.list->length; i++) {
        int64_t code = node->string.list->items[i].integer;
        is_ascii = code >= ' ' && code <= '~';
        text_append_character(&text, (uint32_t)code);
    }
    const char *literal =
        is_ascii ? translate_literal(translator, text_string(&text), text.length) : NULL;
    text_free(&text);
    return literal;
}

// A plain array reads better. Hosted code has no readers, and checks its indexes.
const char *translate_lookup(Translator *translator, const Node *node) {
    const Node *list = node->children[0];
    const char *letters = ascii_literal(translator, list);
    if (translator->dialect.hosted || (!letters && !node_lists_integers(list)) ||
        interval_of(translator, node->children[1]).low < 0) {
        return NULL;
    }
    if (letters) {
        return translator_format(translator, "as_integer(%s[%s])", letters,
                                 integer_text(translator, node->children[1], BINDS_CONDITIONAL));
    }
    const char *table =
        translator_table(translator, "table", joined_integers(translator, list, "", "", ", "));
    return translator_format(translator, "%s[%s]", table,
                             integer_text(translator, node->children[1], BINDS_CONDITIONAL));
}

Code translate_concatenation(Translator *translator, const Node *node) {
    const Node *first = node->children[0];
    const Node *second = node->children[1];
    translator->allocations++;
    if (node_lists_integers(first) && first->count == 1 && first->children[0]->integer == 0 &&
        node_calls(second, BUILTIN_ACCUMULATE)) {
        return CALL("sums_from_zero(%s)", translate_list(translator, second->children[0]));
    }
    return CALL("concatenated(%s, %s)", translate_list(translator, first),
                translate_list(translator, second));
}

static const char *slice_part(Translator *translator, const Node *part, const char *omitted) {
    return part->kind == NODE_OMITTED ? omitted : integer_text(translator, part, BINDS_CONDITIONAL);
}

Code translate_slice(Translator *translator, const Node *node) {
    const Node *const *children = node->children;
    const char *list = translate_list(translator, children[0]);
    const char *start = slice_part(translator, children[1], "0");
    const char *stop = slice_part(translator, children[2], "FAR_END");
    translator->allocations++;
    if (children[3]->kind == NODE_OMITTED) {
        return CALL("sliced(%s, %s, %s)", list, start, stop);
    }
    int omitted = (children[1]->kind == NODE_OMITTED) | (children[2]->kind == NODE_OMITTED) << 1;
    return CALL("sliced_by(%s, %s, %s, %s, %d)", list, start, stop,
                slice_part(translator, children[3], ""), omitted);
}

static Code integer_is_member(Translator *translator, const char *item, const Node *sequence) {
    const Node *const *children = sequence->children;
    Builtin builtin = node_builtin(sequence);
    const char *test = sequence->kind == NODE_RANGE       ? "between"
                       : builtin == BUILTIN_STEPPED_RANGE ? "in_steps"
                       : builtin == BUILTIN_SQUARES       ? "in_squares"
                       : builtin == BUILTIN_PRIMES        ? "in_primes"
                                                          : NULL;
    if (!test) {
        return CODE(BINDS_COMPARISON, "integer_index(%s, %s) >= 0",
                    translate_list(translator, sequence), item);
    }
    for (int i = 0; i < sequence->count; i++) {
        item = translator_format(translator, "%s, %s", item,
                                 integer_text(translator, children[i], BINDS_CONDITIONAL));
    }
    return CALL("%s(%s)", test, item);
}

Code operand_is_member(Translator *translator, Operand item, const Type *type,
                       const Node *sequence) {
    if (!type_is_sequence(type) || (item.is_character && sequence->type == &type_string)) {
        const char *equals = translator_format(translator, "%s == ", item.text);
        return node_lists_integers(sequence) && sequence->count <= LONGEST_CHAIN
                   ? (Code){joined_integers(translator, sequence, equals, "", " || "), BINDS_OR}
                   : integer_is_member(translator, item.text, sequence);
    }
    return CODE(BINDS_COMPARISON, "list_index(%s, %s, %s) >= 0", translate_shape(translator, type),
                translate_list(translator, sequence), operand_text(translator, item));
}

static bool is_beyond_arithmetic(const Node *node, const void *data) {
    (void)data;
    return node->kind != NODE_INTEGER && node->kind != NODE_VARIABLE && node->kind != NODE_BINARY;
}

Code translate_contains(Translator *translator, const Node *item, const Node *sequence) {
    if (sequence->type == &type_string && is_character(translator, item)) {
        return integer_is_member(translator, code_point_text(translator, item), sequence);
    }
    if (sequence->type == &type_string) {
        return CODE(BINDS_COMPARISON, "part_index(%s, %s, 0) >= 0",
                    translate_list(translator, sequence), translate_list(translator, item));
    }
    Code code = translate_code(translator, item, item->type);
    if (!type_is_sequence(item->type) &&
        (item->weight > LONGEST_CHAIN || node_any(item, is_beyond_arithmetic, NULL))) {
        return integer_is_member(translator, code.text, sequence);
    }
    Operand operand = {.text = bracketed(translator, code, BINDS_SUM)};
    return operand_is_member(translator, operand, item->type, sequence);
}
