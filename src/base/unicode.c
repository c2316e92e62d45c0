#include "base/unicode.h"

#include <string.h>

enum { REPLACEMENT_CHARACTER = 0xFFFD, BYTE_ORDER_MARK = 0xFEFF };

typedef struct {
    uint32_t first;
    uint32_t last;
} Span;

static bool in_spans(uint32_t code_point, const Span *spans, int count) {
    for (int i = 0; i < count; i++) {
        if (spans[i].first <= code_point && code_point <= spans[i].last) {
            return true;
        }
    }
    return false;
}

static bool is_surrogate(uint32_t code_point) {
    return code_point >= 0xD800 && code_point <= 0xDFFF;
}

size_t utf8_encode(uint32_t code_point, char bytes[UTF8_LONGEST]) {
    if (code_point < 0x80) {
        bytes[0] = (char)code_point;
        return 1;
    }
    if (code_point > LAST_CODE_POINT || is_surrogate(code_point)) {
        code_point = REPLACEMENT_CHARACTER;
    }
    size_t length = 2 + (code_point >= 0x800) + (code_point >= 0x10000);
    for (size_t i = length - 1; i > 0; i--) {
        bytes[i] = (char)(0x80 | (code_point & 0x3F));
        code_point >>= 6;
    }
    bytes[0] = (char)((0xFF00U >> length) | code_point);
    return length;
}

uint32_t utf8_decode(const char **cursor, const char *end) {
    static const uint32_t smallest[] = {0, 0x80, 0x800, 0x10000};
    const unsigned char *bytes = (const unsigned char *)(*cursor)++;
    if (bytes[0] < 0x80) {
        return bytes[0];
    }
    int following = (bytes[0] >= 0xC0) + (bytes[0] >= 0xE0) + (bytes[0] >= 0xF0);
    if (following == 0 || bytes[0] > 0xF4 || end - *cursor < following) {
        return NOT_A_CHARACTER;
    }
    uint32_t code_point = bytes[0] & (0x3FU >> following);
    for (int i = 1; i <= following; i++) {
        if ((bytes[i] & 0xC0) != 0x80) {
            return NOT_A_CHARACTER;
        }
        code_point = code_point << 6 | (bytes[i] & 0x3F);
    }
    if (code_point < smallest[following] || code_point > LAST_CODE_POINT ||
        is_surrogate(code_point)) {
        return NOT_A_CHARACTER;
    }
    *cursor += following;
    return code_point;
}

// For UTF-16, which byte of a pair is the high one; otherwise -1. Without a byte-order mark it
// shows in the zero bytes of ASCII characters, which no other text has.
static int utf16_high_byte(const Text *text) {
    const unsigned char *bytes = (const unsigned char *)text->bytes;
    size_t sample = (text->length < 512 ? text->length : 512) / 2;
    for (int high = 0; high < 2 && sample > 0; high++) {
        size_t ascii = 0;
        for (size_t i = 0; i < sample; i++) {
            ascii += bytes[2 * i + high] == 0 && bytes[2 * i + 1 - high] != 0;
        }
        if ((bytes[high] == 0xFE && bytes[1 - high] == 0xFF) || 3 * ascii > sample) {
            return high;
        }
    }
    return -1;
}

static bool convert_utf16(Text *text, int high) {
    const unsigned char *bytes = (const unsigned char *)text->bytes;
    Text converted = {.task = text->task};
    for (size_t i = 0; i + 1 < text->length; i += 2) {
        uint32_t unit = (uint32_t)bytes[i + high] << 8 | bytes[i + 1 - high];
        if ((unit & 0xFC00) == 0xD800 && i + 3 < text->length &&
            (bytes[i + 2 + high] & 0xFC) == 0xDC) {
            i += 2;
            uint32_t low = (bytes[i + high] & 3U) << 8 | bytes[i + 1 - high];
            unit = 0x10000 + ((unit & 0x3FF) << 10 | low);
        }
        text_append_character(&converted, unit);
    }
    if (text->length % 2 == 1) {
        text_append_character(&converted, REPLACEMENT_CHARACTER);
    }
    text_free(text);
    *text = converted;
    return !text->failed;
}

bool unicode_normalise(Text *text) {
    int high = utf16_high_byte(text);
    if (text->failed || (high >= 0 && !convert_utf16(text, high))) {
        return false;
    }
    size_t kept = 0;
    size_t start = strncmp(text_string(text), "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
    for (size_t i = start; i < text->length; i++) {
        if (text->bytes[i] != '\r') {
            text->bytes[kept++] = text->bytes[i];
        } else if (text->bytes[i + 1] != '\n') {
            text->bytes[kept++] = '\n';
        }
    }
    text_truncate(text, kept);
    return true;
}

void unicode_append_valid(Text *text, const char *bytes, size_t length) {
    for (const char *cursor = bytes; cursor < bytes + length;) {
        uint32_t code_point = utf8_decode(&cursor, bytes + length);
        text_append_character(text, code_point == 0 ? REPLACEMENT_CHARACTER : code_point);
    }
}

bool unicode_is_space(uint32_t code_point) {
    static const Span spaces[] = {
        {'\t', '\r'},     {' ', ' '},       {0x85, 0x85},     {0xA0, 0xA0},     {0x1680, 0x1680},
        {0x2000, 0x200A}, {0x2028, 0x2029}, {0x202F, 0x202F}, {0x205F, 0x205F}, {0x3000, 0x3000}};
    return in_spans(code_point, spaces, COUNT_OF(spaces));
}

bool unicode_is_invisible(uint32_t code_point) {
    static const Span invisible[] = {
        {0xAD, 0xAD}, {0x200B, 0x200F}, {0x2060, 0x2064}, {BYTE_ORDER_MARK, BYTE_ORDER_MARK}};
    return in_spans(code_point, invisible, COUNT_OF(invisible));
}

uint32_t unicode_plain_form(uint32_t code_point) {
    if (code_point >= 0xFF01 && code_point <= 0xFF5E) {
        return code_point - 0xFF01 + '!';
    }
    switch (code_point) {
    case 0x2018:
    case 0x2019:
        return '\'';
    case 0x201C:
    case 0x201D:
    case 0x201E:
        return '"';
    case 0x2010:
    case 0x2011:
    case 0x2212:
        return '-';
    case 0xB7:
    case 0xD7:
    case 0x2217:
    case 0x22C5:
        return '*';
    default:
        return code_point;
    }
}

bool unicode_is_letter(uint32_t code_point) {
    static const Span others[] = {
        {0, 0xBF},        {0xD7, 0xD7},     {0xF7, 0xF7},       {0x1680, 0x1680},
        {0x2000, 0x207F}, {0x20A0, 0x20CF}, {0x2150, 0x2BFF},   {0x2E00, 0x2E7F},
        {0x3000, 0x3004}, {0x3008, 0x3020}, {0xE000, 0xF8FF},   {0xFE00, 0xFE6F},
        {0xFEFF, 0xFF65}, {0xFFE0, 0xFFFF}, {0x1F000, 0x1FAFF}, {0xE0000, NOT_A_CHARACTER}};
    return !in_spans(code_point, others, COUNT_OF(others));
}
