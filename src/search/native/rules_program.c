#include "search/native/rules_program.h"

#include "base/embedded.h"
#include "codegen/moves.h"

extern const EmbeddedFile embedded_shared[];

// The passes of a simple loop that take as long as looking up an option, in a box or by its key.
enum { POINT_PASSES = 4, KEY_PASSES = 16 };

// Binds the state and the turn to variables, filled from `state` and `turn`.
static void declare_state(Translator *translator, const Game *game) {
    translator_bind_state(translator);
    const Operand *position = translator_position(translator);
    for (int i = 0; i < game->state_count + game->partizan; i++) {
        const Variable *variable = i < game->state_count ? &game->state[i].variable : game->turn;
        const char *value = variable == game->turn
                                ? "turn"
                                : translator_format(translator, "state[%d].%s", i,
                                                    translate_member(variable->type));
        translator_line(translator, "const %s %s = %s;", translate_type(variable->type),
                        position[i].text, value);
    }
}

// What the callbacks of codegen/moves.h are given.
typedef struct {
    Translator *translator;
    const Game *game;
} Writer;

// Copies a state to where the pointer `to` is, and advances that.
static void store_state(const Writer *writer, const char *to, const Operand *state) {
    for (int i = 0; i < writer->game->state_count; i++) {
        translator_line(writer->translator, "%s++->%s = %s;", to,
                        translate_member(writer->game->state[i].variable.type), state[i].text);
    }
}

static void write_visit(void *data, const MoveCode *move) {
    const Writer *writer = data;
    Translator *translator = writer->translator;
    int width = writer->game->state_count;
    translator_open_if(translator, move->inside);
    Scope loop = translator_open(translator);
    if (move->list) {
        translator_line(translator, "const Int part_count = %s->length;", move->list);
        translator_line(translator, "Value *parts = allocate(part_count * %d * sizeof(Value));",
                        width);
    } else {
        translator_line(translator, "const Int part_count = %d;", move->part_count);
        translator_line(translator, "Value parts[%d];", move->part_count * width + 1);
    }
    translator_line(translator, "Value *slot = parts;");
    for (int i = 0; i < (move->list ? 1 : move->part_count); i++) {
        store_state(writer, "slot",
                    move->list ? translate_listed_part(translator, move) : move->parts[i]);
    }
    translator_close(translator, loop);
    const char *score = translate_score(translator, move->rule);
    translator_line(translator, "SharedMove move = {parts, part_count, %s, %s, %d};", score,
                    translate_ways(translator, move->rule), move->rule->again);
    translator_line(translator, "SPEND_QUIETLY(%d), ++*visited;",
                    game_has_integer_state(writer->game) ? POINT_PASSES : KEY_PASSES);
    translator_line(translator, "int flow = visit(data, &move);");
    translator_line(translator, "if (flow != %d) return flow;", FLOW_CONTINUE);
    translator_note_allocation(translator);
}

static void write_moves(Writer *writer) {
    translator_line(writer->translator, "SPEND(16);");
    translate_moves(writer->translator, write_visit, writer);
    translator_line(writer->translator, "return %d;", FLOW_CONTINUE);
}

static const char *ending_result(void *data, const EndRule *ending) {
    const Writer *writer = data;
    return translator_format(writer->translator, "payoff->integer = %s, %d",
                             translate_payoff(writer->translator, ending->payoff),
                             (int)(ending - writer->game->endings) + 1);
}

static void write_ending(Writer *writer) {
    translator_statement_if(writer->translator, "stuck", "return payoff->integer = %s, 0",
                            translate_payoff(writer->translator, writer->game->final_payoff));
    translate_endings(writer->translator, ending_result, writer);
    translator_line(writer->translator, "return 0;");
}

static void write_canon(Writer *writer) {
    store_state(writer, "canonical", translate_canon(writer->translator));
    translator_line(writer->translator, "return 0;");
}

// Defines a function of a state, and returns the entry that calls it.
static const char *write_entry(Writer *writer, void (*write_body)(Writer *), const char *name,
                               const char *parameters, const char *arguments) {
    Translator *translator = writer->translator;
    const char *signature =
        translator_format(translator, "%s(const Value *state, Int turn, %s)", name, parameters);
    Scope function = translator_begin_function(translator);
    declare_state(translator, writer->game);
    write_body(writer);
    translator_end_function(translator, function, name, "__attribute__((noinline)) static int %s",
                            signature);
    return translator_format(translator,
                             "EXPORT int enter_%s {\n"
                             "    ENTER(GAVE_UP);\n"
                             "    LEAVE(%s(state, turn, %s));\n"
                             "}\n",
                             signature, name, arguments);
}

Module *compile_rules(Machine *machine) {
    const Game *game = machine_rules(machine);
    Translator *translator =
        translator_create(game, &(Dialect){.hosted = true, .hoists_constants = true});
    if (!translator) {
        return NULL;
    }
    Writer writer = {translator, game};
    const char *moves = write_entry(&writer, write_moves, "moves",
                                    "int (*visit)(void *, SharedMove *), void *data, Int *visited",
                                    "visit, data, visited");
    const char *ending = game->ending_count > 0 || game->final_payoff
                             ? write_entry(&writer, write_ending, "ending",
                                           "int stuck, Value *payoff", "stuck, payoff")
                             : "";
    const char *canon =
        game->canon ? write_entry(&writer, write_canon, "canon", "Value *canonical", "canonical")
                    : "";
    Module *module = module_load(machine, translator, embedded_shared[0].text,
                                 translator_format(translator, "%s%s%s", moves, ending, canon), 1);
    translator_destroy(translator);
    return module;
}
