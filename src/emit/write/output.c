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

// Prints each integer of a list as it comes, so a comprehension is never built.
static void write_integers(Emitter *emitter, const Node *list) {
    Translator *translator = emitter->translator;
    const char *gap = translator_local_name(translator, "gap");
    translator_statement(translator, "const char *%s = \"\"", gap);
    Scope loops = translator_open(translator);
    const char *item = translate_each_integer(translator, list);
    if (is_narrow(emitter)) {
        translator_statement(translator, "printf(\"%%s%%lld\", %s, %s)", gap, item);
    } else {
        translator_statement(translator, "printf(\"%%s\", %s)", gap);
        translator_statement(translator, "print_integer(%s)", item);
    }
    translator_statement(translator, "%s = \" \"", gap);
    translator_close(translator, loops);
}

static void add_c_value(Line *line, const Node *node) {
    Emitter *emitter = line->emitter;
    Translator *translator = emitter->translator;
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
    } else if (node->type == &type_string) {
        translator_statement(translator, "print_string(%s)", translate_list(translator, node));
    } else if (node->type->kind == TYPE_LIST && type_is_number(node->type->items[0])) {
        write_integers(emitter, node);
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
