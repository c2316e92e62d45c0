// Clauses as Python's statements, and as those of its generators.
#include "codegen/python/python.h"

// Binds the names of a target, and returns it. With `inside`, they belong to the next block.
static const char *bind_target(Translator *translator, const Node *target, Interval interval,
                               bool inside, bool is_nested) {
    if (target->kind == NODE_VARIABLE) {
        const char *wanted = target->variable->name;
        const char *name = inside ? name_in_next_block(translator, wanted)
                                  : translator_local_name(translator, wanted);
        translator_bind(translator, target->variable,
                        (Operand){.text = name, .interval = interval});
        return name;
    }
    Text text = {.task = translator->task};
    text_append(&text, is_nested ? "(" : "");
    for (int i = 0; i < target->count; i++) {
        text_format(&text, "%s%s", i > 0 ? ", " : "",
                    bind_target(translator, target->children[i], ANY_INTERVAL, inside, true));
    }
    text_format(&text, "%s%s", target->count == 1 ? "," : "", is_nested ? ")" : "");
    return finish_text(translator, &text);
}

// "for x in a". A generator has no `let`, and walks a list of one item in its place.
static const char *loop_text(Translator *translator, const Node *clause, bool inside) {
    const Node *source = clause->children[1];
    bool is_loop = clause->kind == NODE_FOR;
    const char *items = is_loop
                            ? python_iterable(translator, source, false)
                            : translator_format(translator, "[%s]",
                                                translate_value(translator, source, source->type));
    Interval interval =
        is_loop ? interval_of_items(translator, source) : interval_of(translator, source);
    return translator_format(translator, "for %s in %s",
                             bind_target(translator, clause->children[0], interval, inside, false),
                             items);
}

void python_open_clause(Translator *translator, const Node *clause) {
    const Node *const *children = clause->children;
    if (clause->kind == NODE_FOR) {
        translator_line(translator, "%s:", loop_text(translator, clause, true));
    } else if (clause->kind == NODE_IF) {
        translator_open_if(translator, translate_value(translator, children[0], &type_boolean));
    } else {
        const char *value = translate_value(translator, children[1], children[1]->type);
        Interval interval = interval_of(translator, children[1]);
        translator_statement(translator, "%s = %s",
                             bind_target(translator, children[0], interval, false, false), value);
    }
}

const char *python_generator(Translator *translator, const Node *node) {
    Scope scope = translator_open(translator);
    Text clauses = {.task = translator->task};
    for (int i = 1; i < node->count; i++) {
        const Node *clause = node->children[i];
        if (clause->kind != NODE_IF) {
            text_format(&clauses, " %s", loop_text(translator, clause, false));
            continue;
        }
        if (i == 1) {
            // Python's generators start with a `for`.
            text_append(&clauses, " for _ in [0]");
        }
        text_format(&clauses, " if %s", integer_text(translator, clause->children[0], BINDS_OR));
    }
    const char *item = integer_text(translator, node->children[0], BINDS_CONDITIONAL);
    translator_close(translator, scope);
    translator->names.count = scope.name_count;
    return translator_format(translator, "%s%s", item, finish_text(translator, &clauses));
}
