// A solution that answers from a formula, or from an automaton over digits.
#include <inttypes.h>

#include "emit/write/emitter.h"

static const char *formula_text(Emitter *emitter, const Claim *claim) {
    Translator *translator = emitter->translator;
    const Node *root = claim->formula->root;
    if (emitter->worth == WORTH_WINS && root->kind == NODE_NOT) {
        return translate_value(translator, root->children[0], &type_boolean);
    }
    if (emitter->worth == WORTH_WINS && root->kind == NODE_COMPARE) {
        static const Operation opposites[] = {
            [OPERATION_EQUAL] = OPERATION_UNEQUAL,   [OPERATION_UNEQUAL] = OPERATION_EQUAL,
            [OPERATION_LESS] = OPERATION_AT_LEAST,   [OPERATION_AT_MOST] = OPERATION_GREATER,
            [OPERATION_GREATER] = OPERATION_AT_MOST, [OPERATION_AT_LEAST] = OPERATION_LESS};
        Node opposite = *root;
        opposite.operation = opposites[root->operation];
        return translate_value(translator, &opposite, &type_boolean);
    }
    const char *value = translate_value(translator, root, root->type);
    if (emitter->worth != WORTH_OUTCOME) {
        return emitter->worth == WORTH_WINS ? translate_negation(translator, value) : value;
    }
    translator_statement_if(translator, value, "return -1");
    return translate_choice(translator, translate_guard(translator, claim->draws->root), "0", "1");
}

static const char *automaton_text(Emitter *emitter, const Claim *claim) {
    Translator *translator = emitter->translator;
    const DigitAutomaton *automaton = claim->automaton;
    Text numbers = {.task = emitter->game->task};
    for (int i = 0; i < automaton->state_count * automaton->symbol_count; i++) {
        text_format(&numbers, "%s%" PRId32, i > 0 ? ", " : "", automaton->next[i]);
    }
    const char *next = translator_table(translator, "transitions", keep_text(emitter, &numbers));
    for (int i = 0; i < automaton->state_count; i++) {
        int64_t output = automaton->output[i];
        if (claim->measure == MEASURE_OUTCOME && output != OUTCOME_WIN) {
            output = output == OUTCOME_LOSS ? -1 : 0;
        }
        text_format(&numbers, "%s%" PRId64, i > 0 ? ", " : "", output);
    }
    const char *outputs = translator_table(translator, "answers", keep_text(emitter, &numbers));
    Operand state[MOST_STATE_VARIABLES];
    bound_state(emitter, state);
    const char *tracks = state_arguments(emitter, state, bound_turn(emitter));
    if (emitter->python) {
        tracks = FORMAT("[%s]", tracks);
    } else {
        const char *array = translator_local_name(translator, "numbers");
        translator_statement(translator, "Int %s[] = {%s}", array, tracks);
        tracks = FORMAT("%s, %d", array, automaton->track_count);
    }
    return automaton->base == FIBONACCI_NUMERATION
               ? FORMAT("%s[read_fibonacci_digits(%s, %s)]", outputs, next, tracks)
               : FORMAT("%s[read_digits(%s, %d, %s)]", outputs, next, automaton->base, tracks);
}

void write_pattern(Emitter *emitter) {
    Translator *translator = emitter->translator;
    const Claim *claim = &emitter->plan->pattern.claim;
    Scope scope = translator_begin_function(translator);
    const char *parameters = translator_bind_asked_state(translator);
    translator_statement(translator, "return %s",
                         (claim->formula ? formula_text : automaton_text)(emitter, claim));
    translator_end_routine(translator, scope, emitter->solve, "Int", parameters);
}
