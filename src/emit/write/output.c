// The `print` statements, as a format with its arguments wherever a person would write one.
#include <string.h>

#include "emit/write/program.h"

// The part of a line that is not yet written.
typedef struct {
    Emitter *emitter;
    Text format;
    Text arguments; // each after ", "
} Line;

// Whether a string is always one of some literals, which C can then hold as it does its own.
static bool is_choice_of_literals(const Node *node) {
    if (node->kind == NODE_CONDITIONAL) {
        return is_choice_of_literals(node->children[1]) && is_choice_of_literals(node->children[2]);
    }
    return node->kind == NODE_STRING;
}

static const char *literal_bytes(Emitter *emitter, const Node *literal) {
    Text text = {.task = emitter->game->task};
    value_print(&text, WIDTH_64, STYLE_FLAT, &type_string, literal->string);
    return keep_text(emitter, &text);
}

static const char *choice_text(Emitter *emitter, const Node *node, bool is_nested) {
    Translator *translator = emitter->translator;
    if (node->kind == NODE_STRING) {
        const char *bytes = literal_bytes(emitter, node);
        return translate_literal(translator, bytes, strlen(bytes));
    }
    const char *condition = translate_guard(translator, node->children[0]);
    const char *if_true = choice_text(emitter, node->children[1], true);
    return FORMAT(is_nested ? "(%s ? %s : %s)" : "%s ? %s : %s", condition, if_true,
                  choice_text(emitter, node->children[2], false));
}

static void add_argument(Line *line, const char *field, const char *argument) {
    text_append(&line->format, field);
    text_format(&line->arguments, ", %s", argument);
}

static void flush_c(Line *line) {
    Emitter *emitter = line->emitter;
    const char *format = keep_text(emitter, &line->format);
    const char *arguments = keep_text(emitter, &line->arguments);
    if (strcmp(format, "%s\n") == 0) {
        translator_statement(emitter->translator, "puts(%s)", arguments + 2);
    } else if (strcmp(format, "%s") == 0) {
        translator_statement(emitter->translator, "fputs(%s, stdout)", arguments + 2);
    } else if (*format) {
        translator_statement(emitter->translator, "printf(%s%s)",
                             translate_literal(emitter->translator, format, strlen(format)),
                             arguments);
    }
}

static const char *python_text(Emitter *emitter, const Node *node) {
    if (!type_is_sequence(node->type)) {
        return translate_printable(emitter->translator, node);
    }
    return FORMAT(node->type == &type_string ? "%s" : "show(%s)",
                  translate_value(emitter->translator, node, node->type));
}

static bool is_narrow(const Emitter *emitter) {
    return emitter->plan->limits.usage.largest < FITS_64_BITS;
}

static void add_piece(Line *line, const Node *node);

// Prints each item of a comprehension or a list of integers as it comes, so no list is built.
static void write_items(Line *line, const Node *list, bool has_gaps) {
    Translator *translator = line->emitter->translator;
    const char *gap = has_gaps ? translator_local_name(translator, "gap") : NULL;
    if (gap) {
        translator_statement(translator, "const char *%s = \"\"", gap);
        add_argument(line, "%s", gap);
    }
    Scope loops = translator_open(translator);
    const Type *type = list->type->items[0];
    Variable number = {"number", VARIABLE_LOCAL, .type = type};
    if (list->kind == NODE_COMPREHENSION) {
        translate_clauses(translator, clauses_of(list));
        add_piece(line, list->children[0]);
    } else {
        translator_bind(translator, &number, translate_walk(translator, list, type, number.name));
        add_piece(line, &(Node){NODE_VARIABLE, .weight = 1, .type = type, .variable = &number});
    }
    flush_c(line);
    if (gap) {
        translator_statement(translator, "%s = \" \"", gap);
    }
    translator_close(translator, loops);
}

static bool takes_work(const Node *node, const void *unused) {
    (void)unused;
    return node->kind == NODE_QUERY ? node->query > QUERY_LENGTH : node_is_costly(node);
}

// Takes the body of a helper like `"Yes" if wins(n) else "No"` in place of its call.
static const Node *without_call(Emitter *emitter, const Node *node) {
    const Helper *helper = node->kind == NODE_HELPER ? node->helper : NULL;
    if (!helper || node->count > MOST_STATE_VARIABLES || !is_choice_of_literals(helper->body) ||
        node_any(helper->body, takes_work, NULL) || node_has(helper->body, NODE_HELPER)) {
        return node;
    }
    Operand arguments[MOST_STATE_VARIABLES];
    for (int i = 0; i < node->count; i++) {
        const Variable *argument = &helper->arguments[i];
        arguments[i] = translate_operand(emitter->translator, node->children[i], argument->type,
                                         argument->name);
    }
    for (int i = 0; i < node->count; i++) {
        translator_bind(emitter->translator, &helper->arguments[i], arguments[i]);
    }
    return helper->body;
}

static void add_c_value(Line *line, const Node *node) {
    Emitter *emitter = line->emitter;
    Translator *translator = emitter->translator;
    node = without_call(emitter, node);
    if (is_choice_of_literals(node)) {
        add_argument(line, "%s", choice_text(emitter, node, false));
        return;
    }
    if (!type_is_sequence(node->type) && is_narrow(emitter)) {
        add_argument(line, "%lld", translate_printable(translator, node));
        return;
    }
    flush_c(line);
    if (!type_is_sequence(node->type)) {
        translator_statement(translator, "print_integer(%s)",
                             translate_value(translator, node, &type_integer));
    } else if (node_calls(node, BUILTIN_JOIN) && node->children[0]->kind == NODE_COMPREHENSION) {
        write_items(line, node->children[0], false);
    } else if (node->type == &type_string) {
        translator_statement(translator, "print_string(%s)", translate_list(translator, node));
    } else if (node->kind == NODE_COMPREHENSION ||
               (node->type->kind == TYPE_LIST && type_is_number(node->type->items[0]))) {
        write_items(line, node, true);
    } else {
        translator_note_allocation(translator);
        translator_statement(translator, "print_string(shown(%s, %s))",
                             translate_shape(translator, node->type),
                             translate_boxed(translator, node));
    }
}

// An f-string is a `join` of a list.
static bool is_template(const Node *node) {
    return node_calls(node, BUILTIN_JOIN) && node->children[0]->kind == NODE_LIST;
}

static void add_piece(Line *line, const Node *node) {
    if (node->kind == NODE_STRING) {
        for (const char *byte = literal_bytes(line->emitter, node); *byte; byte++) {
            text_append_bytes(&line->format, *byte == '%' ? "%%" : byte, *byte == '%' ? 2 : 1);
        }
    } else if (is_template(node)) {
        for (int i = 0; i < node->children[0]->count; i++) {
            add_piece(line, node->children[0]->children[i]);
        }
    } else if (node_calls(node, BUILTIN_STR)) {
        add_piece(line, node->children[0]);
    } else if (!line->emitter->python) {
        add_c_value(line, node);
    } else if (type_is_sequence(node->type)) {
        add_argument(line, "%s", python_text(line->emitter, node));
    } else {
        add_argument(line, "%d", translate_value(line->emitter->translator, node, &type_integer));
    }
}

static const char *python_item(Line *line, const Node *item) {
    Emitter *emitter = line->emitter;
    if (!is_template(item)) {
        return python_text(emitter, item);
    }
    add_piece(line, item);
    const char *format = keep_text(emitter, &line->format);
    const char *arguments = keep_text(emitter, &line->arguments);
    return FORMAT("%s %% (%s)", translate_literal(emitter->translator, format, strlen(format)),
                  *arguments ? arguments + 2 : "");
}

void write_line(Emitter *emitter, const Node *items) {
    Line line = {emitter, {.task = emitter->game->task}, {.task = emitter->game->task}};
    const char *arguments = "";
    for (int i = 0; i < items->count; i++) {
        if (emitter->python) {
            arguments = FORMAT("%s%s%s", arguments, i > 0 ? ", " : "",
                               python_item(&line, items->children[i]));
        } else {
            text_append(&line.format, i > 0 ? " " : "");
            add_piece(&line, items->children[i]);
        }
    }
    if (emitter->python) {
        translator_statement(emitter->translator, "print(%s)", arguments);
    } else {
        text_append(&line.format, "\n");
        flush_c(&line);
    }
}

void write_prints(Emitter *emitter) {
    for (int i = 0; i < emitter->game->print_count; i++) {
        const PrintRule *rule = &emitter->game->prints[i];
        Scope loops = translator_open(emitter->translator);
        translate_clauses(emitter->translator, rule->clauses);
        write_line(emitter, rule->items);
        translator_close(emitter->translator, loops);
    }
}
