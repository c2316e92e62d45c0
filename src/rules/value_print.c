// Values as text.
#include <string.h>

#include "base/unicode.h"
#include "rules/big_integer.h"

static void print_integer(Text *text, Width width, Value value) {
    if (!integer_is_big(width, value)) {
        char digits[LONGEST_INTEGER];
        char *end = digits + sizeof digits;
        const char *first = integer_digits(end, value.integer);
        text_append_bytes(text, first, end - first);
        return;
    }
    IntegerView view;
    mpz_srcptr number = integer_view(&view, width, value);
    char *digits = memory_allocate(text->task, mpz_sizeinbase(number, 10) + 2, 1);
    if (digits) {
        text_append(text, mpz_get_str(digits, 10, number));
    }
    text->failed |= !digits;
    memory_free(digits);
}

static bool needs_quotes(const List *string) {
    for (int64_t i = 0; i < string->length; i++) {
        uint32_t character = (uint32_t)string->items[i].integer;
        if (character < ' ' || unicode_is_space(character) ||
            (character < 0x80 && strchr(",[]()\"'\\=", (int)character))) {
            return true;
        }
    }
    return string->length == 0;
}

// ASCII goes out in runs, since an output may have millions of letters.
static void print_string(Text *text, const List *string, bool quoted) {
    char run[256];
    size_t length = 0;
    text_append_bytes(text, "\"", quoted);
    for (int64_t i = 0; i < string->length; i++) {
        uint32_t character = (uint32_t)string->items[i].integer;
        if (quoted && (character == '"' || character == '\\')) {
            run[length++] = '\\';
        }
        if (character < 0x80) {
            run[length++] = (char)character;
        }
        if (character >= 0x80 || length + 2 > sizeof run || i + 1 == string->length) {
            text_append_bytes(text, run, length);
            length = 0;
        }
        if (character >= 0x80) {
            text_append_character(text, character);
        }
    }
    text_append_bytes(text, "\"", quoted);
}

void value_print(Text *text, Width width, Style style, const Type *type, Value value) {
    static const char *const separators[] = {
        [STYLE_FLAT] = " ", [STYLE_TYPED] = ",", [STYLE_LITERAL] = ", "};
    if (!type_is_sequence(type)) {
        print_integer(text, width, value);
        return;
    }
    if (type->kind == TYPE_STRING) {
        print_string(text, value.list,
                     style == STYLE_LITERAL || (style == STYLE_TYPED && needs_quotes(value.list)));
        return;
    }
    const char *brackets = type->kind == TYPE_TUPLE ? "()" : "[]";
    if (style != STYLE_FLAT) {
        text_append_bytes(text, brackets, 1);
    }
    for (int64_t i = 0; i < value.list->length && !text->failed; i++) {
        if (i > 0) {
            text_append(text, separators[style]);
        }
        size_t start = text->length;
        value_print(text, width, style, type_stored_at(type, i), value.list->items[i]);
        // The other styles also report on work that has been stopped, so they must not fail then.
        text->failed |= style == STYLE_FLAT &&
                        !task_charge(text->task, 1 + (int64_t)(text->length - start) / 16);
    }
    if (style != STYLE_FLAT) {
        text_append_bytes(text, brackets + 1, 1);
    }
}
