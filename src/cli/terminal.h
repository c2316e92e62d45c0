// What a stream can show: its width, and colour where it is a terminal that wants it.
#pragma once

#include "base/text.h"

typedef struct {
    bool interactive; // a terminal on which a line can be redrawn
    bool colour;
    int columns; // the terminal's, or else COLUMNS, or else 100
} Terminal;

typedef enum {
    STYLE_PLAIN,
    STYLE_STRONG,
    STYLE_FAINT,
    STYLE_ACCENT,
    STYLE_GOOD,
    STYLE_DOUBT,
    STYLE_BAD,
} TerminalStyle;

Terminal terminal_of(int descriptor);

// The escape sequences around text of a style, or "" without colour.
const char *terminal_begin(const Terminal *terminal, TerminalStyle style);
const char *terminal_end(const Terminal *terminal, TerminalStyle style);

void terminal_append(const Terminal *terminal, Text *text, TerminalStyle style, const char *string);

// Appends the first line of `lines` from the column `indent`, where the text already stands, broken
// between words to fit. Returns the lines after it.
const char *terminal_append_wrapped(const Terminal *terminal, Text *text, int indent,
                                    const char *lines);

// The columns that a string takes.
int64_t string_width(const char *string);
