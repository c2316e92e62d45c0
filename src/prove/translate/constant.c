// Leaves to the interpreter whatever depends on no variable of the proof, so that constants may use
// all of the language.
#include "prove/translate/translator.h"

#include "base/effort.h"
#include "base/numbers.h"

typedef struct {
    Translator *translator;
    const Scope *scope;
    Value *frame; // NULL while the node is only examined
    int slot_count;
} Folding;

// `value` may be NULL.
static bool known_value(Translator *translator, Symbolic symbolic, Value *value) {
    Value known = {0};
    if (symbolic.kind == SYMBOLIC_TRUTH) {
        known.integer = symbolic.truth.must->kind == FACT_TRUE;
        if (!known.integer && symbolic.truth.may->kind != FACT_FALSE) {
            return false;
        }
    } else if (symbolic.kind == SYMBOLIC_ITEMS) {
        Value *items =
            value ? list_create(translator->algebra.arena, symbolic.count, &known) : NULL;
        for (int i = 0; i < symbolic.count; i++) {
            if (!known_value(translator, symbolic.items[i], items ? &items[i] : NULL)) {
                return false;
            }
        }
    } else if (symbolic.kind != SYMBOLIC_NUMBER ||
               !term_as_constant(symbolic.number, &known.integer)) {
        return false;
    }
    if (value) {
        *value = known;
    }
    return true;
}

// Whether all that the node reads from outside is known. A local variable that is not in the scope
// is bound inside the node.
static bool gather(Folding *folding, const Node *node) {
    Translator *translator = folding->translator;
    if (node->kind == NODE_QUERY || (node->kind == NODE_HELPER && node->helper->asks_solver) ||
        !task_charge(translator_logic(translator)->task, 1)) {
        return false;
    }
    if (node->kind != NODE_VARIABLE) {
        for (int i = 0; i < node->count; i++) {
            if (!gather(folding, node->children[i])) {
                return false;
            }
        }
        return true;
    }
    const Variable *variable = node->variable;
    if (variable->kind == VARIABLE_PARAMETER) {
        return machine_has_parameter(translator->machine, variable->slot) &&
               !scope_find(folding->scope, node);
    }
    folding->slot_count = (int)larger(folding->slot_count, variable->slot + 1);
    for (const Scope *scope = folding->scope; scope; scope = scope->outer) {
        if (scope->variable == variable) {
            return known_value(translator, scope->value,
                               folding->frame ? &folding->frame[variable->slot] : NULL);
        }
    }
    return variable->kind == VARIABLE_LOCAL;
}

// An error here, such as a helper's need of a parameter that has no value, only means that the node
// is translated piece by piece.
bool evaluate_known(Translator *translator, const Node *node, const Scope *scope, Value *value) {
    Task *task = translator_logic(translator)->task;
    Folding folding = {translator, scope, NULL, 1};
    if (!gather(&folding, node)) {
        return false;
    }
    folding.frame = arena_allocate(translator->algebra.arena, folding.slot_count, sizeof(Value));
    if (!folding.frame || !gather(&folding, node) || task_failed(task)) {
        return false;
    }
    Allowance outer = task_begin_attempt(task, PROVER_CONSTANT_STEPS);
    bool evaluated = machine_evaluate_in(translator->machine, node, folding.frame, value);
    return end_made_up_attempt(task, outer) && evaluated;
}

bool translate_known_value(Translator *translator, const Node *node, const Scope *scope,
                           Symbolic *result) {
    Arena *scratch = machine_scratch(translator->machine);
    ArenaMark mark = arena_mark(scratch);
    Value value;
    bool evaluated = evaluate_known(translator, node, scope, &value);
    if (evaluated) {
        *result = symbolic_of_value(translator, node->type, value);
    }
    arena_release(scratch, mark);
    return evaluated;
}
