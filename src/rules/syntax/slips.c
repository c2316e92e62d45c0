#include "rules/syntax/slips.h"

#include <ctype.h>

// Whether a string holds a name in braces, as in "Case #{case}:".
static bool has_placeholder(const List *string) {
    for (int64_t open = 0; open < string->length; open++) {
        int64_t end = open + 1;
        while (string->items[open].integer == '{' && end < string->length &&
               string->items[end].integer < 0x80 && isalpha((int)string->items[end].integer)) {
            end++;
        }
        if (end > open + 1 && end < string->length && string->items[end].integer == '}') {
            return true;
        }
    }
    return false;
}

// `token` is neither the first of its statement nor its end.
static const char *doubt_about_string(const Token *token) {
    if (token_reads(token - 1, "and") && token_reads(token + 1, "or")) {
        return "`and` and `or` give 0 or 1, and never a string; write A if C else B";
    }
    return !token_reads(token - 1, "f\"") && !token_reads(token - 1, "}") &&
                   has_placeholder(token->value.list)
               ? "the braces are printed as they stand; write f before the string to fill them in"
               : NULL;
}

static bool add_slip(Task *task, Syntax *syntax, const char *warning) {
    return warning && VECTOR_PUSH(task, &syntax->slips, warning);
}

// Only the first is noted, since the others are likely to repeat it.
static bool find_printed_slip(const Parser *parser, Syntax *syntax) {
    bool prints = false;
    for (int64_t i = 0; i < parser->tokens.count; i++) {
        const Token *token = &parser->tokens.items[i];
        if (i == 0 || token[-1].kind == TOKEN_END) {
            prints = token_reads(token, "print") || token_reads(token, "choose");
        } else if (prints && token->kind == TOKEN_STRING && doubt_about_string(token)) {
            return add_slip(parser->task, syntax,
                            arena_format(parser->arena, "on line %d %s", token->place.line,
                                         doubt_about_string(token)));
        }
    }
    return true;
}

bool find_slips(const Parser *parser, Syntax *syntax) {
    bool done = true;
    for (int64_t i = 0; done && i < syntax->moves.count; i++) {
        const MoveRule *rule = &syntax->moves.items[i].rule;
        done = rule->parts->kind != NODE_OR ||
               add_slip(parser->task, syntax,
                        arena_format(parser->arena,
                                     "the move on line %d leads to 0 or 1, since `or` gives a "
                                     "boolean; write a move for each choice",
                                     rule->place.line));
    }
    return done && find_printed_slip(parser, syntax);
}
