// Keeps lines short, and the user's text from ending a comment or meaning something in one.
#include <string.h>

#include "base/unicode.h"
#include "emit/write/program.h"

enum { CONTINUATION = 8 };

static bool ends_with(const Text *text, const char *end) {
    size_t length = strlen(end);
    return text->length >= length && strcmp(text->bytes + text->length - length, end) == 0;
}

// C would read `??/` as a backslash, and Python `coding:` as the file's encoding.
static void append_word(Text *source, const char *word, const char *end) {
    while (word < end) {
        uint32_t character = utf8_decode(&word, end);
        if ((character == '?' && ends_with(source, "?")) ||
            ((character == ':' || character == '=') && ends_with(source, "coding"))) {
            text_append(source, " ");
        }
        bool is_direction = (character >= 0x2028 && character <= 0x202E) ||
                            (character >= 0x2066 && character <= 0x2069);
        if (character >= ' ' && character != NOT_A_CHARACTER && !is_direction &&
            !unicode_is_invisible(character)) {
            text_append_character(source, character);
        }
    }
}

void append_comment(Text *source, const char *text, bool python) {
    while (*(text += strspn(text, " "))) {
        size_t start = source->length;
        text_append(source, python ? "#" : "//");
        do {
            size_t length = strcspn(text, " ");
            text_append(source, " ");
            append_word(source, text, text + length);
            text += length + strspn(text + length, " ");
        } while (*text && source->length - start + strcspn(text, " ") < LINE_WIDTH);
        while (ends_with(source, " ")) {
            text_truncate(source, source->length - 1);
        }
        // A backslash at the end would join the next line to the comment.
        text_append(source, ends_with(source, "\\") ? " .\n" : "\n");
    }
}

static bool may_break_after(const char *line, const char *space) {
    static const char *const ends[] = {",", " &&", " ||", " and", " or", " ?", " :", " else"};
    for (int i = 0; i < COUNT_OF(ends); i++) {
        size_t length = strlen(ends[i]);
        if ((size_t)(space - line) > length && strncmp(space - length, ends[i], length) == 0) {
            return true;
        }
    }
    return starts_with(space, " for ");
}

// Python's lines may break only inside brackets.
static void append_line(Text *source, const char *line, const char *end, bool python) {
    int indent = (int)strspn(line, " ");
    bool is_fixed = line[indent] == '#' || line[indent] == '/';
    const char *written = line;
    const char *last_break = NULL;
    int room = LINE_WIDTH;
    int depth = 0;
    char quote = '\0';
    for (const char *place = line + indent; place < end && !is_fixed; place++) {
        if (quote) {
            quote = *place == quote ? '\0' : quote;
            place += *place == '\\';
        } else if (*place == '"' || *place == '\'') {
            quote = *place;
        } else if (*place == ' ' && (depth > 0 || !python) && may_break_after(line, place)) {
            last_break = place;
        } else {
            depth += (strchr("([{", *place) != NULL) - (strchr(")]}", *place) != NULL);
            is_fixed = !python && place[0] == '/' && place[1] == '/';
        }
        if (place - written >= room && last_break) {
            text_append_bytes(source, written, last_break - written);
            text_format(source, "\n%*s", indent + CONTINUATION, "");
            written = last_break + 1;
            last_break = NULL;
            room = LINE_WIDTH - indent - CONTINUATION;
        }
    }
    text_append_bytes(source, written, end - written);
}

void append_wrapped(Text *source, const char *code, bool python) {
    while (*code) {
        const char *end = code + strcspn(code, "\n");
        end += *end == '\n';
        append_line(source, code, end, python);
        code = end;
    }
}
