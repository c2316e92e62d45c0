// Writes the compiled counterparts of machine_moves, machine_ending and machine_canon.
#include "base/embedded.h"
#include "search/native/programs.h"

extern const EmbeddedFile embedded_cell[];
extern const EmbeddedFile embedded_shared[];

Module *finish_program(Machine *machine, Translator *translator, const char *entries) {
    const char *headers =
        translator_format(translator, "%s%s", embedded_cell[0].text, embedded_shared[0].text);
    Module *module = module_load(machine, translator, headers, entries);
    translator_destroy(translator);
    return module;
}

void declare_state(Translator *translator, const Game *game, bool from_point) {
    translator_bind_state(translator);
    for (int i = 0; i < game->state_count + game->partizan; i++) {
        const Variable *variable = i < game->state_count ? &game->state[i].variable : game->turn;
        const char *value = from_point ? translator_format(translator, "point[%d]", i)
                            : variable == game->turn
                                ? "turn"
                                : translator_format(translator, "state[%d].%s", i,
                                                    translate_member(variable->type));
        translator_line(translator, "const %s %s = %s;", translate_type(variable->type),
                        translator_operand(translator, variable).text, value);
    }
}

void write_move_options(Translator *translator, const MoveRule *rule, const char **score,
                        const char **ways) {
    *score = rule->score ? translate_operand(translator, rule->score, &type_integer, "").text : "0";
    *ways = rule->ways ? translate_operand(translator, rule->ways, &type_integer, "").text : "1";
    if (rule->ways) {
        translator_line(translator, "REQUIRE(%s >= 0);", *ways);
    }
}

static void store_state(Translator *translator, const Game *game, const char *to,
                        const Operand *state) {
    for (int i = 0; i < game->state_count; i++) {
        translator_line(translator, "(%s)[%d].%s = %s;", to, i,
                        translate_member(game->state[i].variable.type), state[i].text);
    }
}

// Leaves `parts`, `part_count` and `inside`.
static void write_parts(Translator *translator, const Game *game, const MoveRule *rule) {
    int width = game->state_count;
    Operand next[MOST_STATE_VARIABLES];
    const Node *const *listed = rule->parts ? translate_split_parts(translator, rule) : rule->state;
    translator_line(translator, "int inside = 1;");
    if (listed) {
        int count = rule->parts ? rule->parts->count : 1;
        translator_line(translator, "const Int part_count = %d;", count);
        translator_line(translator, "Value parts[%d];", count * width + 1);
        for (int i = 0; i < count; i++) {
            translate_state(translator, listed + i * width, next);
            store_state(translator, game, translator_format(translator, "parts + %d", i * width),
                        next);
            translator_line(translator, "inside = inside && %s;",
                            translate_domain(translator, next));
        }
        return;
    }
    translator_line(translator, "List list = %s;", translate_list(translator, rule->parts));
    translator_line(translator, "const Int part_count = list->length;");
    translator_line(translator, "Value *parts = allocate(part_count * %d * sizeof(Value));", width);
    translator_line(translator, "SPEND(part_count);");
    Scope loop = translator_open(translator);
    translator_line(translator, "for (Int i = 0; inside && i < part_count; i++) {");
    translate_part(translator, "list->items[i]", next);
    store_state(translator, game, translator_format(translator, "parts + i * %d", width), next);
    translator_line(translator, "inside = %s;", translate_domain(translator, next));
    translator_close(translator, loop);
}

static void write_moves(Translator *translator, const Game *game) {
    Scope function = translator_begin_function(translator);
    declare_state(translator, game, false);
    translator_line(translator, "SPEND(16);");
    for (int i = 0; i < game->move_count; i++) {
        const MoveRule *rule = &game->moves[i];
        Scope loops = translator_open(translator);
        translator_line(translator, "{");
        translate_clauses(translator, rule->clauses);
        write_parts(translator, game, rule);
        translator_line(translator, "if (inside) {");
        const char *score = NULL;
        const char *ways = NULL;
        write_move_options(translator, rule, &score, &ways);
        translator_line(translator, "SharedMove move = {parts, part_count, %s, %s, %d};", score,
                        ways, rule->again);
        translator_line(translator, "SPEND_QUIETLY(16), ++*visited;");
        translator_line(translator, "int flow = visit(data, &move);");
        translator_line(translator, "if (flow != %d) return flow;", FLOW_CONTINUE);
        translator_note_allocation(translator);
        translator_close(translator, loops);
    }
    translator_line(translator, "return %d;", FLOW_CONTINUE);
    translator_end_function(
        translator, function, "moves",
        "__attribute__((noinline)) static int moves(const Value *state, Int turn, "
        "int (*visit)(void *, SharedMove *), void *data, Int *visited)");
}

static void write_payoff(Translator *translator, const Node *payoff, int result) {
    if (payoff) {
        translator_line(translator, "payoff->integer = %s;",
                        translate_value(translator, payoff, &type_integer));
    }
    translator_line(translator, "return %d;", result);
    translator_line(translator, "}");
}

static void write_ending(Translator *translator, const Game *game) {
    Scope function = translator_begin_function(translator);
    declare_state(translator, game, false);
    translator_line(translator, "if (stuck) {");
    write_payoff(translator, game->final_payoff, 0);
    for (int i = 0; i < game->ending_count; i++) {
        translator_line(translator, "if (%s) {",
                        translate_value(translator, game->endings[i].condition, &type_boolean));
        write_payoff(translator, game->endings[i].payoff, i + 1);
    }
    translator_line(translator, "return 0;");
    translator_end_function(
        translator, function, "ending",
        "__attribute__((noinline)) static int ending(const Value *state, Int turn, "
        "int stuck, Value *payoff)");
}

static void write_canon(Translator *translator, const Game *game) {
    Scope function = translator_begin_function(translator);
    declare_state(translator, game, false);
    Operand canonical[MOST_STATE_VARIABLES];
    translate_state(translator, game->canon, canonical);
    store_state(translator, game, "canonical", canonical);
    translator_line(translator, "return 0;");
    translator_end_function(
        translator, function, "canon",
        "__attribute__((noinline)) static int canon(const Value *state, Int turn, "
        "Value *canonical)");
}

static const char *entry(Translator *translator, const char *name, const char *parameters,
                         const char *arguments) {
    return translator_format(translator,
                             "EXPORT int enter_%s(const Value *state, Int turn, %s) {\n"
                             "    ENTER(GAVE_UP);\n"
                             "    LEAVE(%s(state, turn, %s));\n"
                             "}\n",
                             name, parameters, name, arguments);
}

Module *compile_rules(Machine *machine) {
    const Game *game = machine_game(machine);
    Translator *translator =
        translator_create(game, &(Dialect){.hosted = true, .hoists_constants = true});
    if (!translator) {
        return NULL;
    }
    write_moves(translator, game);
    const char *entries[] = {
        entry(translator, "moves", "void *visit, void *data, Int *visited", "visit, data, visited"),
        "", ""};
    if (game->ending_count > 0 || game->final_payoff) {
        write_ending(translator, game);
        entries[1] = entry(translator, "ending", "int stuck, Value *payoff", "stuck, payoff");
    }
    if (game->canon) {
        write_canon(translator, game);
        entries[2] = entry(translator, "canon", "Value *canonical", "canonical");
    }
    return finish_program(
        machine, translator,
        translator_format(translator, "%s%s%s", entries[0], entries[1], entries[2]));
}
