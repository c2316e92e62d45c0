// C has no loops inside expressions, so each comprehension and fold becomes a function of the
// variables that it uses.
#include <ctype.h>
#include <string.h>

#include "codegen/words/words.h"

static bool is_used_by(const Variable *variable, const Node *const *nodes, int count) {
    bool used = false;
    for (int i = 0; i < count && !used; i++) {
        used = node_uses(nodes[i], variable);
    }
    return used;
}

// Several variables can be one operand, and a literal needs no passing.
static bool needs_passing(Translator *translator, int64_t index, const Node *const *nodes,
                          int count, const Text *arguments) {
    const Binding *binding = &translator->bindings.items[index];
    const char *name = binding->operand.text;
    if (!isalpha((unsigned char)name[0]) ||
        find_binding(translator, binding->variable) != binding ||
        !is_used_by(binding->variable, nodes, count)) {
        return false;
    }
    return !mentions(text_string(arguments), name);
}

const char *operand_declarator(Translator *translator, Operand operand, const Type *type) {
    return declarator(translator,
                      operand.packed         ? "Word"
                      : operand.is_character ? "Int"
                                             : translate_type(type),
                      operand.text);
}

Lifted begin_lifted(Translator *translator, const char *wanted, const Node *const *nodes,
                    int count) {
    Text parameters = {.task = translator->task};
    Text arguments = {.task = translator->task};
    for (int64_t i = 0; i < translator->bindings.count; i++) {
        if (needs_passing(translator, i, nodes, count, &arguments)) {
            const Binding *binding = &translator->bindings.items[i];
            const char *comma = arguments.length > 0 ? ", " : "";
            text_format(&parameters, "%s%s", comma,
                        operand_declarator(translator, binding->operand, binding->variable->type));
            text_format(&arguments, "%s%s", comma, binding->operand.text);
        }
    }
    Lifted lifted = {.name = translator_global_name(translator, wanted),
                     .parameters = finish_text(translator, &parameters),
                     .arguments = finish_text(translator, &arguments),
                     .kept_memory = translator->keeps_memory,
                     .scope = translator_begin_function(translator)};
    translator->keeps_memory = false;
    return lifted;
}

Code end_lifted(Translator *translator, Lifted lifted, const Type *type) {
    return end_lifted_as(translator, lifted, translate_type(type));
}

Code end_lifted_as(Translator *translator, Lifted lifted, const char *type) {
    translator_end_routine(translator, lifted.scope, lifted.name, type, lifted.parameters);
    translator->keeps_memory = lifted.kept_memory;
    return CALL("%s(%s)", first_twin(translator, lifted.name), lifted.arguments);
}

// Opens the loops of a sequence, and returns its item.
static Code open_items(Translator *translator, const Node *sequence, const Type *type) {
    if (sequence->kind != NODE_COMPREHENSION) {
        Operand item = translate_walk(translator, sequence, type, "item");
        return CALL("%s", operand_text(translator, item));
    }
    translate_clauses(translator, clauses_of(sequence));
    return translate_code(translator, sequence->children[0], type);
}

static bool is_costly(const Node *node, const void *data) {
    (void)data;
    return node_is_costly(node);
}

// Whether a comprehension or a range has an item for each item of one variable, table or simple
// range.
static bool has_known_length(Translator *translator, const Node *node, const char **length) {
    const Node *clause = node->kind == NODE_COMPREHENSION ? node->children[1] : NULL;
    for (int i = 2; clause && i < node->count; i++) {
        clause = node->children[i]->kind == NODE_LET ? clause : NULL;
    }
    const Node *source = node->kind == NODE_RANGE             ? node
                         : clause && clause->kind == NODE_FOR ? clause->children[1]
                                                              : NULL;
    if (source && node_calls(source, BUILTIN_ENUMERATE)) {
        source = source->children[0];
    }
    // Hosted code is to be charged for a long list before it takes the memory.
    if (source && source->kind == NODE_RANGE && !translator->dialect.hosted &&
        !node_any(source, is_costly, NULL)) {
        *length =
            translator_format(translator, "range_length(%s, %s)",
                              translate_value(translator, source->children[0], &type_integer),
                              translate_value(translator, source->children[1], &type_integer));
        return true;
    }
    bool is_named =
        source &&
        (source->kind == NODE_VARIABLE ||
         (source->kind == NODE_HELPER && source->count == 0 && source->helper->is_derived));
    if (!is_named || !type_is_sequence(source->type) || is_character(translator, source) ||
        packed_as(translator, source)) {
        return false;
    }
    *length = translator_format(translator, "%s->length", list_as_long(translator, source));
    return true;
}

Code translate_collection(Translator *translator, const Node *node) {
    const Type *type = stored_type(node->type);
    const Node *first = node->kind == NODE_COMPREHENSION ? node->children[0] : node;
    const char *wanted = first->kind == NODE_VARIABLE
                             ? translator_format(translator, "every_%s", first->variable->name)
                             : "collect";
    Lifted lifted = begin_lifted(translator, wanted, &node, 1);
    const char *result = translator_local_name(translator, "result");
    const char *length = NULL;
    const char *cursor = NULL;
    if (has_known_length(translator, node, &length)) {
        cursor = translator_local_name(translator, "slot");
        translator_line(translator, "List %s;", result);
        translator_line(translator, "Value *%s = new_list(%s, &%s);", cursor, length, result);
    } else {
        translator_line(translator, "Builder %s = {0, 0, 0};", result);
    }
    translator->keeps_memory = !cursor || type_is_sequence(type);
    Scope loops = translator_open(translator);
    const char *item = boxed_text(translator, open_items(translator, node, type).text, type);
    translator_line(translator, cursor ? "*%s++ = %s;" : "add_item(&%s, %s);",
                    cursor ? cursor : result, item);
    translator_close(translator, loops);
    translator_line(translator, cursor ? "return %s;" : "return built(&%s);", result);
    translator->allocations++;
    return end_lifted(translator, lifted, node->type);
}

Code translate_pass_count(Translator *translator, const Node *comprehension) {
    Lifted lifted = begin_lifted(translator, "count_passes", &comprehension, 1);
    const char *count = translator_variable(translator, &type_integer, "count", "0");
    Scope loops = translator_open(translator);
    translate_clauses(translator, clauses_of(comprehension));
    translator_statement(translator, "%s++", count);
    translator_close(translator, loops);
    translator_statement(translator, "return %s", count);
    return end_lifted(translator, lifted, &type_integer);
}

Code translate_first(Translator *translator, const Node *node) {
    const Node *passes = node->children[0];
    const Type *type = stored_type(node->type);
    bool python = translator->dialect.python;
    Lifted lifted = begin_lifted(translator, "first_pass", &node, 1);
    Scope loops = translator_open(translator);
    const char *item = open_items(translator, passes, type).text;
    item = python ? item : boxed_text(translator, item, type);
    translator_statement(translator, python ? "return (%s,)" : "return %s",
                         python ? item : list_of_texts(translator, &item, 1, false));
    translator_close(translator, loops);
    translator_statement(translator, "return %s", python ? "()" : "&empty_list");
    translator->allocations++;
    return end_lifted(translator, lifted, node->type);
}

static void write_test(Translator *translator, const Node *node) {
    bool is_any = node->builtin == BUILTIN_ANY;
    Scope loops = translator_open(translator);
    Code item = open_items(translator, node->children[0], &type_integer);
    translator_line(translator, is_any ? "if (%s) {" : "if (!%s) {",
                    is_any ? item.text : bracketed(translator, item, BINDS_PRIMARY));
    translator_line(translator, "return %d;", is_any);
    translator_close(translator, loops);
    translator_line(translator, "return %d;", !is_any);
}

static void write_total(Translator *translator, const Node *node) {
    const Type *sequence = node->children[0]->type;
    bool of_booleans = sequence->kind == TYPE_LIST && sequence->items[0] == &type_boolean;
    const char *total = translator_local_name(translator, "total");
    translator_line(translator, "Int %s = 0;", total);
    Scope loops = translator_open(translator);
    Code item = open_items(translator, node->children[0], &type_integer);
    if (node->builtin == BUILTIN_XOR) {
        translator_line(translator, "%s ^= %s;", total, item.text);
    } else if (node->builtin == BUILTIN_COUNT_TRUE && !of_booleans) {
        translator_line(translator, "%s += %s != 0;", total,
                        bracketed(translator, item, BINDS_SUM));
    } else if (is_checked(translator, node) && !of_booleans) {
        translator_line(translator, "%s = checked_add(%s, %s);", total, total, item.text);
    } else {
        translator_line(translator, "%s += %s;", total, item.text);
    }
    translator_close(translator, loops);
    translator_line(translator, "return %s;", total);
}

// Whether standalone code can evaluate a node anywhere, with no error or overflow.
static bool is_harmless(Translator *translator, const Node *node) {
    const Dialect *dialect = &translator->dialect;
    bool harmless = node->kind <= NODE_VARIABLE || node->kind == NODE_LIST;
    if (node->kind == NODE_UNARY || node->kind == NODE_BINARY) {
        End limit = dialect->wide ? FITS_128_BITS : FITS_64_BITS;
        harmless = (node->operation <= OPERATION_MULTIPLY ||
                    (node->operation <= OPERATION_REMAINDER &&
                     interval_of(translator, node->children[1]).low > 0)) &&
                   (dialect->python || interval_magnitude(interval_of(translator, node)) < limit);
    }
    for (int i = 0; i < node->count && harmless; i++) {
        harmless = is_harmless(translator, node->children[i]);
    }
    return harmless && !may_saturate(translator, node);
}

// Opens the loops of a call that seeks an extreme by a query, and the test that an item counts and
// is a new extreme. Hosted code leaves an item that fails to the interpreter.
static const char *open_improvements(Translator *translator, const Node *node, const char *best,
                                     const char *found) {
    const Node *source = node->children[0];
    bool python = translator->dialect.python;
    translate_clauses(translator, (Clauses){source->children + 1, source->count - 2});
    Clauses query = {source->children + source->count - 1, 1};
    bool asks_last = translator->dialect.hosted || is_harmless(translator, source->children[0]);
    if (!asks_last) {
        translate_clauses(translator, query);
    }
    const char *item =
        translator_variable(translator, node->type, "candidate",
                            translate_value(translator, source->children[0], node->type));
    char sign = node->builtin == BUILTIN_MIN_OF ? '<' : '>';
    const char *improves =
        python || !type_is_sequence(node->type)
            ? translator_format(translator, "%s %c %s", item, sign, best)
            : translator_format(translator, "compare_lists(%s, %s, %s) %c 0",
                                translate_shape(translator, node->type), item, best, sign);
    translator_open_if(
        translator,
        translator_format(translator, python ? "not %s or %s" : "!%s || %s", found, improves));
    if (asks_last) {
        translate_clauses(translator, query);
    }
    return item;
}

static void write_extreme(Translator *translator, const Node *node) {
    const char *best = translator_variable(translator, node->type, "best", "0");
    const char *found = translator_variable(translator, &type_integer, "found", "0");
    translator->keeps_memory = type_is_sequence(node->type);
    Scope loops = translator_open(translator);
    if (seeks_extreme_by_query(node)) {
        translator_statement(translator, "%s = %s", best,
                             open_improvements(translator, node, best, found));
    } else {
        const char *item =
            translator_variable(translator, node->type, "candidate",
                                open_items(translator, node->children[0], node->type).text);
        translator_line(
            translator, "%s = %s ? %s : %s;", best, found,
            extreme_text(translator, node->builtin == BUILTIN_MIN_OF, node->type, best, item),
            item);
    }
    translator_statement(translator, "%s = 1", found);
    translator_close(translator, loops);
    if (node->count > 1) {
        best = translate_choice(translator, found, best,
                                translate_value(translator, node->children[1], node->type));
    } else if (translator->dialect.hosted) {
        translator_line(translator, "REQUIRE(%s);", found);
    }
    translator_statement(translator, "return %s", best);
}

Code translate_fold(Translator *translator, const Node *node) {
    const char *wanted = translator_format(translator, "%s_of", builtin_name(node->builtin));
    Lifted lifted = begin_lifted(translator, wanted, &node, 1);
    if (node->builtin == BUILTIN_ANY || node->builtin == BUILTIN_ALL) {
        write_test(translator, node);
    } else if (node->builtin == BUILTIN_MIN_OF || node->builtin == BUILTIN_MAX_OF) {
        write_extreme(translator, node);
    } else {
        write_total(translator, node);
    }
    return end_lifted(translator, lifted, node->type);
}
