// Joining pieces of formulas.
#include "pattern/phrase.h"

#include <string.h>

static const struct {
    const char *spelling;
    Binding binding;
} operators[] = {
    {" if ", BINDING_CONDITIONAL}, {" or ", BINDING_OR},         {" and ", BINDING_AND},
    {" in ", BINDING_COMPARISON},  {" == ", BINDING_COMPARISON}, {" != ", BINDING_COMPARISON},
    {" < ", BINDING_COMPARISON},   {" <= ", BINDING_COMPARISON}, {" > ", BINDING_COMPARISON},
    {" >= ", BINDING_COMPARISON},  {" & ", BINDING_BITS},        {" | ", BINDING_BITS},
    {" >> ", BINDING_BITS},        {" << ", BINDING_BITS},       {" ^ ", BINDING_XOR},
    {" + ", BINDING_SUM},          {" - ", BINDING_SUM},         {" * ", BINDING_PRODUCT},
    {" // ", BINDING_PRODUCT},     {" % ", BINDING_PRODUCT},     {" ** ", BINDING_PRODUCT},
};

static bool starts_with(const char *text, const char *start) {
    return strncmp(text, start, strlen(start)) == 0;
}

// The closing quote of the string that opens at `cursor`.
static const char *skip_string(const char *cursor) {
    while (cursor[1] && *++cursor != '"') {
        cursor += *cursor == '\\' && cursor[1];
    }
    return cursor;
}

Phrase phrase_of(const char *text) {
    Phrase phrase = {text, BINDING_ATOM};
    if (!text) {
        return phrase;
    }
    if (starts_with(text, "not ") || *text == '-') {
        phrase.binding = *text == '-' ? BINDING_PRODUCT : BINDING_NOT;
    }
    int depth = 0;
    for (const char *cursor = text; *cursor; cursor++) {
        cursor = *cursor == '"' ? skip_string(cursor) : cursor;
        depth += (*cursor == '(' || *cursor == '[') - (*cursor == ')' || *cursor == ']');
        for (int i = 0; depth == 0 && *cursor == ' ' && i < COUNT_OF(operators); i++) {
            if (operators[i].binding < phrase.binding &&
                starts_with(cursor, operators[i].spelling)) {
                phrase.binding = operators[i].binding;
            }
        }
    }
    return phrase;
}

const char *phrase_inside(Arena *arena, Phrase phrase, Binding least) {
    const char *text = phrase.text;
    if (text && phrase.binding < least) {
        text = arena_format(arena, "(%s)", text);
    }
    return text ? text : "";
}

// Bit operators bind tighter than comparisons, but a reader who knows C would doubt it.
const char *phrase_compared(Arena *arena, Phrase phrase) {
    return phrase_inside(arena, phrase, BINDING_SUM);
}

static Phrase checked(Arena *arena, const char *text, Binding binding) {
    return (Phrase){task_failed(arena->task) ? NULL : text, binding};
}

static Phrase chain(Arena *arena, Phrase first, const char *word, Phrase second, Binding binding) {
    return checked(arena,
                   arena_format(arena, "%s %s %s", phrase_inside(arena, first, binding), word,
                                phrase_inside(arena, second, binding)),
                   binding);
}

static Phrase phrase_and(Arena *arena, Phrase first, Phrase second) {
    return chain(arena, first, "and", second, BINDING_AND);
}

static Phrase phrase_or(Arena *arena, Phrase first, Phrase second) {
    return chain(arena, first, "or", second, BINDING_OR);
}

static Phrase xor_operand(Arena *arena, Phrase phrase) {
    Binding least = phrase.binding == BINDING_XOR ? BINDING_XOR : BINDING_ATOM;
    return (Phrase){phrase_inside(arena, phrase, least), BINDING_XOR};
}

Phrase phrase_xor(Arena *arena, Phrase first, Phrase second) {
    return chain(arena, xor_operand(arena, first), "^", xor_operand(arena, second), BINDING_XOR);
}

static bool is_word(Phrase phrase, const char *word) {
    return phrase.text && strcmp(phrase.text, word) == 0;
}

Phrase phrase_choose(Arena *arena, Phrase condition, Phrase opposite, Phrase yes, Phrase no) {
    if (no.text && is_word(yes, no.text)) {
        return yes;
    }
    if (is_word(yes, "True")) {
        return is_word(no, "False") ? condition : phrase_or(arena, condition, no);
    }
    if (is_word(yes, "False")) {
        return is_word(no, "True") ? opposite : phrase_and(arena, opposite, no);
    }
    if (is_word(no, "True")) {
        return phrase_or(arena, opposite, yes);
    }
    if (is_word(no, "False")) {
        return phrase_and(arena, condition, yes);
    }
    if (yes.binding == BINDING_CONDITIONAL && no.binding != BINDING_CONDITIONAL) {
        return phrase_choose(arena, opposite, condition, no, yes);
    }
    return checked(arena,
                   arena_format(arena, "%s if %s else %s", phrase_inside(arena, yes, BINDING_OR),
                                phrase_inside(arena, condition, BINDING_OR),
                                phrase_inside(arena, no, BINDING_CONDITIONAL)),
                   BINDING_CONDITIONAL);
}

Phrase phrase_among(Arena *arena, Phrase subject, const int64_t *values, int count, bool negated) {
    Text text = {.task = arena->task};
    text_append(&text, phrase_compared(arena, subject));
    if (count == 1) {
        text_format(&text, " %s %lld", negated ? "!=" : "==", (long long)values[0]);
    } else {
        text_append(&text, negated ? " not in [" : " in [");
        for (int i = 0; i < count; i++) {
            text_format(&text, "%s%lld", i > 0 ? ", " : "", (long long)values[i]);
        }
        text_append(&text, "]");
    }
    return checked(arena, text_finish(&text, arena), BINDING_COMPARISON);
}
