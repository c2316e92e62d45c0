#include "cli/manual.h"

#include "base/embedded.h"
#include "base/text.h"

extern const EmbeddedFile embedded_manual[];

const char *manual_find(const char *name) {
    const EmbeddedFile *page = embedded_manual;
    while (page->name && strcmp(page->name, name) != 0) {
        page++;
    }
    return page->text;
}

static const char *next_line(const char *line) {
    line += strcspn(line, "\n");
    return line + (*line == '\n');
}

// Appends prose as one line, without the marks of links and bold words.
static void append_plain(Text *plain, const char *start, const char *end) {
    bool in_code = false;
    for (const char *at = start; at < end; at++) {
        in_code ^= *at == '`';
        if (*at == '\n') {
            text_append(plain, " ");
            at += strspn(at + 1, " ");
        } else if (!in_code && starts_with(at, "](")) {
            at += strcspn(at, ")");
        } else if (!(!in_code && (*at == '[' || *at == '*')) && !starts_with(at, "\\|")) {
            text_append_bytes(plain, at, 1);
        }
    }
}

static void append_prose(Text *text, const Terminal *terminal, const char *lead, const char *start,
                         const char *end) {
    Text plain = {.task = text->task};
    append_plain(&plain, start, end);
    text_append(text, lead);
    terminal_append_wrapped(terminal, text, (int)strlen(lead), text_string(&plain));
    text_free(&plain);
}

// A row of two cells becomes a term, and its meaning below. The header is left out.
static void append_row(Text *text, const Terminal *terminal, const char *line) {
    const char *end = line + strcspn(line, "\n") - strlen(" |");
    const char *middle = strstr(line, " | ");
    if (starts_with(line, "|-") || starts_with(next_line(line), "|-") || !middle) {
        return;
    }
    text_append(text, terminal_begin(terminal, STYLE_ACCENT));
    append_prose(text, terminal, "  ", line + strlen("| "), middle);
    text_append(text, terminal_end(terminal, STYLE_ACCENT));
    if (middle + strlen(" | ") < end) {
        append_prose(text, terminal, "      ", middle + strlen(" | "), end);
    }
}

// Appends a block of code, and returns the line after it.
static const char *append_code(Text *text, const char *fence) {
    const char *line = next_line(fence);
    for (; *line && !starts_with(line, "```"); line = next_line(line)) {
        text_append(text, *line == '\n' ? "" : "    ");
        text_append_bytes(text, line, next_line(line) - line);
    }
    return next_line(line);
}

void manual_append(Text *text, const Terminal *terminal, const char *page) {
    for (const char *line = page, *next = NULL; *line; line = next) {
        next = next_line(line);
        if (starts_with(line, "```")) {
            next = append_code(text, line);
        } else if (*line == '#') {
            text_append(text, terminal_begin(terminal, STYLE_STRONG));
            append_prose(text, terminal, "", line + strspn(line, "# "), next - 1);
            text_append(text, terminal_end(terminal, STYLE_STRONG));
        } else if (*line == '|') {
            append_row(text, terminal, line);
        } else if (*line == '\n') {
            text_append(text, "\n");
        } else {
            while (*next && *next != '\n' && !starts_with(next, "- ")) {
                next = next_line(next);
            }
            bool is_item = starts_with(line, "- ");
            append_prose(text, terminal, is_item ? "- " : "", line + (is_item ? 2 : 0), next - 1);
        }
    }
}
