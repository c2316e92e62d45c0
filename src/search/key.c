// A key is a run of bits. A list of integers is its length, its least item, and then each item's
// excess in just enough bits for the greatest.
#include "search/key.h"

#include "base/numbers.h"

enum {
    SHORT_NUMBER_BITS = 5,
    NUMBER_LENGTH_BITS = 6,
    SPARE_WORDS = 8, // enough for a list's three numbers and the unfinished word
    ITEMS_PER_STEP = 16,
};

typedef struct {
    Task *task;
    Key *key;
    uint64_t *next; // where `word` goes once it is full
    uint64_t word;
    int used; // bits of `word`
} Writer;

static inline void put_bits(Writer *writer, uint64_t bits, int count) {
    writer->word |= bits << writer->used;
    writer->used += count;
    if (writer->used >= 64) {
        *writer->next++ = writer->word;
        writer->used -= 64;
        writer->word = writer->used > 0 ? bits >> (count - writer->used) : 0;
    }
}

static inline void put_number(Writer *writer, uint64_t number) {
    if (number < 1 << SHORT_NUMBER_BITS) {
        put_bits(writer, number << 1, 1 + SHORT_NUMBER_BITS);
        return;
    }
    int length = bit_length(number);
    put_bits(writer, (uint64_t)(length - 1) << 1 | 1, 1 + NUMBER_LENGTH_BITS);
    put_bits(writer, number, length);
}

static inline bool make_room(Writer *writer, int64_t words) {
    Key *key = writer->key;
    int64_t count = writer->next - key->items;
    bool has_room = VECTOR_RESERVE(writer->task, key, count + words + SPARE_WORDS);
    writer->next = key->items + count;
    return has_room;
}

static bool holds_integers(const Type *type) {
    return type->kind != TYPE_TUPLE && !type_is_sequence(type_stored_at(type, 0));
}

__attribute__((always_inline)) static inline void put_integers(Writer *writer, const Value *items,
                                                               int64_t count) {
    int64_t least = items[0].integer;
    int64_t greatest = least;
#pragma GCC unroll 4
    for (int64_t i = 1; i < count; i++) {
        least = smaller(least, items[i].integer);
        greatest = larger(greatest, items[i].integer);
    }
    int width = bit_length((uint64_t)greatest - (uint64_t)least);
    put_number(writer, zigzag(least));
    put_number(writer, width);
    if (count * width < 64) {
        uint64_t bits = 0;
#pragma GCC unroll 4
        for (int64_t i = count - 1; i >= 0; i--) {
            bits = bits << width | ((uint64_t)items[i].integer - (uint64_t)least);
        }
        put_bits(writer, bits, (int)count * width);
        return;
    }
    for (int64_t i = 0; i < count; i++) {
        put_bits(writer, (uint64_t)items[i].integer - (uint64_t)least, width);
    }
}

static bool put_items(Writer *writer, const Type *type, const List *list);

// Inlined, so that for a flat state the writer stays in registers.
__attribute__((always_inline)) static inline bool put_value(Writer *writer, const Type *type,
                                                            Value value) {
    int64_t length = type_is_sequence(type) ? value.list->length : 0;
    if (!make_room(writer, length)) {
        return false;
    }
    put_number(writer, type_is_sequence(type) ? (uint64_t)length : zigzag(value.integer));
    if (length == 0) {
        return true;
    }
    if (holds_integers(type)) {
        put_integers(writer, value.list->items, length);
        return length < ITEMS_PER_STEP || task_charge(writer->task, length / ITEMS_PER_STEP);
    }
    Writer copy = *writer;
    bool written = put_items(&copy, type, value.list);
    *writer = copy;
    return written;
}

static bool put_items(Writer *writer, const Type *type, const List *list) {
    bool written = true;
    for (int64_t i = 0; i < list->length && written; i++) {
        written = put_value(writer, type_stored_at(type, i), list->items[i]);
    }
    return written;
}

bool key_encode(const Game *game, const Position *position, Key *key) {
    if (!VECTOR_RESERVE(game->task, key, SPARE_WORDS)) {
        return false;
    }
    Writer writer = {.task = game->task, .key = key, .next = key->items};
    put_bits(&writer, (uint64_t)position->turn << 2 | (position->count != 1) << 1 | 1, 3);
    if (position->count != 1) {
        put_number(&writer, position->count);
    }
    const Value *value = position->parts;
    for (int64_t part = 0; part < position->count; part++) {
        for (int i = 0; i < game->state_count; i++) {
            if (!put_value(&writer, game->state[i].variable.type, *value++)) {
                return false;
            }
        }
    }
    *writer.next = writer.word;
    key->count = writer.next - key->items + (writer.used > 0);
    return true;
}

typedef struct {
    Arena *arena;
    const uint64_t *words;
    int64_t offset; // in bits
} Reader;

static uint64_t take_bits(Reader *reader, int count) {
    if (count == 0) {
        return 0;
    }
    const uint64_t *word = reader->words + reader->offset / 64;
    int used = (int)(reader->offset % 64);
    reader->offset += count;
    uint64_t bits = word[0] >> used;
    if (used > 0 && used + count > 64) {
        bits |= word[1] << (64 - used);
    }
    return bits & (UINT64_MAX >> (64 - count));
}

static uint64_t take_number(Reader *reader) {
    bool is_long = take_bits(reader, 1);
    int length = is_long ? (int)take_bits(reader, NUMBER_LENGTH_BITS) + 1 : SHORT_NUMBER_BITS;
    return take_bits(reader, length);
}

static bool take_value(Reader *reader, const Type *type, Value *value) {
    uint64_t number = take_number(reader);
    if (!type_is_sequence(type)) {
        value->integer = unzigzag(number);
        return true;
    }
    int64_t length = (int64_t)number;
    Value *items = list_create(reader->arena, length, value);
    if (!items) {
        return false;
    }
    if (length > 0 && holds_integers(type)) {
        uint64_t least = unzigzag(take_number(reader));
        int width = (int)take_number(reader);
        for (int64_t i = 0; i < length; i++) {
            items[i].integer = (int64_t)(least + take_bits(reader, width));
        }
        return true;
    }
    for (int64_t i = 0; i < length; i++) {
        if (!take_value(reader, type_stored_at(type, i), &items[i])) {
            return false;
        }
    }
    return true;
}

bool key_decode(const Game *game, const uint64_t *words, Arena *arena, Position *position,
                int64_t *length) {
    Reader reader = {.arena = arena, .words = words, .offset = 1};
    bool is_sum = take_bits(&reader, 1);
    position->turn = (int)take_bits(&reader, 1);
    position->count = is_sum ? (int64_t)take_number(&reader) : 1;
    Value *value = arena_take(arena, position->count * game->state_count * sizeof *value);
    position->parts = value;
    if (!value) {
        return false;
    }
    for (int64_t part = 0; part < position->count; part++) {
        for (int i = 0; i < game->state_count; i++) {
            if (!take_value(&reader, game->state[i].variable.type, value++)) {
                return false;
            }
        }
    }
    *length = (reader.offset + 63) / 64;
    return true;
}
