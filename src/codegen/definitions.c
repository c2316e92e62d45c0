// The definitions of a program, of which only those that are mentioned get written.
#include <assert.h>
#include <string.h>

#include "base/embedded.h"
#include "base/text.h"
#include "codegen/words/words.h"

extern const EmbeddedFile embedded_support[];

Definition *definition_named(Translator *translator, const char *name, size_t length) {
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

// Whether two definitions differ only in their names, which end at the first bracket.
static bool are_twins(const char *first, const char *second, const char *second_name) {
    size_t head = strcspn(second, "([") - strlen(second_name);
    const char *name = first + head;
    return strncmp(first, second, head) == 0 && name[strcspn(name, "([ ")] != ' ' &&
           strcmp(name + strcspn(name, "(["), second + head + strlen(second_name)) == 0;
}

const char *first_twin(Translator *translator, const char *name) {
    const Definition *own = definition_named(translator, name, strlen(name));
    if (!own || task_failed(translator->task) || translator->dialect.hosted ||
        translator->dialect.python) {
        return name;
    }
    Definition *twin = translator->definitions.items;
    while (twin < own && !(twin->is_shared && are_twins(twin->text, own->text, name))) {
        twin++;
    }
    twin->is_shared = true;
    const char *start = twin->text + strcspn(own->text, "([") - strlen(name);
    return translator_format(translator, "%.*s", (int)strcspn(start, "(["), start);
}

void translator_declare(Translator *translator, const char *name, const char *signature) {
    add_definition(translator, name, strlen(name), (Definition){.declaration = signature});
}

// The name that a paragraph defines: a type's last identifier, or else the first one that is
// followed by what only a declarator is.
static const char *defined_name(const char *paragraph, size_t *length) {
    const char *cursor = paragraph;
    const char *name = next_identifier(&cursor, length);
    if (name && (starts_with(name, "define ") || starts_with(name, "import "))) {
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

static bool is_dropped(const Dialect *dialect, const char *line) {
    line += strspn(line, " ");
    if (starts_with(line, "ADD_FITS") || starts_with(line, "PRODUCT_FITS")) {
        return !dialect->hosted && !dialect->overflowing;
    }
    return !dialect->hosted && (starts_with(line, "REQUIRE") || starts_with(line, "SPEND"));
}

// With `replaces` each paragraph takes the place of an earlier one, and otherwise that one counts.
static void add_paragraphs(Translator *translator, const char *text, bool replaces) {
    while (*text) {
        Text paragraph = {.task = translator->task};
        while (*text && *text != '\n') {
            size_t length = strcspn(text, "\n");
            length += text[length] == '\n';
            if (!is_dropped(&translator->dialect, text)) {
                text_append_bytes(&paragraph, text, length);
            }
            text += length;
        }
        text += strspn(text, "\n");
        const char *kept = finish_text(translator, &paragraph);
        size_t length = 0;
        const char *name = defined_name(kept, &length);
        Definition *earlier = name ? definition_named(translator, name, length) : NULL;
        if (earlier && replaces) {
            earlier->text = kept;
        } else if (name && !earlier) {
            add_definition(translator, name, length,
                           (Definition){.text = kept, .is_support = true});
        }
    }
}

void translator_add_support(Translator *translator, const char *text) {
    add_paragraphs(translator, text, false);
}

static void add_support_file(Translator *translator, const char *name) {
    translator_add_support(translator, embedded_text(embedded_support, name));
}

void add_standard_support(Translator *translator) {
    static const char *const shared[] = {"numbers", "lists", "shapes", "families", "strings"};
    const Dialect *dialect = &translator->dialect;
    if (dialect->wide) {
        add_support_file(translator, "wide");
    }
    add_support_file(translator, dialect->python   ? "python"
                                 : dialect->hosted ? "hosted"
                                                   : "standalone");
    for (int i = 0; i < COUNT_OF(shared) && !dialect->python; i++) {
        add_support_file(translator, shared[i]);
    }
    if (!dialect->hosted && !dialect->python) {
        add_support_file(translator, "recursion");
    }
    if (packing_kind(translator) != PACKING_NONE) {
        add_word_support(translator);
    }
    for (const char *const *text = dialect->support; text && *text; text++) {
        translator_add_support(translator, *text);
    }
    translator_add_support(translator, dialect->common ? dialect->common : "");
}

// In C a later definition can be meant only where it is declared. Other mentions of its name are of
// a local variable or a member.
static bool mark_mentioned(Translator *translator, const char *rest, bool only_repeated) {
    Definition *all = translator->definitions.items;
    if (!all) {
        return false;
    }
    Integers open = {0};
    bool succeeded = VECTOR_PUSH(translator->task, &open, INT64_MAX);
    while (succeeded && open.count > 0) {
        int64_t index = open.items[--open.count];
        assert(index == INT64_MAX || all);
        const char *cursor = index == INT64_MAX ? rest : all[index].text;
        size_t length = 0;
        for (const char *name = NULL; succeeded && (name = next_identifier(&cursor, &length));) {
            Definition *found = definition_named(translator, name, length);
            if (found && !found->is_used &&
                (found - all < index || found->declaration || translator->dialect.python)) {
                found->is_used = true;
                succeeded = !found->text || (only_repeated && found->runs_once) ||
                            VECTOR_PUSH(translator->task, &open, found - all);
            }
        }
    }
    VECTOR_FREE(&open);
    return succeeded;
}

static bool reaches(Translator *translator, const char *text, const char *name,
                    bool only_repeated) {
    write_helpers(translator);
    bool reached =
        mark_mentioned(translator, text, only_repeated) && translator_wrote(translator, name);
    for (int64_t i = 0; i < translator->definitions.count; i++) {
        translator->definitions.items[i].is_used = false;
    }
    return reached;
}

bool translator_reaches(Translator *translator, const char *text, const char *name) {
    return reaches(translator, text, name, false);
}

bool translator_leaves_lists(Translator *translator, const char *text) {
    return reaches(translator, text, "allocate", !translator->dialect.hosted);
}

static bool is_one_line(const char *text) {
    const char *end = strchr(text, '\n');
    return !end || end[1] == '\0';
}

// Runs of one-line definitions stand together, under any comment of the first. Others stand apart.
static void append_definition(Text *program, const char *text, bool *after_one_line) {
    text_append(program, *after_one_line && is_one_line(text) ? "" : "\n");
    if (!append_to_declaration(program, text)) {
        text_append(program, text);
    }
    while (starts_with(text, "//") && !is_one_line(text)) {
        text = strchr(text, '\n') + 1;
    }
    *after_one_line = is_one_line(text);
}

static void append_used(Translator *translator, bool declarations, Text *program,
                        bool *after_one_line) {
    for (int64_t i = 0; i < translator->definitions.count; i++) {
        const Definition *definition = &translator->definitions.items[i];
        const char *text = declarations ? definition->declaration : definition->text;
        if (definition->is_used && text && *text) {
            append_definition(program,
                              declarations ? translator_format(translator, "%s;\n", text)
                                           : compacted(translator, text),
                              after_one_line);
        }
    }
}

static bool starts_with_import(const Definition *definition) {
    return definition->is_used && definition->text && starts_with(definition->text, "import ");
}

// Python's imports come first, wherever they were defined.
static void append_imports(Translator *translator, Text *program) {
    for (int64_t i = 0; i < translator->definitions.count; i++) {
        Definition *definition = &translator->definitions.items[i];
        if (starts_with_import(definition)) {
            text_append(program, definition->text);
            definition->text = "";
        }
    }
}

static void append_types(Translator *translator, const char *code, Text *program) {
    text_format(program, "typedef %s Int;\n", translator->dialect.wide ? "__int128" : "long long");
    if (mentions(code, "List") || mentions(code, "Value") || mentions(code, "Sequence")) {
        text_format(program, "\n%s", embedded_text(embedded_support, "values"));
    }
}

bool translator_finish(Translator *translator, const char *rest, Text *program) {
    write_helpers(translator);
    if (!translator->dialect.hosted && !translator->dialect.python) {
        if (!translator->has_nested_shape) {
            add_paragraphs(translator, embedded_text(embedded_support, "flat_shapes"), true);
        }
        rest = simplify_memory(translator, rest);
    }
    if (task_failed(translator->task) || !mark_mentioned(translator, rest, false)) {
        return false;
    }
    bool python = translator->dialect.python;
    Text code = {.task = translator->task};
    bool after_one_line = false;
    if (python) {
        append_imports(translator, program);
    } else {
        append_used(translator, true, &code, &after_one_line);
    }
    append_used(translator, false, &code, &after_one_line);
    text_format(&code, "\n%s", compacted(translator, rest));
    if (!python) {
        append_types(translator, text_string(&code), program);
    }
    text_append(program, text_string(&code));
    text_free(&code);
    return !program->failed && !task_failed(translator->task);
}

bool translator_wrote(Translator *translator, const char *name) {
    const Definition *definition = definition_named(translator, name, strlen(name));
    return definition && definition->is_used;
}
