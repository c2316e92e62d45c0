// Parses the statements of a rule file, and formulas, which may have `def` statements.
#include <string.h>

#include "base/spelling.h"
#include "rules/syntax/habits.h"
#include "rules/syntax/parser.h"
#include "rules/syntax/slips.h"

// The parser has moved past `word`, the statement's first token.
typedef bool (*StatementParser)(Parser *parser, const Token *word, Syntax *syntax);

static bool only_once(Parser *parser, const Token *word, bool seen) {
    return !seen ||
           task_invalid(parser->task, word->place,
                        "there is a %s statement already, and only one is allowed", word->text);
}

static bool parse_declaration(Parser *parser, WrittenDeclaration *declaration) {
    const Node *name = parse_name(parser);
    if (!name) {
        return false;
    }
    declaration->name = name->name;
    declaration->place = name->place;
    int64_t base = parser->pending.count;
    while (parser_accept(parser, "[")) {
        const Token *next = parser_peek(parser);
        const Node *length = token_reads(next, "]")
                                 ? node_create(parser->arena, NODE_OMITTED, next->place, NULL, 0)
                                 : parse_expression(parser);
        if (!parser_push(parser, length) || !parser_expect(parser, "]")) {
            return false;
        }
    }
    declaration->lengths = parser_gather(parser, NODE_TUPLE, name->place, base);
    if (parser_accept(parser, "in")) {
        declaration->items = parse_expression(parser);
    }
    if (declaration->origin == ORIGIN_PARAM && !task_failed(parser->task)) {
        const Token *next = parser_peek(parser);
        if (token_reads(next, "=")) {
            return task_invalid(parser->task, next->place, "write default, not =");
        }
        declaration->fallback = parser_accept(parser, "default") ? parse_expression(parser) : NULL;
    }
    return !task_failed(parser->task);
}

static bool parse_declarations(Parser *parser, Origin origin, int line, WrittenDeclarations *list) {
    do {
        WrittenDeclaration declaration = {.origin = origin, .line = line};
        if (!parse_declaration(parser, &declaration) ||
            !VECTOR_PUSH(parser->task, list, declaration)) {
            return false;
        }
    } while (parser_accept(parser, ","));
    return true;
}

static bool parse_state(Parser *parser, const Token *word, Syntax *syntax) {
    return only_once(parser, word, syntax->state.count > 0) &&
           parse_declarations(parser, ORIGIN_STATE, 0, &syntax->state);
}

static bool parse_parameters(Parser *parser, const Token *word, Syntax *syntax) {
    (void)word;
    return parse_declarations(parser, ORIGIN_PARAM, 0, &syntax->parameters);
}

// With `times N`, `x` is declared as `x[N]`, and `s[3]` as `s[N][3]`.
static bool make_column(Parser *parser, const Node *rows, WrittenDeclaration *declaration) {
    int64_t base = parser->pending.count;
    bool done = parser_push(parser, rows);
    for (int i = 0; done && i < declaration->lengths->count; i++) {
        done = parser_push(parser, declaration->lengths->children[i]);
    }
    declaration->lengths =
        done ? parser_gather(parser, NODE_TUPLE, declaration->place, base) : NULL;
    declaration->is_column = true;
    return declaration->lengths != NULL;
}

static bool parse_read(Parser *parser, const Token *word, Syntax *syntax) {
    (void)word;
    int64_t first = syntax->inputs.count;
    bool done = parse_declarations(parser, ORIGIN_READ, syntax->read_count++, &syntax->inputs);
    if (done && parser_accept(parser, "times")) {
        const Node *rows = parse_expression(parser);
        for (int64_t i = first; done && i < syntax->inputs.count; i++) {
            done = make_column(parser, rows, &syntax->inputs.items[i]);
        }
    }
    return done;
}

static bool read_definition(Parser *parser, const Token *word, Definition *definition) {
    const Node *name = parse_name(parser);
    if (!name) {
        return false;
    }
    int64_t base = parser->pending.count;
    bool callable = parser_accept(parser, "(");
    while (callable && !parser_accept(parser, ")")) {
        if (!parser_push(parser, parse_name(parser)) ||
            (!token_reads(parser_peek(parser), ")") && !parser_expect(parser, ","))) {
            return false;
        }
    }
    *definition = (Definition){name->name, name->place, callable,
                               parser_gather(parser, NODE_TUPLE, word->place, base), NULL};
    if (token_reads(parser_peek(parser), ":")) {
        return task_invalid(parser->task, parser_peek(parser)->place,
                            "a helper is one expression: write def f(x) = E");
    }
    if (definition->arguments && parser_expect(parser, "=")) {
        definition->body = parse_lets(parser, parse_group(parser));
    }
    return definition->body != NULL;
}

static bool parse_definition(Parser *parser, const Token *word, Syntax *syntax) {
    Definition definition;
    return read_definition(parser, word, &definition) &&
           VECTOR_PUSH(parser->task, &syntax->definitions, definition);
}

static bool parse_statement_clauses(Parser *parser, Clauses *clauses) {
    int64_t base = parser->pending.count;
    const Node *all =
        parse_clauses(parser) ? parser_gather(parser, NODE_TUPLE, NOWHERE, base) : NULL;
    if (all) {
        *clauses = (Clauses){all->children, all->count};
    }
    return all != NULL;
}

static bool parse_move(Parser *parser, const Token *word, Syntax *syntax) {
    WrittenMove move = {{.place = word->place}, .splits = token_reads(word, "split")};
    MoveRule *rule = &move.rule;
    rule->parts = parse_group(parser);
    while (!task_failed(parser->task)) {
        if (!rule->score && parser_accept(parser, "score")) {
            rule->score = parse_expression(parser);
        } else if (!rule->ways && parser_accept(parser, "ways")) {
            rule->ways = parse_expression(parser);
        } else if (!rule->again && parser_accept(parser, "again")) {
            rule->again = true;
            move.again_if = token_reads(parser_peek(parser), "(") ? parse_expression(parser) : NULL;
        } else if (!rule->name && parser_accept(parser, "as")) {
            rule->name = parse_group(parser);
        } else {
            break;
        }
    }
    if (task_failed(parser->task) || !parse_statement_clauses(parser, &rule->clauses)) {
        return false;
    }
    const Token *next = parser_peek(parser);
    if (move.rule.again && !move.again_if && next->kind == TOKEN_NAME &&
        token_reads(next - 1, "again") && !next->starts_line) {
        return task_invalid(parser->task, next->place,
                            "a condition after again needs brackets: again (C)");
    }
    if (token_reads(next, "score") || token_reads(next, "ways") || token_reads(next, "again") ||
        token_reads(next, "as")) {
        return task_invalid(parser->task, next->place,
                            "%s stands once, before the first for, if or let", next->text);
    }
    return VECTOR_PUSH(parser->task, &syntax->moves, move);
}

static bool parse_ending(Parser *parser, const Token *word, Syntax *syntax) {
    EndRule rule = {.place = word->place,
                    .outcome = token_reads(word, "win")    ? OUTCOME_WIN
                               : token_reads(word, "lose") ? OUTCOME_LOSS
                                                           : OUTCOME_DRAW};
    if (token_reads(word, "payoff")) {
        rule.payoff = parse_expression(parser);
        if (!rule.payoff) {
            return false;
        }
        if (parser_peek(parser)->kind == TOKEN_END) {
            bool seen = syntax->final_payoff != NULL;
            syntax->final_payoff = rule.payoff;
            return only_once(parser, word, seen);
        }
    }
    rule.condition = parser_expect(parser, "if") ? parse_expression(parser) : NULL;
    return rule.condition && VECTOR_PUSH(parser->task, &syntax->endings, rule);
}

static bool parse_misere(Parser *parser, const Token *word, Syntax *syntax) {
    (void)parser;
    syntax->misere_place = word->place;
    return true;
}

static bool parse_canon(Parser *parser, const Token *word, Syntax *syntax) {
    syntax->canon_place = word->place;
    syntax->canon = only_once(parser, word, syntax->canon) ? parse_group(parser) : NULL;
    return syntax->canon != NULL;
}

// `cases until (N == 0)` and `cases until - 1` use a helper or a variable, if there can be one.
static bool starts_until(const Parser *parser) {
    int64_t uses = 0;
    for (int64_t i = 0; i < parser->tokens.count; i++) {
        uses += token_reads(&parser->tokens.items[i], "until");
    }
    return parser_at_keyword(parser, "until") ||
           (uses == 1 && token_reads(parser_peek(parser), "until"));
}

static bool parse_cases(Parser *parser, const Token *word, Syntax *syntax) {
    if (!only_once(parser, word, syntax->cases)) {
        return false;
    }
    syntax->cases = starts_until(parser)
                        ? node_create(parser->arena, NODE_OMITTED, word->place, NULL, 0)
                        : parse_expression(parser);
    syntax->cases_until = syntax->cases && parser_accept(parser, "until");
    const Token *next = parser_peek(parser);
    if (syntax->cases_until && token_reads(next, "end") && next[1].kind == TOKEN_END) {
        parser->next++;
    } else if (syntax->cases_until) {
        syntax->sentinel = parse_expression(parser);
    }
    return !task_failed(parser->task);
}

static bool parse_total(Parser *parser, const Token *word, Syntax *syntax) {
    if (token_reads(parser_peek(parser), "=")) {
        return task_invalid(parser->task, word->place, "write def total = ... to name a value");
    }
    const Node *limit = parse_expression(parser);
    if (limit && (limit->kind != NODE_COMPARE || limit->operation != OPERATION_AT_MOST)) {
        return task_invalid(parser->task, word->place,
                            "a limit on a sum over all cases is written as in total N <= 2e5");
    }
    if (limit && syntax->totals.count == MOST_TOTALS) {
        return task_invalid(parser->task, word->place, "the limit is 8 total statements");
    }
    return limit && VECTOR_PUSH(parser->task, &syntax->totals,
                                (Total){word->place, limit->children[0], limit->children[1]});
}

static bool parse_requirement(Parser *parser, const Token *word, Syntax *syntax) {
    Requirement requirement = {word->place, parse_expression(parser)};
    return requirement.condition && VECTOR_PUSH(parser->task, &syntax->requirements, requirement);
}

static bool parse_print(Parser *parser, const Token *word, Syntax *syntax) {
    PrintRule rule = {.place = word->place, .items = parse_group(parser)};
    if (rule.items && rule.items->kind != NODE_TUPLE) {
        rule.items = node_create(parser->arena, NODE_TUPLE, word->place, &rule.items, 1);
    }
    rule.choices = token_reads(word, "choose") ? rule.items : NULL;
    return rule.items && parse_statement_clauses(parser, &rule.clauses) &&
           VECTOR_PUSH(parser->task, &syntax->prints, rule);
}

static bool parse_hints(Parser *parser, const Token *word, Syntax *syntax) {
    (void)word;
    do {
        const Node *hint = parse_expression(parser);
        if (!hint || !VECTOR_PUSH(parser->task, &syntax->hints, hint)) {
            return false;
        }
    } while (parser_accept(parser, ","));
    return true;
}

static const struct {
    const char *word;
    StatementParser parse;
} statements[] = {
    {"state", parse_state},   {"param", parse_parameters},    {"def", parse_definition},
    {"move", parse_move},     {"split", parse_move},          {"win", parse_ending},
    {"lose", parse_ending},   {"draw", parse_ending},         {"payoff", parse_ending},
    {"misere", parse_misere}, {"canon", parse_canon},         {"cases", parse_cases},
    {"read", parse_read},     {"require", parse_requirement}, {"print", parse_print},
    {"hint", parse_hints},    {"choose", parse_print},        {"total", parse_total}};

static bool refuse_statement(Parser *parser, const Token *word) {
    if (advise_on_token(parser->task, word, word)) {
        return false;
    }
    if (token_reads(word, "for") || token_reads(word, "let")) {
        return task_invalid(parser->task, word->place,
                            "a statement cannot start with %s; a clause follows its move, as in "
                            "move n - k for k in 1..3, or stands indented on the next line",
                            word->text);
    }
    if (word->kind == TOKEN_NAME && token_reads(word + 1, "=")) {
        return task_invalid(parser->task, word->place, "write def %.60s = ... to name a value",
                            word->text);
    }
    Spelling spelling = {.word = word->text};
    for (int i = 0; i < COUNT_OF(statements); i++) {
        spelling_offer(&spelling, statements[i].word);
    }
    if (spelling.best) {
        return task_invalid(parser->task, word->place, "unknown statement %s; did you mean %s?",
                            word->text, spelling.best);
    }
    return task_invalid(parser->task, word->place,
                        "expected a statement such as state, move, split, read or print, not %.60s",
                        word->text);
}

static bool parse_statement(Parser *parser, Syntax *syntax) {
    const Token *word = parser_peek(parser);
    for (int i = 0; i < COUNT_OF(statements); i++) {
        if (parser_accept(parser, statements[i].word)) {
            if (!statements[i].parse(parser, word, syntax)) {
                return false;
            }
            if (parser_peek(parser)->kind != TOKEN_END) {
                return parser_refuse(parser, "the end of the statement");
            }
            parser->next++;
            return true;
        }
    }
    return refuse_statement(parser, word);
}

bool syntax_parse(Arena *arena, const char *text, size_t length, Syntax *syntax) {
    Parser parser = {.arena = arena, .task = arena->task};
    bool done = lex(arena, text, length, false, &parser.tokens, &syntax->description);
    while (done && parser.next < parser.tokens.count) {
        done = parse_statement(&parser, syntax);
    }
    done = done && find_slips(&parser, syntax);
    parser_free(&parser);
    return done;
}

static bool end_formula_part(Parser *parser, const char *wanted) {
    if (parser_peek(parser)->kind != TOKEN_END) {
        return parser_refuse(parser, wanted);
    }
    parser->next++;
    return true;
}

static const Node *parse_formula(Parser *parser) {
    if (parser->next == parser->tokens.count || parser->depth > DEEPEST_NESTING) {
        task_record(parser->task, FAILURE_INVALID, NOWHERE, "the formula %s",
                    parser->depth > DEEPEST_NESTING ? "passes the limit of 1,000 helpers"
                    : parser->depth > 0             ? "has nothing after its helpers"
                                                    : "is empty");
        return NULL;
    }
    const Token *word = parser_peek(parser);
    if (!token_reads(word, "def") || word[1].kind != TOKEN_NAME) {
        const Node *value = parse_lets(parser, parse_group(parser));
        bool ends = value && end_formula_part(parser, "the end of the formula") &&
                    (parser->next == parser->tokens.count ||
                     parser_refuse(parser, "the end of the formula"));
        return ends ? value : NULL;
    }
    parser->next++;
    parser->depth++;
    Definition helper;
    if (!read_definition(parser, word, &helper) || !end_formula_part(parser, "; after a helper")) {
        return NULL;
    }
    const Node *children[] = {helper.callable
                                  ? helper.arguments
                                  : node_create(parser->arena, NODE_OMITTED, NOWHERE, NULL, 0),
                              helper.body, parse_formula(parser)};
    Node *node = node_create(parser->arena, NODE_DEFINE, helper.place, children, 3);
    if (node) {
        node->name = helper.name;
    }
    return node;
}

const Node *syntax_parse_expression(Arena *arena, const char *text) {
    Parser parser = {.arena = arena, .task = arena->task};
    const char *comment = NULL;
    const Node *node = lex(arena, text, strlen(text), true, &parser.tokens, &comment)
                           ? parse_formula(&parser)
                           : NULL;
    parser_free(&parser);
    return node;
}

void syntax_free(Syntax *syntax) {
    VECTOR_FREE(&syntax->hints);
    VECTOR_FREE(&syntax->slips);
    VECTOR_FREE(&syntax->state);
    VECTOR_FREE(&syntax->parameters);
    VECTOR_FREE(&syntax->inputs);
    VECTOR_FREE(&syntax->definitions);
    VECTOR_FREE(&syntax->moves);
    VECTOR_FREE(&syntax->endings);
    VECTOR_FREE(&syntax->prints);
    VECTOR_FREE(&syntax->totals);
    VECTOR_FREE(&syntax->requirements);
}
