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

static void print_string(Text *text, const List *string, bool quoted) {
    text_append(text, quoted ? "\"" : "");
    for (int64_t i = 0; i < string->length; i++) {
        uint32_t character = (uint32_t)string->items[i].integer;
        if (quoted && (character == '"' || character == '\\')) {
            text_append(text, "\\");
        }
        text_append_character(text, character);
    }
    text_append(text, quoted ? "\"" : "");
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
    text_append_bytes(text, brackets, style != STYLE_FLAT);
    for (int64_t i = 0; i < value.list->length && !text->failed; i++) {
        text_append(text, i > 0 ? separators[style] : "");
        size_t start = text->length;
        value_print(text, width, style, type_stored_at(type, i), value.list->items[i]);
        // The other styles also report on work that has been stopped, so they must not fail then.
        text->failed |= style == STYLE_FLAT &&
                        !task_charge(text->task, 1 + (int64_t)(text->length - start) / 16);
    }
    text_append_bytes(text, brackets + 1, style != STYLE_FLAT);
}
