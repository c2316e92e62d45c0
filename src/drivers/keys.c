// Positions as the keys of a search.
#include "drivers/emitter.h"

// What a key is made of. `whole` is their type together.
typedef struct {
    const Type *types[MOST_STATE_VARIABLES + 1];
    int count;
    Type tuple;
    const Type *whole;
} KeyParts;

static void close_parts(KeyParts *parts, bool with_turn) {
    if (with_turn) {
        parts->types[parts->count++] = &type_integer;
    }
    parts->tuple = (Type){.kind = TYPE_TUPLE, .count = parts->count, .items = parts->types};
    parts->whole = parts->count == 1 ? parts->types[0] : &parts->tuple;
}

static void state_parts(const Emitter *emitter, KeyParts *parts) {
    const Game *game = emitter->game;
    for (parts->count = 0; parts->count < game->state_count; parts->count++) {
        bool is_word =
            emitter->plan->searches_words && packing_holds(&emitter->plan->packing, parts->count);
        parts->types[parts->count] =
            is_word ? &type_integer : game->state[parts->count].variable.type;
    }
    close_parts(parts, game->partizan && !emitter->plan->whole_sums);
}

// The parts of a position's key, which point into this same structure.
typedef struct {
    KeyParts state;
    Type list;
    KeyParts sum;
    const KeyParts *position;
} KeyLayout;

static void lay_out(const Emitter *emitter, KeyLayout *layout) {
    state_parts(emitter, &layout->state);
    layout->list = (Type){.kind = TYPE_LIST, .count = 1, .items = &layout->state.whole};
    layout->sum.types[0] = &layout->list;
    layout->sum.count = 1;
    close_parts(&layout->sum, emitter->game->partizan);
    layout->position = emitter->plan->whole_sums ? &layout->sum : &layout->state;
}

static const char *packed_state(Emitter *emitter, const Operand *position) {
    KeyParts parts;
    state_parts(emitter, &parts);
    const char *values[MOST_STATE_VARIABLES + 1];
    for (int i = 0; i < parts.count; i++) {
        values[i] = position[i].text;
    }
    return translate_pack(emitter->translator, values, parts.types, parts.count);
}

const char *state_key(Emitter *emitter, const Operand *position) {
    if (!emitter->game->canon) {
        return packed_state(emitter, position);
    }
    translator_note_allocation(emitter->translator);
    return FORMAT("stored(%s)", translate_arguments(emitter->translator, position));
}

const char *sum_key(Emitter *emitter, const char *sum, const char *turn) {
    KeyLayout layout;
    lay_out(emitter, &layout);
    return translate_pack(emitter->translator, (const char *[]){sum, turn}, layout.sum.types,
                          layout.sum.count);
}

const char *sum_with(Emitter *emitter, const char *sum, const Operand *position) {
    translator_note_allocation(emitter->translator);
    return FORMAT("with_component(%s, %s)", sum, state_key(emitter, position));
}

const char *empty_sum(Emitter *emitter) {
    return emitter->python ? "()" : "&empty_list";
}

void bind_component(Emitter *emitter, const char *component) {
    Translator *translator = emitter->translator;
    const Game *game = emitter->game;
    for (int i = 0; i < game->state_count; i++) {
        const Variable *variable = &game->state[i].variable;
        const char *value =
            translate_field(translator, component, i, game->state_count, variable->type);
        const char *name = translator_variable(translator, variable->type, variable->name, value);
        translator_bind(translator, variable, (Operand){.text = name, .interval = ANY_INTERVAL});
    }
    write_range_checks(emitter);
}

const char *key_arguments(Emitter *emitter, const char *key) {
    KeyLayout layout;
    lay_out(emitter, &layout);
    const KeyParts *parts = layout.position;
    if (emitter->python) {
        return FORMAT("%s%s", parts->count > 1 ? "*" : "", key);
    }
    const char *arguments = "";
    for (int i = 0; i < parts->count; i++) {
        arguments =
            FORMAT("%s%s%s", arguments, i > 0 ? ", " : "",
                   translate_field(emitter->translator, key, i, parts->count, parts->types[i]));
    }
    return arguments;
}

const char *key_shape(Emitter *emitter) {
    KeyLayout layout;
    lay_out(emitter, &layout);
    return translate_shape(emitter->translator, layout.position->whole);
}

static void write_stored(Emitter *emitter) {
    Translator *translator = emitter->translator;
    Scope scope = translator_begin_function(translator);
    const char *parameters = translator_bind_asked_state(translator);
    translator_statement(translator, "return %s",
                         packed_state(emitter, translate_canon(translator)));
    translator_end_routine(translator, scope, "stored", "Value", parameters);
}

static void visit_any(Emitter *emitter, const MoveRule *rule, const char *after, const void *data) {
    (void)rule;
    (void)after;
    (void)data;
    translator_statement(emitter->translator, "return 1");
}

static void write_can_move(Emitter *emitter) {
    Translator *translator = emitter->translator;
    Scope scope = translator_begin_function(translator);
    const char *component = translator_local_name(translator, "component");
    bind_component(emitter, component);
    Scope turns = translator_open(translator);
    Operand turn = {.text = "0", .interval = interval_between(0, emitter->game->partizan)};
    if (emitter->game->partizan) {
        turn.text = translator_open_count(translator, "turn", "0", "1", false);
    }
    translator_bind(translator, emitter->game->turn, turn);
    write_moves(emitter, (Walk){.visit = visit_any});
    translator_close(translator, turns);
    translator_statement(translator, "return 0");
    translator_end_routine(translator, scope, "can_move", "Int",
                           emitter->python ? component : FORMAT("Value %s", component));
}

void write_keys(Emitter *emitter) {
    if (emitter->game->canon) {
        write_stored(emitter);
    }
    if (emitter->plan->whole_sums) {
        KeyParts parts;
        state_parts(emitter, &parts);
        write_can_move(emitter);
        const char *shape = translate_shape(emitter->translator, parts.whole);
        add_template(emitter, "sums", (Field[]){{"$shape", shape}, {NULL, NULL}});
    }
}
