// Takes out of standalone C the management of memory that it turns out not to need. The writers
// give back memory wherever a call might build a list; only the whole program shows whether one
// does.
#include <string.h>

#include "codegen/writer.h"

// The text without the lines that begin in some way, after their indentation.
static const char *without_lines(Translator *translator, const char *text, const char *start) {
    Text kept = {.task = translator->task};
    while (*text) {
        size_t length = strcspn(text, "\n");
        length += text[length] == '\n';
        if (!starts_with(text + strspn(text, " "), start)) {
            text_append_bytes(&kept, text, length);
        }
        text += length;
    }
    return finish_text(translator, &kept);
}

static const char *without_needless_marks(Translator *translator, const char *text) {
    if (!mentions(text, "memory_mark") || translator_leaves_lists(translator, text)) {
        return text;
    }
    return without_lines(translator, without_lines(translator, text, "Mark "), "release_to(");
}

static void redefine(Translator *translator, const char *name, const char *text) {
    Definition *definition = definition_named(translator, name, strlen(name));
    if (definition) {
        definition->text = text;
    }
}

const char *simplify_memory(Translator *translator, const char *rest) {
    for (int64_t i = 0; i < translator->definitions.count; i++) {
        Definition *definition = &translator->definitions.items[i];
        if (definition->text && !definition->is_support) {
            definition->text = without_needless_marks(translator, definition->text);
        }
    }
    if (!translator_reaches(translator, rest, "allocate")) {
        rest = without_needless_marks(translator, rest);
    }
    if (translator_reaches(translator, rest, "release_to")) {
        return rest;
    }
    // Every list lasts, so there is no use for blocks or for lasting copies.
    redefine(translator, "allocate", "#define allocate malloc\n");
    redefine(translator, "allocate_index", "#define allocate_index malloc\n");
    for (int64_t i = 0; i < translator->definitions.count; i++) {
        Definition *definition = &translator->definitions.items[i];
        if (definition->runs_once) {
            definition->text = without_lines(translator, definition->text, "MAKE_LASTING(");
        }
    }
    if (!translator_reaches(translator, rest, "allocate_lasting")) {
        redefine(translator, "forget_helpers",
                 "static void forget_helpers(void) {\n    current_era++;\n}\n");
    }
    return rest;
}
