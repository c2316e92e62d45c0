// Positions, and how people type and read them.
#pragma once

#include "rules/game.h"

// A sum of `count` components, each with a value for every state variable. Most have one.
typedef struct {
    const Value *parts; // count * Game.state_count values
    int64_t count;
    int turn; // 0 or 1; it matters only in a partizan game
} Position;

static inline const Value *position_part(const Game *game, const Position *position,
                                         int64_t index) {
    return position->parts + index * game->state_count;
}

// Parses a typed position ("3 5", "[1,2,3]", "++-+", "1e12") to WIDTH_EXACT values, with turn 0.
// It checks types but not domains.
bool position_parse(Arena *arena, const Game *game, const char *text, Position *position);

// Parses one typed value to WIDTH_EXACT. `name` is what an error calls it.
bool typed_value_parse(Arena *arena, const Type *type, const char *name, const char *text,
                       Value *value);

// Parses one typed integer that must fit 64 bits.
bool typed_integer_parse(Task *task, const char *name, const char *text, int64_t *integer);

// Copies a position into a width; see value_convert.
bool position_convert(Arena *arena, const Game *game, Width from, Width to,
                      const Position *position, Position *copy);

// Whether every integer of a WIDTH_EXACT position fits 64 bits.
bool position_fits(const Game *game, const Position *position);

// Appends one component as position_parse reads it: "3 5".
void state_print(Text *text, const Game *game, Width width, const Value *state);

// Appends one component with its names: "a = 3, b = 5".
void state_describe(Text *text, const Game *game, Width width, const Value *state);
