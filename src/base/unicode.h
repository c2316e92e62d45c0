// UTF-8, and the forms in which people save and paste text.
#pragma once

#include "base/text.h"

enum {
    LAST_CODE_POINT = 0x10FFFF,
    NOT_A_CHARACTER = 0x110000, // what a byte that is not UTF-8 decodes to
};

// Reads the character at `*cursor`, which must be before `end`, and moves past it.
uint32_t utf8_decode(const char **cursor, const char *end);

// The name of the UTF-16 encoding that a file's first two bytes show, by a byte-order mark or as an
// ASCII character. NULL for any other file.
const char *unicode_utf16_encoding(const Text *text);

// Rewrites a file's contents as UTF-8 with "\n" line ends: it converts UTF-16, drops a byte-order
// mark, and folds CRLF and CR. Bytes of a legacy encoding stay as they are.
bool unicode_normalise(Text *text);

// Replaces each byte that is not UTF-8, and each zero byte, so that the text can go into JSON.
void unicode_append_valid(Text *text, const char *bytes, size_t length);

// White space of any width, the non-breaking kinds included.
bool unicode_is_space(uint32_t code_point);

// Zero-width spaces and joiners, direction marks, soft hyphens and byte-order marks.
bool unicode_is_invisible(uint32_t code_point);

// The ASCII character that a full-width form, curly quote, minus or multiplication sign stands
// for. Any other character is returned as it is.
uint32_t unicode_plain_form(uint32_t code_point);

// Whether a character outside ASCII can be part of a name: all but spaces, operators and the
// punctuation that scripts share.
bool unicode_is_letter(uint32_t code_point);

// Control characters, which must not reach a terminal.
bool unicode_is_control(uint32_t code_point);

// The columns that a character takes: 2 for Hangul and other wide ones, 0 for marks, and 1 for a
// control character, which is shown as a space.
int unicode_width(uint32_t code_point);
