// What is evident of the items and the lengths of words, so that their code needs no checks.
#include "codegen/words/words.h"

// Helpers that are called deeper than this get lists, which bounds the work of looking into them.
enum { DEEPEST_COPY = 4 };

int letter_code(const Packing *packing, int64_t letter) {
    for (int i = 0; packing->has_letters && i < packing->count; i++) {
        if (packing->letters[i] == letter) {
            return i;
        }
    }
    return -1;
}

static bool has_known_letters(Translator *translator, const Node *node) {
    bool has = node->kind == NODE_STRING;
    for (int64_t i = 0; has && i < node->string.list->length; i++) {
        has = letter_code(translator->dialect.packing, node->string.list->items[i].integer) >= 0;
    }
    return has;
}

// The integers that have a code, and are in the domain whatever the input.
static Interval sure_numbers(Translator *translator) {
    const Packing *packing = translator->dialect.packing;
    const Bounds *items = &packing->model->domain.items;
    return interval_meet(
        interval_between(packing->lowest, packing->lowest + packing->count - 1),
        interval_between(items->low ? interval_of(translator, items->low).high : -UNBOUNDED,
                         items->high ? interval_of(translator, items->high).low : UNBOUNDED));
}

bool is_sure_item(Translator *translator, const Node *node) {
    const Node *const *children = node->children;
    bool has_letters = translator->dialect.packing->has_letters;
    if (packing_kind(translator) != PACKING_DIGITS ||
        !(has_letters ? is_character(translator, node) : type_is_number(node->type))) {
        return false;
    }
    const Binding *binding =
        node->kind == NODE_VARIABLE ? find_binding(translator, node->variable) : NULL;
    bool picks = node->kind == NODE_CONDITIONAL || node_calls(node, BUILTIN_MIN) ||
                 node_calls(node, BUILTIN_MAX);
    for (int i = node->kind == NODE_CONDITIONAL; picks && i < node->count; i++) {
        picks = is_sure_item(translator, children[i]);
    }
    if (picks || (binding && binding->operand.is_sure_item) ||
        (node->kind == NODE_INDEX && packed_as(translator, children[0]))) {
        return true;
    }
    return has_letters
               ? has_known_letters(translator, node->kind == NODE_INDEX ? children[0] : node)
               : interval_covers(sure_numbers(translator), interval_of(translator, node));
}

bool puts_one_item(Translator *translator, const Node *node) {
    return node_calls(node, BUILTIN_PUT) &&
           (node->type != &type_string || is_character(translator, node->children[2]));
}

Operand word_description(Translator *translator, const Node *node) {
    Packed packed = packed_as(translator, node);
    return (Operand){"",
                     ANY_INTERVAL,
                     .packed = packed,
                     .is_character = is_character(translator, node),
                     .is_sure_item = is_sure_item(translator, node),
                     .is_whole = packed && is_whole(translator, node)};
}

// Binds what is known of the names of a body, and returns that, or else NULL.
static const Node *enter_body(Translator *translator, const Node *node) {
    if (!task_charge(translator->task, 1)) {
        return NULL;
    }
    if (node_calls(node, BUILTIN_LET)) {
        Clauses lets = clauses_of(node->children[0]);
        for (int i = 0; i < lets.count; i++) {
            const Node *const *sides = lets.items[i]->children;
            if (lets.items[i]->kind != NODE_LET || sides[0]->kind != NODE_VARIABLE) {
                return NULL;
            }
            translator_bind(translator, sides[0]->variable, word_description(translator, sides[1]));
        }
        return node->children[0]->children[0];
    }
    Operand arguments[MOST_WORD_ARGUMENTS];
    if (!describe_arguments(translator, node, arguments)) {
        return NULL;
    }
    for (int i = 0; i < node->count; i++) {
        translator_bind(translator, &node->helper->arguments[i], arguments[i]);
    }
    translator->word_call_depth++;
    return node->helper->body;
}

bool describe_arguments(Translator *translator, const Node *call, Operand *arguments) {
    if (call->kind != NODE_HELPER || call->helper->recursive || call->count > MOST_WORD_ARGUMENTS ||
        translator->word_call_depth == DEEPEST_COPY || !task_charge(translator->task, 1)) {
        return false;
    }
    bool has_word = false;
    bool has_letter = false;
    for (int i = 0; i < call->count; i++) {
        arguments[i] = word_description(translator, call->children[i]);
        has_word |= arguments[i].packed != UNPACKED;
        has_letter |= arguments[i].is_character;
    }
    return has_word || (has_letter && !call->helper->is_memoised);
}

int ask_of_body(Translator *translator, const Node *node,
                int (*ask)(Translator *translator, const Node *node)) {
    Scope scope = translator_open(translator);
    int depth = translator->word_call_depth;
    const Node *body = enter_body(translator, node);
    int answer = body ? ask(translator, body) : 0;
    translator->word_call_depth = depth;
    translator_close(translator, scope);
    return answer;
}

int is_whole(Translator *translator, const Node *node) {
    const Node *const *children = node->children;
    if (node->kind == NODE_VARIABLE) {
        const Binding *binding = find_binding(translator, node->variable);
        return binding && binding->operand.is_whole;
    }
    if (node->kind == NODE_INDEX) {
        return packed_as(translator, children[0]) == PACKED_GRID;
    }
    if (node->kind == NODE_CONDITIONAL) {
        return is_whole(translator, children[1]) && is_whole(translator, children[2]);
    }
    return puts_one_item(translator, node) ? is_whole(translator, children[0])
                                           : ask_of_body(translator, node, is_whole);
}

const char *whole_length(Translator *translator, const Node *node) {
    const Packing *packing = translator->dialect.packing;
    Packed packed = packed_as(translator, node);
    const Bounds *lengths = packing->model->domain.lengths;
    bool is_row = packing->is_grid && packed == PACKED_LIST;
    if (!packed || !is_whole(translator, node) ||
        (!is_row && (!lengths->low || lengths->low != lengths->high))) {
        return NULL;
    }
    const char *length = is_row ? "grid_width()" : "whole_length()";
    return node->kind == NODE_VARIABLE || !translator->dialect.hosted // where it may be an error
               ? length
               : translator_format(translator, "(%s, %s)", packed_text(translator, node), length);
}
