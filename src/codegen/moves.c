#include "codegen/moves.h"

#include "codegen/words/words.h"

static const Variable *position_variable(const Game *game, int index) {
    return index < game->state_count ? &game->state[index].variable : game->turn;
}

Operand *translator_position(Translator *translator) {
    const Game *game = translator->game;
    Operand *position = arena_allocate(&translator->arena, game->state_count + 1, sizeof *position);
    position = position ? position : translator->spare_position;
    for (int i = 0; i <= game->state_count; i++) {
        position[i] = translator_operand(translator, position_variable(game, i));
    }
    return position;
}

void translator_bind_position(Translator *translator, const Operand *position) {
    for (int i = 0; i <= translator->game->state_count; i++) {
        translator_bind(translator, position_variable(translator->game, i), position[i]);
    }
}

const char *translate_arguments(Translator *translator, const Operand *position) {
    const char *arguments = position[0].text;
    for (int i = 1; i < translator->game->state_count + translator->game->partizan; i++) {
        arguments = translator_format(translator, "%s, %s", arguments, position[i].text);
    }
    return arguments;
}

static const char *prefixed(Translator *translator, const char *prefix, int index) {
    return translator_format(translator, "%s_%s", prefix,
                             translator->game->state[index].variable.name);
}

const Operand *translate_canon(Translator *translator) {
    const Game *game = translator->game;
    Operand *position = translator_position(translator);
    for (int i = 0; i < game->state_count; i++) {
        position[i] = translate_operand(translator, game->canon[i], game->state[i].variable.type,
                                        prefixed(translator, "canon", i));
    }
    return position;
}

// The bound state, with the turn that follows a move. Standalone code only passes that turn on.
static Operand *with_next_turn(Translator *translator, const MoveRule *rule) {
    Operand *position = translator_position(translator);
    Operand *turn = &position[translator->game->state_count];
    if (translator->game->partizan && !rule->again) {
        turn->text = translator_format(
            translator, translator->dialect.hosted ? "(1 - %s)" : "1 - %s", turn->text);
    }
    return position;
}

const Operand *translate_target(Translator *translator, const MoveRule *rule,
                                const Node *const *expressions) {
    const Game *game = translator->game;
    Operand *position = with_next_turn(translator, rule);
    for (int i = 0; i < game->state_count; i++) {
        if (translator_state_packed(translator, i)) {
            position[i] =
                built_operand(translator, expressions[i], prefixed(translator, "next", i));
            continue;
        }
        position[i] = saturated_operand(translator, expressions[i], game->state[i].variable.type,
                                        prefixed(translator, "next", i));
        position[i].sure_ends = needless_end_checks(translator->needless, &expressions[i]);
    }
    return position;
}

const Operand *translate_listed_part(Translator *translator, const MoveCode *move) {
    const Game *game = translator->game;
    const char *item = translator_open_items(translator, "part", move->list);
    if (translator->dialect.hosted && game->state_count > 1) {
        translator_statement(translator, "of_length(%s.list, %d)", item, game->state_count);
    }
    Operand *position = with_next_turn(translator, move->rule);
    for (int i = 0; i < game->state_count; i++) {
        const Type *type = game->state[i].variable.type;
        position[i] =
            declare_operand(translator, translate_type(type), prefixed(translator, "next", i),
                            translate_field(translator, item, i, game->state_count, type));
    }
    return position;
}

static void write_spelled_parts(Translator *translator, MoveCode *move) {
    const MoveRule *rule = move->rule;
    int count = move_target_count(rule);
    move->parts = arena_allocate(&translator->arena, count + 1, sizeof *move->parts);
    move->part_count = move->parts ? count : 0;
    for (int i = 0; i < move->part_count; i++) {
        move->parts[i] = translate_target(translator, rule, move_target(translator->game, rule, i));
        move->inside =
            translate_both(translator, move->inside, translate_domain(translator, move->parts[i]));
    }
}

static void write_listed_parts(Translator *translator, MoveCode *move) {
    move->list = translator_variable(translator, &(Type){.kind = TYPE_LIST}, "parts",
                                     translate_list(translator, move->rule->parts));
    if (translator->dialect.hosted) {
        translator_line(translator, "SPEND(%s->length);", move->list);
    }
    move->inside = translator_variable(translator, &type_integer, "allowed", "1");
    Scope loop = translator_open(translator);
    const char *inside = translate_domain(translator, translate_listed_part(translator, move));
    translator_statement(translator, "%s = %s", move->inside,
                         translate_both(translator, move->inside, inside));
    translator_close(translator, loop);
}

typedef struct {
    Translator *translator;
    MoveCode move;
    MoveWriter write;
    void *data;
} Visit;

// For a move whose whole state is one word.
static void visit_word(void *data, const char *next, const char *condition) {
    const Visit *visit = data;
    MoveCode move = visit->move;
    Operand *position = with_next_turn(visit->translator, move.rule);
    position[0].text = next;
    move.parts = (const Operand *[]){position};
    move.part_count = 1;
    move.inside = condition;
    visit->write(visit->data, &move);
}

void translate_move(Translator *translator, const MoveRule *rule, MoveWriter write, void *data) {
    const Game *game = translator->game;
    MoveCode move = {.rule = rule,
                     .turn = with_next_turn(translator, rule)[game->state_count].text,
                     .inside = "1"};
    Scope loops = translator_open(translator);
    if (translator->dialect.hosted) {
        translator_line(translator, "{");
    }
    Visit visit = {translator, move, write, data};
    if (!write_learnt_move(translator, (LearntMove){rule, visit_word, &visit})) {
        translate_clauses(translator, rule->clauses);
        bool is_listed = rule->parts && !split_is_spelled_out(game, rule);
        (is_listed ? write_listed_parts : write_spelled_parts)(translator, &move);
        write(data, &move);
    }
    translator_close(translator, loops);
}

void translate_moves(Translator *translator, MoveWriter write, void *data) {
    for (int i = 0; i < translator->game->move_count; i++) {
        translate_move(translator, &translator->game->moves[i], write, data);
    }
}

static const char *option_text(Translator *translator, const Node *option) {
    return translator->dialect.hosted
               ? translate_operand(translator, option, &type_integer, "").text
               : translate_term(translator, option);
}

const char *translate_score(Translator *translator, const MoveRule *rule) {
    return rule->score ? option_text(translator, rule->score) : "0";
}

const char *translate_ways(Translator *translator, const MoveRule *rule) {
    const char *ways = rule->ways ? option_text(translator, rule->ways) : "1";
    if (rule->ways && translator->dialect.hosted) {
        translator_line(translator, "REQUIRE(%s >= 0);", ways);
    }
    return ways;
}

void translate_endings(Translator *translator,
                       const char *(*result)(void *data, const EndRule *ending), void *data) {
    for (int i = 0; i < translator->game->ending_count; i++) {
        const EndRule *ending = &translator->game->endings[i];
        const char *condition = translate_value(translator, ending->condition, &type_boolean);
        translator_statement_if(translator, condition, "return %s",
                                result ? result(data, ending) : "0");
    }
}

const char *translate_payoff(Translator *translator, const Node *payoff) {
    return payoff ? translate_value(translator, payoff, &type_integer) : "0";
}

const char *translate_outcome(Translator *translator, Outcome outcome, Query query) {
    static const char *const truths[][2] = {{"0", "1"}, {"False", "True"}};
    if (query == QUERY_KINDS) {
        return outcome == OUTCOME_WIN ? "1" : outcome == OUTCOME_LOSS ? "-1" : "0";
    }
    Query holding = outcome == OUTCOME_WIN    ? QUERY_WINS
                    : outcome == OUTCOME_LOSS ? QUERY_LOSES
                                              : QUERY_DRAWS;
    return truths[translator->dialect.python][query == holding];
}

// The opposite of a condition, as a person would write it.
static const char *opposite_text(Translator *translator, const Node *condition) {
    static const Operation opposites[] = {
        [OPERATION_EQUAL] = OPERATION_UNEQUAL,   [OPERATION_UNEQUAL] = OPERATION_EQUAL,
        [OPERATION_LESS] = OPERATION_AT_LEAST,   [OPERATION_AT_MOST] = OPERATION_GREATER,
        [OPERATION_GREATER] = OPERATION_AT_MOST, [OPERATION_AT_LEAST] = OPERATION_LESS};
    if (condition->kind == NODE_NOT) {
        return translate_value(translator, condition->children[0], &type_boolean);
    }
    if (condition->kind != NODE_COMPARE) {
        return translate_negation(translator,
                                  translate_value(translator, condition, &type_boolean));
    }
    Node opposite = *condition;
    opposite.operation = opposites[condition->operation];
    return translate_value(translator, &opposite, &type_boolean);
}

void translate_claim(Translator *translator, const Claim *claim, Query query) {
    const Node *root = claim->formula->root;
    bool is_opposite = query == QUERY_WINS && !claim->draws;
    const char *answer = is_opposite ? opposite_text(translator, root)
                                     : translate_value(translator, root, root->type);
    if (claim->measure == MEASURE_OUTCOME && query != QUERY_LOSES && !is_opposite) {
        translator_statement_if(translator, answer, "return %s",
                                translate_outcome(translator, OUTCOME_LOSS, query));
        answer = translate_choice(
            translator, claim->draws ? translate_guard(translator, claim->draws->root) : "0",
            translate_outcome(translator, OUTCOME_DRAW, query),
            translate_outcome(translator, OUTCOME_WIN, query));
    }
    translator_statement(translator, "return %s", answer);
}
