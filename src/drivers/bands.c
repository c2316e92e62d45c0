// A table of which each row holds only the band of positions that play reaches. A first pass over
// the moves finds those bands; see templates/bands_c.inc.
#include "drivers/emitter.h"

// The digits of a row's number are the outer axes and then the turn.
static int digit_count(const Emitter *emitter) {
    return emitter->game->state_count - 1 + emitter->game->partizan;
}

static Axis digit_axis(const Emitter *emitter, int digit) {
    int count = emitter->game->state_count;
    return digit < count - 1 ? emitter->plan->order.band_axes[digit]
                             : (Axis){.variable = count, .descending = true};
}

static int band_variable(const Emitter *emitter) {
    return emitter->plan->order.band_axes[emitter->game->state_count - 1].variable;
}

static Interval axis_range(const Emitter *emitter, Axis axis) {
    return axis.variable < emitter->game->state_count ? emitter->plan->limits.state[axis.variable]
                                                      : interval_between(0, 1);
}

// Turns a variable into a digit that moves raise, or with a `sign` of 1 turns that back.
static const char *converted(Emitter *emitter, Axis axis, const char *text, int sign) {
    Interval range = axis_range(emitter, axis);
    End shift = sign * range.low;
    if (!axis.descending) {
        return FORMAT("(%s - %s)", translate_integer(emitter->translator, range.high), text);
    }
    return shift == 0 ? text
                      : FORMAT("(%s %c %s)", text, shift < 0 ? '-' : '+',
                               translate_integer(emitter->translator, shift < 0 ? -shift : shift));
}

// The call of a function of a row and a place in it.
static const char *call_at(Emitter *emitter, const char *function, const Operand *position) {
    const char *row = NULL;
    for (int i = 0; i < digit_count(emitter); i++) {
        Axis axis = digit_axis(emitter, i);
        const char *digit = converted(emitter, axis, position[axis.variable].text, -1);
        row = i == 0 ? digit
                     : FORMAT(i > 1 ? "(%s) * %d + %s" : "%s * %d + %s", row,
                              (int)interval_count(axis_range(emitter, axis)), digit);
    }
    return FORMAT("%s(%s, %s)", function, row, position[band_variable(emitter)].text);
}

static const char *met(Emitter *emitter, const Operand *position) {
    return call_at(emitter, "meet", position);
}

static const char *looked_up(Emitter *emitter, const Operand *position) {
    return call_at(emitter, "worth_at", position);
}

static void visit_statement(Emitter *emitter, const MoveRule *rule, const char *after,
                            const void *data) {
    (void)rule;
    (void)data;
    translator_statement(emitter->translator, "%s", after);
}

static void write_listing(Emitter *emitter) {
    Translator *translator = emitter->translator;
    Scope scope = translator_begin_function(translator);
    const char *sum = NULL;
    const char *parameters = bind_position(emitter, &sum);
    write_position_charge(emitter);
    translate_endings(translator, NULL, NULL);
    write_moves(emitter, (Walk){.of_state = met, .visit = visit_statement});
    translator_prepay(translator, false);
    translator_statement(translator, "return 0");
    translator_end_routine(translator, scope, "list_moves", "Int", parameters);
}

// Defines a function of a row and a place, which calls one of the position there.
static void write_for_place(Emitter *emitter, const char *name, const char *function) {
    Translator *translator = emitter->translator;
    Scope scope = translator_begin_function(translator);
    const char *row = translator_local_name(translator, "row");
    const char *place = translator_local_name(translator, "place");
    Operand position[MOST_AXES + 1] = {0};
    position[band_variable(emitter)].text = place;
    const char *rest = row;
    for (int i = digit_count(emitter) - 1; i >= 0; i--) {
        Axis axis = digit_axis(emitter, i);
        int count = (int)interval_count(axis_range(emitter, axis));
        position[axis.variable].text =
            converted(emitter, axis, i > 0 ? FORMAT("%s %% %d", rest, count) : rest, 1);
        rest = FORMAT("%s / %d", rest, count);
    }
    const char *mark = write_mark(emitter, function);
    const char *result = FORMAT("%s(%s)", function, translate_arguments(translator, position));
    result = mark ? translator_variable(translator, &type_integer, "result", result) : result;
    write_release(emitter, mark);
    translator_statement(translator, "return %s", result);
    translator_declare(translator, name, FORMAT("static Int %s(Int, Int)", name));
    translator_end_routine(translator, scope, name, "Int", FORMAT("Int %s, Int %s", row, place));
}

void write_bands(Emitter *emitter) {
    Translator *translator = emitter->translator;
    const Field fields[] = {{"$axis", emitter->game->state[band_variable(emitter)].variable.name},
                            {"$cell", narrowest_type(emitter->plan->worths)},
                            {"$rows", translate_integer(translator, emitter->plan->store.cells)},
                            {NULL, NULL}};
    add_template(emitter, "bands", fields);
    write_listing(emitter);
    write_for_place(emitter, "list_place", "list_moves");
    write_evaluate(emitter, "evaluate", (Walk){.of_state = looked_up}, false);
    write_for_place(emitter, "evaluate_place", "evaluate");
    Scope scope = translator_begin_function(translator);
    const char *parameters = translator_bind_asked_state(translator);
    translator_statement(translator, "return %s",
                         call_at(emitter, "solve_place", translator_position(translator)));
    translator_end_routine(translator, scope, emitter->solve, "Int", parameters);
}
