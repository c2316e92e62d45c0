// Puts on one line what a contestant would: a guarded statement, and a function or a type that is
// short. It goes by the layout of the text, in which each block opens at the end of a line.
#include <string.h>

#include "codegen/writer.h"

static const char *next_line(const char *line) {
    size_t length = strcspn(line, "\n");
    return line + length + (line[length] == '\n');
}

static bool line_starts(const char *line, const char *start) {
    return strncmp(line + strspn(line, " "), start, strlen(start)) == 0;
}

static bool line_ends(const char *line, const char *end) {
    size_t length = strcspn(line, "\n");
    return length >= strlen(end) && strncmp(line + length - strlen(end), end, strlen(end)) == 0;
}

// A whole statement or member, with no block and no comment.
static bool is_simple(const char *line) {
    size_t plain = 0;
    while (line[plain] && !strchr("{}\n", line[plain]) && strncmp(line + plain, "//", 2) != 0) {
        plain++;
    }
    return line[plain] == '\n' && line_ends(line, ";");
}

static void append_trimmed(Text *text, const char *line) {
    line += strspn(line, " ");
    text_format(text, " %.*s", (int)strcspn(line, "\n"), line);
}

// A declaration needs its braces. It starts with two words, as `return x` and `goto x` do too.
static bool is_declaration(const char *line) {
    const char *cursor = line;
    size_t length = 0;
    const char *first = next_identifier(&cursor, &length);
    return first == line + strspn(line, " ") && !line_starts(line, "return ") && cursor[0] == ' ' &&
           next_identifier(&cursor, &length) <= first + strcspn(first, "=(;");
}

// Appends the block that a line opens as one line, and returns the line after it. Returns NULL and
// appends nothing where the block is to stay as it is.
static const char *append_joined(Text *text, const char *head) {
    bool is_guard =
        line_starts(head, "if (") || line_starts(head, "for (") || line_starts(head, "while (");
    bool is_type = line_starts(head, "typedef ") || line_starts(head, "struct ");
    if (!line_ends(head, " {") || (!is_guard && !is_type && !line_starts(head, "static "))) {
        return NULL;
    }
    size_t start = text->length;
    text_append_bytes(text, head, strcspn(head, "\n") - (is_guard ? 2 : 0));
    const char *line = next_line(head);
    int count = 0;
    for (; is_simple(line) && !(is_guard && is_declaration(line)); line = next_line(line)) {
        append_trimmed(text, line);
        count++;
    }
    if (!is_guard) {
        append_trimmed(text, line);
    }
    bool closes = line_starts(line, is_type ? "}" : "}\n");
    if (!closes || (count != 1 && !is_type && !line_starts(head, "static inline ")) ||
        text->length - start >= LINE_WIDTH) {
        text_truncate(text, start);
        return NULL;
    }
    text_append(text, "\n");
    return next_line(line);
}

const char *compacted(Translator *translator, const char *code) {
    if (translator->dialect.hosted || translator->dialect.python) {
        return code;
    }
    Text text = {.task = translator->task};
    while (*code) {
        const char *rest = append_joined(&text, code);
        if (!rest) {
            rest = next_line(code);
            text_append_bytes(&text, code, rest - code);
        }
        code = rest;
    }
    return finish_text(translator, &text);
}

// Whether a text is all of a line that declares plain variables, of the type that it starts with.
static bool declares_variables(const char *text, size_t type_length) {
    static const char PLAIN[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_, ";
    return strcmp(text + type_length + strspn(text + type_length, PLAIN), ";\n") == 0;
}

bool append_to_declaration(Text *program, const char *line) {
    static const char *const types[] = {"static Int ", "static List ", "static int ",
                                        "static long long "};
    const char *all = text_string(program);
    const char *last = all + program->length - (program->length > 0);
    while (last > all && last[-1] != '\n') {
        last--;
    }
    for (int i = 0; i < COUNT_OF(types); i++) {
        size_t length = strlen(types[i]);
        if (starts_with(line, types[i]) && starts_with(last, types[i]) &&
            declares_variables(line, length) && declares_variables(last, length) &&
            strlen(last) + strlen(line) - length < LINE_WIDTH) {
            text_truncate(program, program->length - 2);
            text_format(program, ", %s", line + length);
            return true;
        }
    }
    return false;
}
