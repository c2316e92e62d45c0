// Builds the word of a list without building the list, where its spelling allows.
#include "analysis/list_changes.h"
#include "codegen/words/words.h"

#define FORMAT(...) translator_format(translator, __VA_ARGS__)

// Says of a word that it may be NO_WORD.
static const char *doubted(Translator *translator, const char *word) {
    translator->doubts++;
    return word;
}

const char *sure_built_word(Translator *translator, const Node *node, Wanted wanted) {
    int64_t doubts = translator->doubts;
    const char *word = built_word(translator, node, wanted);
    bool is_sure = translator->doubts == doubts;
    translator->doubts = doubts;
    return is_sure ? word : FORMAT("sure_word(%s)", word);
}

static const char *joined(Translator *translator, const char *first, const char *second) {
    return doubted(translator, FORMAT("word_join(%s, %s)", first, second));
}

static const char *word_of_list(Translator *translator, const char *list, Wanted wanted) {
    translator->doubts++;
    return wanted.sorts || packing_kind(translator) == PACKING_DIGITS
               ? FORMAT("%s_gathered(%s)", word_prefix(wanted.packed), list)
               : FORMAT("word_packed(%s)", list);
}

static Wanted wanted_state(const Translator *translator) {
    const Packing *packing = translator->dialect.packing;
    return (Wanted){packing->is_grid ? PACKED_GRID : PACKED_LIST, packing->ignores_order};
}

const char *translate_word(Translator *translator, Operand list) {
    return list.packed ? list.text
                       : FORMAT("sure_word(%s)",
                                word_of_list(translator, list.text, wanted_state(translator)));
}

// The word of a list that has just this item. A string may stand for several letters.
static const char *word_of_item(Translator *translator, const Node *item, Wanted wanted) {
    if (wanted.packed == PACKED_GRID) {
        const char *row = built_word(translator, item, (Wanted){PACKED_LIST, false});
        return is_whole(translator, item) ? row : doubted(translator, FORMAT("grid_of(%s)", row));
    }
    const char *literal = NULL;
    if (word_of_literal(translator, item, &literal)) {
        return literal;
    }
    if (is_word_item(translator, item)) {
        bool is_sure = is_sure_item(translator, item);
        translator->doubts += !is_sure;
        return FORMAT(is_sure ? "digit_of(%s)" : "word_of(%s)", word_item_text(translator, item));
    }
    return item->type == &type_nothing ? "(Word)never()" : built_word(translator, item, wanted);
}

static const char *word_of_items(Translator *translator, const Node *list, Wanted wanted) {
    const char *word = "EMPTY_WORD";
    for (int i = 0; i < list->count; i++) {
        const char *own = word_of_item(translator, list->children[i], wanted);
        word = i == 0 ? own : joined(translator, word, own);
    }
    return word;
}

static const char *word_of_passes(Translator *translator, const Node *comprehension,
                                  Wanted wanted) {
    Lifted lifted = begin_lifted(translator, "collect", &comprehension, 1);
    const char *word = translator_local_name(translator, "word");
    const Node *item = comprehension->children[0];
    bool adds_digits = packing_kind(translator) == PACKING_DIGITS && wanted.packed == PACKED_LIST &&
                       (type_is_number(item->type) || item->type == &type_string);
    if (adds_digits && write_lanes(translator, comprehension)) {
        return end_lifted_as(translator, lifted, "Word").text;
    }
    translator_statement(translator, adds_digits ? "Digits %s = {0, 0, 0}" : "Word %s = EMPTY_WORD",
                         word);
    Scope loops = translator_open(translator);
    translate_clauses(translator, clauses_of(comprehension));
    translator->doubts++;
    if (adds_digits) {
        translator_statement(translator, "add_digit%s(&%s, %s)",
                             is_word_item(translator, item) ? "" : "s", word,
                             word_of_item(translator, item, wanted));
    } else {
        translator_statement(translator, "%s = word_join(%s, %s)", word, word,
                             word_of_item(translator, item, wanted));
    }
    translator_close(translator, loops);
    translator_statement(translator, adds_digits ? "return made_word(&%s)" : "return %s", word);
    return end_lifted_as(translator, lifted, "Word").text;
}

static const char *word_after_lets(Translator *translator, const Node *node, Wanted wanted) {
    const Node *only = node->children[0];
    Lifted lifted = begin_lifted(translator, "formula", &node, 1);
    translate_clauses(translator, clauses_of(only));
    translator_statement(translator, "return %s",
                         built_word(translator, only->children[0], wanted));
    return end_lifted_as(translator, lifted, "Word").text;
}

// For `put(put(a, i, x), j, y)`, which is to be sorted. Both indexes are places in `a`.
static const char *word_after_two_puts(Translator *translator, const Node *node, Wanted wanted) {
    const Node *const *first = node->children[0]->children;
    const char *word = packed_text(translator, first[0]);
    const char *index = translate_value(translator, first[1], &type_integer);
    const char *item = word_of_item(translator, first[2], wanted);
    const char *second_index = translate_value(translator, node->children[1], &type_integer);
    translator->doubts++;
    return FORMAT("word_exchange_two(%s, %s, %s, %s, %s)", word, index, item, second_index,
                  word_of_item(translator, node->children[2], wanted));
}

// The row that `put(g, i, put(g[i], j, x))` changes, or NULL for any other `put`.
static const Node *changed_row(Translator *translator, const Node *put) {
    const Node *row =
        puts_one_item(translator, put->children[2]) ? put->children[2]->children[0] : NULL;
    return row && row->kind == NODE_INDEX && node_equal(row->children[0], put->children[0]) &&
                   node_equal(row->children[1], put->children[1])
               ? row
               : NULL;
}

// The item that is replaced may be the one outside the domain, so the list must be a sure word.
static const char *word_after_put(Translator *translator, const Node *node, Wanted wanted) {
    const Node *list = node->children[0];
    bool is_packed = packed_as(translator, list) == wanted.packed;
    if (!is_packed && wanted.sorts && puts_one_item(translator, list) &&
        packed_as(translator, list->children[0]) == wanted.packed) {
        return word_after_two_puts(translator, node, wanted);
    }
    if (!is_packed &&
        (wanted.sorts || (list->kind != NODE_HELPER && !node_calls(list, BUILTIN_LET) &&
                          !puts_one_item(translator, list)))) {
        return NULL;
    }
    const char *word =
        is_packed ? packed_text(translator, list) : sure_built_word(translator, list, wanted);
    const char *index = translate_value(translator, node->children[1], &type_integer);
    if (wanted.packed == PACKED_GRID && changed_row(translator, node)) {
        const Node *const *inner = node->children[2]->children;
        return FORMAT("grid_put_cell(%s, %s, %s, %s)", word, index,
                      translate_value(translator, inner[1], &type_integer),
                      word_of_item(translator, inner[2], (Wanted){PACKED_LIST, false}));
    }
    const char *item = word_of_item(translator, node->children[2], wanted);
    if (!wanted.sorts) {
        return FORMAT("%s_put(%s, %s, %s)", word_prefix(wanted.packed), word, index, item);
    }
    const char *rest = rest_at(translator, word, node->children[1]);
    return joined(translator,
                  FORMAT("word_drop%s(%s, %s)", rest ? "_first" : "", word, rest ? rest : index),
                  item);
}

// For digits, or for a list that is to be sorted. NULL where the node is not made of parts.
static const char *word_of_parts(Translator *translator, const Node *node, Wanted wanted) {
    const Node *parts = node_calls(node, BUILTIN_JOIN) ? node->children[0] : node;
    if (puts_one_item(translator, node)) {
        return word_after_put(translator, node, wanted);
    }
    if (node->kind == NODE_REPEAT && packing_kind(translator) == PACKING_DIGITS) {
        return doubted(translator,
                       FORMAT("word_repeated(%s, %s)",
                              built_word(translator, node->children[0], wanted),
                              translate_value(translator, node->children[1], &type_integer)));
    }
    if (parts->kind == NODE_LIST) {
        return word_of_items(translator, parts, wanted);
    }
    if (parts->kind == NODE_COMPREHENSION) {
        return word_of_passes(translator, parts, wanted);
    }
    const char *literal = NULL;
    return word_of_literal(translator, node, &literal) || is_character(translator, node)
               ? word_of_item(translator, node, wanted)
               : NULL;
}

// Whether packed_text does not come back here for the node.
static bool is_read_off(Translator *translator, const Node *node, Wanted wanted) {
    return node->kind != NODE_CONDITIONAL && node->kind != NODE_CONCATENATE &&
           node->kind != NODE_HELPER && !node_calls(node, BUILTIN_PUT) &&
           !node_calls(node, BUILTIN_LET) && packed_as(translator, node) == wanted.packed;
}

// Whether a node is like `a[:i] + a[i + 2:]`, and i is not negative.
static bool cuts_out(Translator *translator, const Node *node) {
    const Node *const *first = node->children[0]->children;
    const Node *const *second = node->children[1]->children;
    if (node->children[0]->kind != NODE_SLICE || node->children[1]->kind != NODE_SLICE ||
        first[0]->kind != NODE_VARIABLE || !node_equal(first[0], second[0]) ||
        first[1]->kind != NODE_OMITTED || first[2]->kind == NODE_OMITTED ||
        first[3]->kind != NODE_OMITTED || second[3]->kind != NODE_OMITTED) {
        return false;
    }
    return node_applies(second[1], OPERATION_ADD) && node_equal(second[1]->children[0], first[2]) &&
           interval_of(translator, second[1]->children[1]).low >= 0 &&
           interval_of(translator, first[2]).low >= 0;
}

// A multiset takes the items of a list that is spelled out one at a time.
static bool is_inserted(Translator *translator, const Node *list) {
    return packing_kind(translator) == PACKING_MULTISET && list->kind == NODE_LIST &&
           list->count > 0 && type_is_number(stored_type(list->type));
}

static const char *with_items(Translator *translator, const char *word, const Node *list) {
    for (int i = 0; i < list->count; i++) {
        word = doubted(translator, FORMAT("word_with(%s, %s)", word,
                                          word_item_text(translator, list->children[i])));
    }
    return word;
}

static const char *word_of_concatenation(Translator *translator, const Node *node, Wanted wanted) {
    for (int i = 1; i >= 0; i--) {
        if (is_inserted(translator, node->children[i])) {
            return with_items(translator, built_word(translator, node->children[!i], wanted),
                              node->children[i]);
        }
    }
    const char *first = built_word(translator, node->children[0], wanted);
    const char *second = built_word(translator, node->children[1], wanted);
    bool is_part = packing_kind(translator) != PACKING_MULTISET && cuts_out(translator, node) &&
                   packed_as(translator, node->children[0]);
    return !is_part ? joined(translator, first, second)
                    : FORMAT(packing_kind(translator) == PACKING_DIGITS ? "word_then(%s, %s)"
                                                                        : "(%s | %s)",
                             first, second);
}

const char *built_word(Translator *translator, const Node *node, Wanted wanted) {
    const Node *const *children = node->children;
    PackingKind kind = packing_kind(translator);
    bool has_parts = (kind == PACKING_DIGITS || wanted.sorts) && node->type != &type_nothing;
    if (is_read_off(translator, node, wanted)) {
        return packed_text(translator, node);
    }
    if (node->kind == NODE_CONDITIONAL) {
        return FORMAT("(%s ? %s : %s)", integer_text(translator, children[0], BINDS_OR),
                      built_word(translator, children[1], wanted),
                      built_word(translator, children[2], wanted));
    }
    if (node->kind == NODE_CONCATENATE && (has_parts || packed_as(translator, node))) {
        return word_of_concatenation(translator, node, wanted);
    }
    if (list_to_sort(translator, node)) {
        return built_word(translator, list_to_sort(translator, node),
                          (Wanted){wanted.packed, true});
    }
    if (node_calls(node, BUILTIN_LET)) {
        return word_after_lets(translator, node, wanted);
    }
    if (calls_with_words(translator, node) && !is_character(translator, node)) {
        return call_with_words(translator, node, wanted);
    }
    const char *word = has_parts ? word_of_parts(translator, node, wanted) : NULL;
    return word ? word : word_of_list(translator, translate_list(translator, node), wanted);
}

Operand built_operand(Translator *translator, const Node *node, const char *wanted) {
    Wanted state = wanted_state(translator);
    int64_t doubts = translator->doubts;
    Operand operand =
        is_read_off(translator, node, state)
            ? packed_operand(translator, node, wanted)
            : declare_operand(translator, "Word", wanted, built_word(translator, node, state));
    operand.packed = state.packed;
    operand.may_be_outside = translator->doubts > doubts;
    operand.is_whole = is_whole(translator, node);
    return operand;
}
