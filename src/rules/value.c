// Making, comparing and copying values.
#include "rules/value.h"

#include <string.h>

#include "base/numbers.h"
#include "base/unicode.h"
#include "rules/big_integer.h"

void integer_to_gmp(Width width, Value value, mpz_t number) {
    IntegerView view;
    mpz_set(number, integer_view(&view, width, value));
}

bool integer_from_gmp(Arena *arena, const mpz_t number, Value *value) {
    if (mpz_cmpabs_ui(number, SMALLEST_BIG_INTEGER) < 0) {
        value->integer = mpz_get_si(number);
        return true;
    }
    size_t size = mpz_size(number) * sizeof(mp_limb_t);
    BigInteger *big = arena_take(arena, sizeof *big + size);
    if (!big || !memory_expect_integer(arena->task, 8 * size)) {
        return false;
    }
    big->limb_count = (int64_t)mpz_size(number);
    memcpy(big->limbs, mpz_limbs_read(number), size);
    value->integer = mpz_sgn(number) * (SMALLEST_BIG_INTEGER + (int64_t)((uintptr_t)big / 8));
    return true;
}

Value *list_create(Arena *arena, int64_t length, Value *list) {
    if (length > LONGEST_LIST) {
        task_record(arena->task, FAILURE_LIMIT, NOWHERE,
                    "a list would pass the limit of 10^8 items");
        return NULL;
    }
    List *header = arena_take(arena, sizeof *header + length * sizeof(Value));
    if (!header) {
        return NULL;
    }
    Value *items = (Value *)(header + 1);
    *header = (List){length, items};
    list->list = header;
    return items;
}

bool string_create(Arena *arena, const char *bytes, size_t length, Value *string) {
    const char *end = bytes + length;
    int64_t ascii = 0;
    while ((size_t)ascii < length && (unsigned char)bytes[ascii] < 0x80) {
        ascii++;
    }
    int64_t count = ascii;
    for (const char *cursor = bytes + ascii; cursor < end; count++) {
        utf8_decode(&cursor, end);
    }
    Value *items = list_create(arena, count, string);
    for (int64_t i = 0; items && i < ascii; i++) {
        items[i].integer = (unsigned char)*bytes++;
    }
    for (int64_t i = ascii; items && i < count; i++) {
        items[i].integer = utf8_decode(&bytes, end);
    }
    return items != NULL;
}

int value_compare_charged(Task *task, Width width, const Type *type, Value first, Value second) {
    if (!type_is_sequence(type)) {
        return integer_compare(width, first, second);
    }
    const List *left = first.list;
    const List *right = second.list;
    int order = 0;
    int64_t i = 0;
    for (int64_t shared = smaller(left->length, right->length); i < shared && order == 0; i++) {
        if (left->items[i].integer != right->items[i].integer) {
            order = value_compare_charged(task, width, type_stored_at(type, i), left->items[i],
                                          right->items[i]);
        }
    }
    if (task && !task_charge(task, 1 + i / 16)) {
        return ORDER_UNKNOWN;
    }
    return order ? order : (left->length > right->length) - (left->length < right->length);
}

int value_compare(Width width, const Type *type, Value first, Value second) {
    return value_compare_charged(NULL, width, type, first, second);
}

int64_t value_size(const Type *type, Value value, int64_t most) {
    int64_t length = type_is_sequence(type) ? value.list->length : 0;
    int64_t size = length;
    bool nested =
        length > 0 && (type->kind == TYPE_TUPLE || type_is_sequence(type_stored_at(type, 0)));
    for (int64_t i = 0; nested && i < length && size <= most; i++) {
        size += value_size(type_stored_at(type, i), value.list->items[i], most - size);
    }
    return size;
}

uint64_t value_reach(const Type *type, Value value) {
    if (!type_is_sequence(type)) {
        return magnitude(value.integer);
    }
    uint64_t reach = (uint64_t)value.list->length;
    for (int64_t i = 0; type->kind != TYPE_STRING && i < value.list->length; i++) {
        uint64_t own = value_reach(type_stored_at(type, i), value.list->items[i]);
        reach = own > reach ? own : reach;
    }
    return reach;
}

int64_t value_bulk(const Type *type, Value value) {
    if (!type_is_sequence(type)) {
        return magnitude(value.integer) < UINT32_MAX ? (int64_t)magnitude(value.integer)
                                                     : UINT32_MAX;
    }
    int64_t bulk = value.list->length;
    for (int64_t i = 0; type->kind != TYPE_STRING && i < value.list->length; i++) {
        bulk += value_bulk(type_stored_at(type, i), value.list->items[i]);
    }
    return bulk;
}

static bool convert_integer(Arena *arena, Width from, Width to, Value value, Value *copy) {
    if (!integer_is_big(WIDTH_EXACT, value) || (from == WIDTH_64 && to == WIDTH_64)) {
        *copy = value;
        return true;
    }
    IntegerView view;
    mpz_srcptr number = integer_view(&view, from, value);
    if (to == WIDTH_EXACT) {
        return integer_from_gmp(arena, number, copy);
    }
    copy->integer = mpz_get_si(number);
    return mpz_fits_slong_p(number) ||
           task_fail(arena->task, FAILURE_OVERFLOW, NOWHERE, "an integer does not fit 64 bits");
}

bool value_convert(Arena *arena, Width from, Width to, const Type *type, Value value, Value *copy) {
    if (!type_is_sequence(type)) {
        return convert_integer(arena, from, to, value, copy);
    }
    const List *list = value.list;
    Value *items = list_create(arena, list->length, copy);
    bool is_flat = from == WIDTH_64 && to == WIDTH_64 && type->kind != TYPE_TUPLE &&
                   !type_is_sequence(type_stored_at(type, 0));
    for (int64_t i = 0; items && i < list->length; i++) {
        if (is_flat) {
            items[i] = list->items[i];
        } else if (!value_convert(arena, from, to, type_stored_at(type, i), list->items[i],
                                  &items[i])) {
            return false;
        }
    }
    return items != NULL;
}

bool value_copy(Arena *arena, Width width, const Type *type, Value value, Value *copy) {
    return value_convert(arena, width, width, type, value, copy);
}

bool value_fits(const Type *type, Value value) {
    if (!type_is_sequence(type)) {
        IntegerView view;
        return !integer_is_big(WIDTH_EXACT, value) ||
               mpz_fits_slong_p(integer_view(&view, WIDTH_EXACT, value));
    }
    for (int64_t i = 0; i < value.list->length; i++) {
        if (!value_fits(type_stored_at(type, i), value.list->items[i])) {
            return false;
        }
    }
    return true;
}
