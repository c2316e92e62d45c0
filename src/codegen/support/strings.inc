// Decodes UTF-8.
static List string_of(const char *bytes) {
    Builder builder = {0, 0, 0};
    for (const unsigned char *byte = (const unsigned char *)bytes; *byte;) {
        int more = (*byte >= 0xC0) + (*byte >= 0xE0) + (*byte >= 0xF0);
        Int code = *byte++ & (more ? 0x3F >> more : 0xFF);
        for (; more > 0 && *byte; more--) {
            code = code << 6 | (*byte++ & 0x3F);
        }
        add_item(&builder, of_integer(code));
    }
    return built(&builder);
}

static inline Int valid_character(Int code) {
    REQUIRE(code > 0 && code <= 0x10FFFF && (code < 0xD800 || code > 0xDFFF));
    return code;
}

// Where a part first occurs in a string at or after a place, or -1.
static Int part_index(List string, List part, Int start) {
    for (; start + part->length <= string->length; start++) {
        Int i = 0;
        while (i < part->length && string->items[start + i].integer == part->items[i].integer) {
            i++;
        }
        SPEND(1 + i);
        if (i == part->length) {
            return start;
        }
    }
    return -1;
}

static Int part_count(List string, List part) {
    Int found = 0;
    for (Int i = 0; (i = part_index(string, part, i)) >= 0; i += larger(part->length, 1)) {
        found++;
    }
    return found;
}

static List pieces_of(List string, List separator) {
    REQUIRE(separator->length > 0);
    Builder builder = {0, 0, 0};
    for (Int start = 0, end = 0; end >= 0; start = end + separator->length) {
        end = part_index(string, separator, start);
        add_item(&builder, of_list(sliced(string, start, end < 0 ? string->length : end)));
    }
    return built(&builder);
}

static List joined(List strings) {
    Int length = 0;
    SPEND(strings->length);
    for (Int i = 0; i < strings->length; i++) {
        length += strings->items[i].list->length;
    }
    List result;
    Value *items = new_list(length, &result);
    for (Int i = 0; i < strings->length; i++) {
        items = copy_items(items, strings->items[i].list->items, strings->items[i].list->length);
    }
    return result;
}

static inline Int digit_value(Int code, Int base) {
    REQUIRE(base >= 2 && base <= 36);
    REQUIRE(between(code, '0', '9') || between(code, 'A', 'Z') || between(code, 'a', 'z'));
    Int digit = code <= '9' ? code - '0' : (code | 32) - 'a' + 10;
    REQUIRE(digit < base);
    return smaller(digit, base);
}

static Int parse_integer(List string, Int base) {
    Int first = at(string, 0).integer, sign = first == '-' ? -1 : 1, result = 0;
    REQUIRE(string->length > (first == '-' || first == '+'));
    SPEND(string->length);
    for (Int i = first == '-' || first == '+'; i < string->length; i++) {
        Int digit = sign * digit_value(string->items[i].integer, base);
        PRODUCT_FITS(result, base);
        ADD_FITS(result * base, digit);
        result = result * base + digit;
    }
    return result;
}

static void add_shown(Builder *builder, const char *shape, Value value) {
    if (*shape == 'i') {
        char backwards[40];
        int length = 0;
        for (Int rest = value.integer; rest != 0 || length == 0; rest /= 10) {
            backwards[length++] = (char)('0' + absolute(rest % 10));
        }
        if (value.integer < 0) {
            backwards[length++] = '-';
        }
        SPEND(length);
        while (length > 0) {
            add_item(builder, of_integer(backwards[--length]));
        }
        return;
    }
    const char *inner = 0;
    SPEND(value.list->length);
    for (Int i = 0; i < value.list->length; i++) {
        if (*shape == 's' || i > 0) {
            add_item(builder, *shape == 's' ? value.list->items[i] : of_integer(' '));
        }
        if (*shape != 's') {
            inner = item_shape(shape, inner);
            add_shown(builder, inner, value.list->items[i]);
        }
    }
}

// A value as it is printed: flat, with spaces between its items.
static List shown(const char *shape, Value value) {
    Builder builder = {0, 0, 0};
    add_shown(&builder, shape, value);
    return built(&builder);
}
