// A translator's life, and the C spelling of types and text.
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "codegen/writer.h"

Translator *translator_create(const Game *game, const Dialect *dialect) {
    Task *task = game->task;
    Translator *translator = memory_allocate(task, 1, sizeof *translator);
    if (!translator) {
        return NULL;
    }
    translator->game = game;
    translator->task = task;
    translator->dialect = *dialect;
    translator->arena.task = task;
    translator->global_names.task = task;
    translator->past_local_names.task = task;
    if (dialect->machine) {
        analyser_open_machine(&translator->analyser, dialect->machine);
    } else {
        // A machine takes parameters without checking their domains.
        analyser_open(&translator->analyser, game, !dialect->hosted);
    }
    if (dialect->hosted) {
        translator->analyser.integers = interval_between(INT64_MIN, INT64_MAX);
    }
    add_standard_support(translator);
    for (const char *name = dialect->reserved; name && *name; name += strspn(name, " ")) {
        reserve_global_name(translator, name, strcspn(name, " "));
        name += strcspn(name, " ");
    }
    translator->parameters =
        arena_allocate(&translator->arena, game->parameter_count + 1, sizeof(const char *));
    translator->columns =
        arena_allocate(&translator->arena, game->parameter_count + 1, sizeof(Columns));
    for (int i = 0; i < game->parameter_count && translator->parameters && translator->columns;
         i++) {
        const Variable *variable = &game->parameters[i].variable;
        bool is_case = game->parameters[i].origin == ORIGIN_CASE && !dialect->python;
        const char *name =
            translator_global_name(translator, is_case ? "case_number" : variable->name);
        translator->parameters[i] = name;
        translator_define(translator, name,
                          dialect->python
                              ? ""
                              : translator_format(translator, "static %s %s;\n",
                                                  translate_type(variable->type), name));
        translator->columns[i] = define_columns(translator, i);
    }
    if (task_failed(task)) {
        translator_destroy(translator);
        return NULL;
    }
    return translator;
}

void translator_destroy(Translator *translator) {
    if (!translator) {
        return;
    }
    arena_free(&translator->arena);
    key_set_free(&translator->global_names);
    key_set_free(&translator->past_local_names);
    VECTOR_FREE(&translator->definitions);
    VECTOR_FREE(&translator->definition_of);
    VECTOR_FREE(&translator->helper_names);
    VECTOR_FREE(&translator->helpers_to_write);
    VECTOR_FREE(&translator->lines);
    VECTOR_FREE(&translator->bindings);
    analyser_close(&translator->analyser);
    VECTOR_FREE(&translator->names);
    VECTOR_FREE(&translator->pending);
    memory_free(translator);
}

const char *format_list(Translator *translator, const char *format, va_list arguments) {
    va_list again;
    va_copy(again, arguments);
    size_t size = (size_t)vsnprintf(NULL, 0, format, again) + 1;
    va_end(again);
    bool may_go_on =
        !task_failed(translator->task) && task_charge(translator->task, 1 + (int64_t)size / 64);
    char *text = may_go_on ? arena_take(&translator->arena, size) : NULL;
    if (!text) {
        return "";
    }
    vsnprintf(text, size, format, arguments);
    return text;
}

const char *translator_format(Translator *translator, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *text = format_list(translator, format, arguments);
    va_end(arguments);
    return text;
}

const char *finish_text(Translator *translator, Text *text) {
    const char *finished = text_finish(text, &translator->arena);
    return finished ? finished : "";
}

bool translator_remembers_input(Translator *translator) {
    write_helpers(translator);
    return translator->remembers_input;
}

const char *translator_parameter(Translator *translator, int index) {
    return translator->parameters[index];
}

const char *translate_type(const Type *type) {
    return type_is_sequence(type) ? "List" : "Int";
}

static void append_shape(Text *text, const Type *type) {
    if (type->kind == TYPE_STRING || !type_is_sequence(type)) {
        text_append(text, type->kind == TYPE_STRING ? "s" : "i");
    } else if (type->kind == TYPE_LIST) {
        text_append(text, "[");
        append_shape(text, type->items[0]);
    } else {
        text_append(text, "(");
        for (int i = 0; i < type->count; i++) {
            append_shape(text, type->items[i]);
        }
        text_append(text, ")");
    }
}

const char *translate_shape(Translator *translator, const Type *type) {
    Text text = {.task = translator->task};
    text_append(&text, "\"");
    append_shape(&text, type);
    text_append(&text, "\"");
    translator->has_nested_shape |= text.length > 2 && strpbrk(text.bytes + 2, "s[(") != NULL;
    return finish_text(translator, &text);
}

// Octal escapes have a fixed length, and an escaped `?` cannot end the start of a trigraph.
const char *translate_literal(Translator *translator, const char *bytes, size_t length) {
    Text text = {.task = translator->task};
    bool python = translator->dialect.python;
    text_append(&text, "\"");
    for (size_t i = 0; i < length; i++) {
        unsigned char byte = (unsigned char)bytes[i];
        if (python && byte >= 0x80) {
            text_append_bytes(&text, bytes + i, 1);
        } else if (byte == '"' || byte == '\\' ||
                   (!python && byte == '?' && i > 0 && bytes[i - 1] == '?')) {
            text_format(&text, "\\%c", byte);
        } else if (byte == '\n') {
            text_append(&text, "\\n");
        } else {
            text_format(&text, byte < ' ' || byte > '~' ? "\\%03o" : "%c", byte);
        }
    }
    text_append(&text, "\"");
    return finish_text(translator, &text);
}
