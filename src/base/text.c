#include "base/text.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "base/numbers.h"

static bool make_room(Text *text, size_t added) {
    if (!text->failed && text->length + added >= text->capacity) {
        size_t capacity = text->length + added + text->capacity / 2 + 64;
        char *bytes = memory_resize(text->task, text->bytes, capacity, 1);
        text->failed = !bytes;
        if (bytes) {
            text->bytes = bytes;
            text->capacity = capacity;
        }
    }
    return !text->failed;
}

void text_append_bytes(Text *text, const char *bytes, size_t length) {
    if (length > 0 && make_room(text, length)) {
        memcpy(text->bytes + text->length, bytes, length);
        text->length += length;
        text->bytes[text->length] = '\0';
    }
}

void text_append(Text *text, const char *string) {
    text_append_bytes(text, string, strlen(string));
}

void text_format_list(Text *text, const char *format, va_list arguments) {
    va_list again;
    va_copy(again, arguments);
    int length = vsnprintf(NULL, 0, format, arguments);
    if (length > 0 && make_room(text, length)) {
        vsnprintf(text->bytes + text->length, (size_t)length + 1, format, again);
        text->length += length;
    }
    va_end(again);
}

void text_format(Text *text, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    text_format_list(text, format, arguments);
    va_end(arguments);
}

void text_append_integer(Text *text, int64_t integer) {
    char digits[LONGEST_INTEGER];
    const char *first = integer_digits(digits + sizeof digits, integer);
    text_append_bytes(text, first, digits + sizeof digits - first);
}

void text_append_count(Text *text, int64_t count) {
    if (count > -1000 && count < 1000) {
        text_append_integer(text, count);
        return;
    }
    text_append_count(text, count / 1000);
    text_format(text, ",%03d", (int)imaxabs(count % 1000));
}

void text_truncate(Text *text, size_t length) {
    if (length < text->length) {
        text->length = length;
        text->bytes[length] = '\0';
    }
}

char *text_finish(Text *text, Arena *arena) {
    char *copy = text->failed ? NULL : arena_copy(arena, text->bytes, text->length);
    text_free(text);
    return copy;
}

void text_free(Text *text) {
    memory_free(text->bytes);
    *text = (Text){.task = text->task};
}
