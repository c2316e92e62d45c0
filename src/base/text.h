// A growing UTF-8 string.
//
// Start one as `Text text = {.task = task}`, and end it with text_free. After a failed allocation
// further appends do nothing, so a writer needs to check `failed` only once, at its end.
#pragma once

#include <stdarg.h>
#include <string.h>

#include "base/arena.h"

typedef struct {
    Task *task;
    char *bytes; // ends with a zero byte; NULL while nothing was appended
    size_t length;
    size_t capacity;
    bool failed;
} Text;

void text_append_bytes(Text *text, const char *bytes, size_t length);
void text_append(Text *text, const char *string);
void text_append_character(Text *text, uint32_t code_point);
void text_format(Text *text, const char *format, ...) PRINTF_LIKE(2);
void text_format_list(Text *text, const char *format, va_list arguments)
    __attribute__((format(printf, 2, 0)));

// Appends a number in decimal, many times faster than text_format.
void text_append_integer(Text *text, int64_t integer);

// Appends a count as people read it: 1,000,000.
void text_append_count(Text *text, int64_t count);

// The contents, valid until the next change.
static inline const char *text_string(const Text *text) {
    return text->bytes ? text->bytes : "";
}

// Shortens the text to `length` bytes.
void text_truncate(Text *text, size_t length);

// Moves the contents into an arena and frees the text. Returns NULL if any append failed.
char *text_finish(Text *text, Arena *arena);

void text_free(Text *text);

static inline bool starts_with(const char *string, const char *start) {
    return strncmp(string, start, strlen(start)) == 0;
}
