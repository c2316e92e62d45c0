// The lines, blocks and variables of the function that is being written.
#include <string.h>

#include "codegen/writer.h"

static void free_inner_names(Translator *translator) {
    int64_t kept = 0;
    for (int64_t i = 0; i < translator->names.count; i++) {
        if (translator->names.items[i].depth <= translator->depth) {
            translator->names.items[kept++] = translator->names.items[i];
        }
    }
    translator->names.count = kept;
}

static void add_line(Translator *translator, const char *text) {
    size_t length = strlen(text);
    if (text[0] == '}') {
        translator->depth--;
        free_inner_names(translator);
    }
    (void)VECTOR_PUSH(translator->task, &translator->lines,
                      (Line){text, translator->depth - translator->function_depth});
    translator->depth += length > 0 && text[length - 1] == '{';
}

void translator_line(Translator *translator, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    add_line(translator, format_list(translator, format, arguments));
    va_end(arguments);
}

Operand declare_operand(Translator *translator, const char *type, const char *wanted,
                        const char *value) {
    const char *name = translator_local_name(translator, wanted);
    if (!translator->dialect.hosted) {
        (void)VECTOR_PUSH(translator->task, &translator->pending,
                          (Pending){.line = translator->lines.count, .name = name});
    }
    translator_line(translator, "%s %s = %s;", type, name, value);
    return (Operand){.text = name, .interval = ANY_INTEGER};
}

void open_loop(Translator *translator, const char *header) {
    Pending loop = {.line = translator->lines.count, .allocations = translator->allocations};
    const char *mark = NULL;
    if (!translator->keeps_memory) {
        mark = translator_local_name(translator, "mark");
        translator_line(translator, "Mark %s = memory_mark();", mark);
    }
    translator_line(translator, "%s {", header);
    if (mark) {
        loop.release = translator->lines.count;
        translator_line(translator, "release_to(%s);", mark);
        (void)VECTOR_PUSH(translator->task, &translator->pending, loop);
    }
}

void translator_note_allocation(Translator *translator) {
    translator->allocations++;
}

static bool is_mentioned_after(const Translator *translator, int64_t line, const char *name) {
    for (int64_t i = line + 1; i < translator->lines.count; i++) {
        const char *text = translator->lines.items[i].text;
        if (text && mentions(text, name)) {
            return true;
        }
    }
    return false;
}

static void settle(Translator *translator, Pending pending) {
    Line *lines = translator->lines.items;
    if (pending.name && !is_mentioned_after(translator, pending.line, pending.name)) {
        lines[pending.line].text = NULL;
    } else if (!pending.name && pending.allocations == translator->allocations) {
        lines[pending.line].text = lines[pending.release].text = NULL;
    }
}

Scope translator_open(Translator *translator) {
    return (Scope){.line_count = translator->lines.count,
                   .binding_count = translator->bindings.count,
                   .name_count = translator->names.count,
                   .pending_count = translator->pending.count,
                   .depth = translator->depth,
                   .function_depth = translator->function_depth};
}

void translator_close(Translator *translator, Scope scope) {
    while (translator->pending.count > scope.pending_count && !task_failed(translator->task)) {
        settle(translator, translator->pending.items[--translator->pending.count]);
    }
    while (translator->depth > scope.depth) {
        add_line(translator, "}");
    }
    translator->bindings.count = scope.binding_count;
}

// The body lies two levels down, below the names that wait for a block of the outer function.
Scope translator_begin_function(Translator *translator) {
    Scope scope = translator_open(translator);
    translator->function_depth = translator->depth + 1;
    translator->depth += 2;
    return scope;
}

void translator_end_function(Translator *translator, Scope scope, const char *name,
                             const char *signature, ...) {
    Scope body = scope;
    body.depth += 2;
    translator_close(translator, body);
    va_list arguments;
    va_start(arguments, signature);
    Text text = {.task = translator->task};
    text_format(&text, "%s {\n", format_list(translator, signature, arguments));
    va_end(arguments);
    for (int64_t i = scope.line_count; i < translator->lines.count; i++) {
        Line line = translator->lines.items[i];
        if (line.text) {
            text_format(&text, "%*s%s\n", line.text[0] ? 4 * line.depth : 0, "", line.text);
        }
    }
    text_append(&text, "}\n");
    translator_define(translator, name, finish_text(translator, &text));
    translator->lines.count = scope.line_count;
    translator->names.count = scope.name_count;
    translator->depth = scope.depth;
    translator->function_depth = scope.function_depth;
}

void translator_bind(Translator *translator, const Variable *variable, Operand operand) {
    (void)VECTOR_PUSH(translator->task, &translator->bindings, (Binding){variable, operand});
}

const Binding *find_binding(const Translator *translator, const Variable *variable) {
    for (int64_t i = translator->bindings.count - 1; i >= 0; i--) {
        if (translator->bindings.items[i].variable == variable) {
            return &translator->bindings.items[i];
        }
    }
    return NULL;
}

// A machine takes parameters without checking their domains, so hosted code assumes nothing.
Operand translator_operand(Translator *translator, const Variable *variable) {
    const Binding *binding = find_binding(translator, variable);
    if (binding) {
        return binding->operand;
    }
    if (variable->kind != VARIABLE_PARAMETER) {
        task_record(translator->task, FAILURE_LIMIT, NOWHERE, "%s has no value in generated code",
                    variable->name);
        return (Operand){.text = "", .interval = ANY_INTEGER};
    }
    const Declaration *declaration = &translator->game->parameters[variable->slot];
    return (Operand){.text = translator->parameters[variable->slot],
                     .interval = translator->dialect.hosted
                                     ? ANY_INTEGER
                                     : interval_of_domain(translator, declaration)};
}

// What `canon` gives need not be in the domain.
const char *translator_bind_state(Translator *translator) {
    const Game *game = translator->game;
    Text text = {.task = translator->task};
    for (int i = 0; i < game->state_count; i++) {
        const Variable *variable = &game->state[i].variable;
        Operand operand = {.text = translator_local_name(translator, variable->name),
                           .interval = game->canon
                                           ? ANY_INTEGER
                                           : interval_of_domain(translator, &game->state[i])};
        translator_bind(translator, variable, operand);
        text_format(&text, "%s%s %s", i > 0 ? ", " : "", translate_type(variable->type),
                    operand.text);
    }
    Operand turn = {.text = "0", .interval = {0, game->partizan}};
    if (game->partizan) {
        turn.text = translator_local_name(translator, "turn");
        text_format(&text, ", Int %s", turn.text);
    }
    translator_bind(translator, game->turn, turn);
    return finish_text(translator, &text);
}
