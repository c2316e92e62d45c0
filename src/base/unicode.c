#include "base/unicode.h"

#include <errno.h>
#include <iconv.h>
#include <string.h>
#include <utf8proc.h>

enum { REPLACEMENT_CHARACTER = 0xFFFD, BYTE_ORDER_MARK = 0xFEFF };

void text_append_character(Text *text, uint32_t code_point) {
    bool valid = code_point <= LAST_CODE_POINT && utf8proc_codepoint_valid((int32_t)code_point);
    uint8_t bytes[4];
    size_t length =
        utf8proc_encode_char(valid ? (int32_t)code_point : REPLACEMENT_CHARACTER, bytes);
    text_append_bytes(text, (const char *)bytes, length);
}

uint32_t utf8_decode(const char **cursor, const char *end) {
    int32_t code_point = 0;
    ptrdiff_t length = utf8proc_iterate((const uint8_t *)*cursor, end - *cursor, &code_point);
    *cursor += length > 0 ? length : 1;
    return length > 0 ? (uint32_t)code_point : NOT_A_CHARACTER;
}

const char *unicode_utf16_encoding(const Text *text) {
    const char *bytes = text->bytes;
    if (text->length < 2) {
        return NULL;
    }
    if (memcmp(bytes, "\xFF\xFE", 2) == 0 || (bytes[0] && !bytes[1])) {
        return "UTF-16LE";
    }
    return memcmp(bytes, "\xFE\xFF", 2) == 0 || (!bytes[0] && bytes[1]) ? "UTF-16BE" : NULL;
}

// Half of a surrogate pair, or an odd last byte, becomes a replacement character.
static bool convert_utf16(Text *text, const char *encoding) {
    iconv_t converter = iconv_open("UTF-8", encoding);
    if ((intptr_t)converter == -1) {
        text->failed = true;
        return task_unable(text->task, "cannot convert %s: %s", encoding, strerror(errno));
    }
    Text converted = {.task = text->task};
    char *next = text->bytes;
    for (size_t left = text->length; left > 0;) {
        char block[4096];
        char *filled = block;
        size_t room = sizeof block;
        bool broken = iconv(converter, &next, &left, &filled, &room) == SIZE_MAX && errno != E2BIG;
        text_append_bytes(&converted, block, sizeof block - room);
        if (broken) {
            text_append_character(&converted, REPLACEMENT_CHARACTER);
            size_t skipped = left < 2 ? left : 2;
            next += skipped;
            left -= skipped;
        }
    }
    iconv_close(converter);
    text_free(text);
    *text = converted;
    return !text->failed;
}

bool unicode_normalise(Text *text) {
    const char *encoding = unicode_utf16_encoding(text);
    if (text->failed || (encoding && !convert_utf16(text, encoding))) {
        return false;
    }
    size_t kept = 0;
    size_t start = starts_with(text_string(text), "\xEF\xBB\xBF") ? 3 : 0;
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

static bool is_between(uint32_t value, uint32_t first, uint32_t last) {
    return first <= value && value <= last;
}

bool unicode_is_space(uint32_t code_point) {
    return is_between(code_point, '\t', '\r') || code_point == 0x85 ||
           is_between(utf8proc_category((int32_t)code_point), UTF8PROC_CATEGORY_ZS,
                      UTF8PROC_CATEGORY_ZP);
}

bool unicode_is_invisible(uint32_t code_point) {
    return code_point == 0xAD || is_between(code_point, 0x200B, 0x200F) ||
           is_between(code_point, 0x2060, 0x2064) || code_point == BYTE_ORDER_MARK;
}

uint32_t unicode_plain_form(uint32_t code_point) {
    static const uint32_t plain_forms[][2] = {
        {0x2018, '\''}, {0x2019, '\''}, {0x201C, '"'}, {0x201D, '"'}, {0x201E, '"'}, {0x2010, '-'},
        {0x2011, '-'},  {0x2212, '-'},  {0xB7, '*'},   {0xD7, '*'},   {0x2217, '*'}, {0x22C5, '*'}};
    for (int i = 0; code_point >= 0x80 && i < COUNT_OF(plain_forms); i++) {
        if (plain_forms[i][0] == code_point) {
            return plain_forms[i][1];
        }
    }
    return is_between(code_point, 0xFF01, 0xFF5E) ? code_point - 0xFF01 + '!' : code_point;
}

bool unicode_is_letter(uint32_t code_point) {
    bool is_sign = is_between(utf8proc_category((int32_t)code_point), UTF8PROC_CATEGORY_NO,
                              UTF8PROC_CATEGORY_CO);
    // Names may hold the signs of a single script, subscripts, and letterlike signs such as ℃.
    bool is_shared =
        code_point <= 0xFF || is_between(code_point, 0x2000, 0x207F) ||
        is_between(code_point, 0x2150, 0x2BFF) || is_between(code_point, 0x3000, 0x3020) ||
        is_between(code_point, 0xFE00, 0xFE6F) || is_between(code_point, 0xFF00, 0xFFFF);
    return code_point <= LAST_CODE_POINT && !unicode_is_space(code_point) &&
           !(is_sign && is_shared);
}

bool unicode_is_control(uint32_t code_point) {
    return utf8proc_category((int32_t)code_point) == UTF8PROC_CATEGORY_CC;
}

int unicode_width(uint32_t code_point) {
    return unicode_is_invisible(code_point) ? 0
           : unicode_is_control(code_point) ? 1
                                            : utf8proc_charwidth((int32_t)code_point);
}
