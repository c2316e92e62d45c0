// The definitions of a program, of which only those that are mentioned get written.
#include <string.h>

#include "base/embedded.h"
#include "codegen/writer.h"

extern const EmbeddedFile embedded_support[];

static Definition *definition_named(Translator *translator, const char *name, size_t length) {
    int64_t number = key_set_find(&translator->global_names, name, length);
    int64_t index = number < 0 ? -1 : translator->definition_of.items[number];
    return index < 0 ? NULL : &translator->definitions.items[index];
}

bool is_defined(Translator *translator, const char *name) {
    return definition_named(translator, name, strlen(name)) != NULL;
}

// A definition takes the place of its declaration, which is then no longer reached.
static void add_definition(Translator *translator, const char *name, size_t length,
                           Definition definition) {
    const Definition *earlier = definition_named(translator, name, length);
    if (earlier && !definition.declaration) {
        definition.declaration = earlier->declaration;
    }
    int64_t number = reserve_global_name(translator, name, length);
    if (number >= 0 && VECTOR_PUSH(translator->task, &translator->definitions, definition)) {
        translator->definition_of.items[number] = translator->definitions.count - 1;
    }
}

void translator_define(Translator *translator, const char *name, const char *text) {
    add_definition(translator, name, strlen(name), (Definition){.text = text});
}

void translator_declare(Translator *translator, const char *name, const char *signature) {
    add_definition(translator, name, strlen(name), (Definition){.declaration = signature});
}

static bool starts_with(const char *text, const char *start) {
    return strncmp(text, start, strlen(start)) == 0;
}

// The name that a paragraph defines: a type's last identifier, or else the first one that is
// followed by what only a declarator is.
static const char *defined_name(const char *paragraph, size_t *length) {
    const char *cursor = paragraph;
    const char *name = next_identifier(&cursor, length);
    if (name && starts_with(name, "define ")) {
        return next_identifier(&cursor, length);
    }
    bool is_type = name && starts_with(name, "typedef ");
    for (const char *next = name; next; next = next_identifier(&cursor, length)) {
        name = next;
        if (!is_type && starts_with(name, "__attribute__")) {
            cursor = strstr(cursor, "))");
        } else if (!is_type && (strchr("([;", *cursor) || starts_with(cursor, " ="))) {
            break;
        }
    }
    return name;
}

static bool is_check(const char *line) {
    static const char *const checks[] = {"REQUIRE", "SPEND", "ADD_FITS", "PRODUCT_FITS"};
    line += strspn(line, " ");
    bool found = false;
    for (int i = 0; i < COUNT_OF(checks); i++) {
        found = found || starts_with(line, checks[i]);
    }
    return found;
}

void translator_add_support(Translator *translator, const char *text) {
    while (*text) {
        Text paragraph = {.task = translator->task};
        while (*text && *text != '\n') {
            size_t length = strcspn(text, "\n");
            length += text[length] == '\n';
            if (translator->dialect.hosted || !is_check(text)) {
                text_append_bytes(&paragraph, text, length);
            }
            text += length;
        }
        text += strspn(text, "\n");
        const char *kept = finish_text(translator, &paragraph);
        size_t length = 0;
        const char *name = defined_name(kept, &length);
        if (name) {
            add_definition(translator, name, length, (Definition){.text = kept});
        }
    }
}

void add_standard_support(Translator *translator) {
    const char *const files[] = {translator->dialect.hosted ? "hosted" : "standalone",
                                 "numbers",
                                 "lists",
                                 "shapes",
                                 "families",
                                 "strings"};
    for (int i = 0; i < COUNT_OF(files); i++) {
        translator_add_support(translator, embedded_text(embedded_support, files[i]));
    }
}

static bool mark_mentioned(Translator *translator, const char *rest) {
    VECTOR(const char *) texts = {0};
    bool succeeded = VECTOR_PUSH(translator->task, &texts, rest);
    while (succeeded && texts.count > 0) {
        const char *cursor = texts.items[--texts.count];
        size_t length = 0;
        for (const char *name = NULL; succeeded && (name = next_identifier(&cursor, &length));) {
            Definition *definition = definition_named(translator, name, length);
            if (definition && !definition->is_used) {
                definition->is_used = true;
                succeeded =
                    !definition->text || VECTOR_PUSH(translator->task, &texts, definition->text);
            }
        }
    }
    VECTOR_FREE(&texts);
    return succeeded;
}

static bool is_one_line(const char *text) {
    const char *end = strchr(text, '\n');
    return !end || end[1] == '\0';
}

// Runs of one-line definitions stand together, and the others apart.
static void append_definition(Text *program, const char *text, bool *after_one_line) {
    text_append(program, *after_one_line && is_one_line(text) ? "" : "\n");
    text_append(program, text);
    *after_one_line = is_one_line(text);
}

bool translator_finish(Translator *translator, const char *rest, Text *program) {
    write_helpers(translator);
    if (task_failed(translator->task) || !mark_mentioned(translator, rest)) {
        return false;
    }
    text_append(program, embedded_text(embedded_support, "values"));
    bool after_one_line = false;
    for (int declares = 1; declares >= 0; declares--) {
        for (int64_t i = 0; i < translator->definitions.count; i++) {
            const Definition *definition = &translator->definitions.items[i];
            const char *text = declares ? definition->declaration : definition->text;
            if (definition->is_used && text) {
                append_definition(program,
                                  declares ? translator_format(translator, "%s;\n", text) : text,
                                  &after_one_line);
            }
        }
    }
    text_format(program, "\n%s", rest);
    return !program->failed && !task_failed(translator->task);
}

bool translator_wrote(Translator *translator, const char *name) {
    const Definition *definition = definition_named(translator, name, strlen(name));
    return definition && definition->is_used;
}
