// Builds the word of a list without building the list, where its spelling allows.
#include "analysis/list_changes.h"
#include "codegen/words/words.h"

#define FORMAT(...) translator_format(translator, __VA_ARGS__)

// For the text of a word that may be NO_WORD although those that it is made from are not.
static const char *doubted(Translator *translator, const char *word) {
    translator->word_doubts++;
    return word;
}

const char *sure_word_text(Translator *translator, const Node *node, Wanted wanted) {
    int64_t doubts = translator->word_doubts;
    const char *word = built_word(translator, node, wanted);
    bool is_sure = translator->word_doubts == doubts;
    translator->word_doubts = doubts;
    return is_sure ? word : FORMAT("sure_word(%s)", word);
}

// Whether an item is in the domain and has a code, whatever the input is.
static bool is_surely_inside(Translator *translator, const Node *item) {
    const Packing *packing = translator->dialect.packing;
    const Bounds *items = &packing->model->domain.items;
    const Node *const *parts = item->children;
    const char *literal = NULL;
    if (item->kind == NODE_CONDITIONAL) {
        return is_surely_inside(translator, parts[1]) && is_surely_inside(translator, parts[2]);
    }
    if (packing->alphabet) {
        const Node *source = item->kind == NODE_INDEX ? parts[0] : item;
        return word_of_literal(translator, source, &literal) ||
               (source != item && packed_as(translator, source));
    }
    End low = items->low ? interval_of(translator, items->low).high : -UNBOUNDED;
    End high = items->high ? interval_of(translator, items->high).low : UNBOUNDED;
    return type_is_number(item->type) &&
           interval_covers(interval_between(end_max(low, packing->lowest),
                                            end_min(high, packing->lowest + packing->count - 1)),
                           interval_of(translator, item));
}

static bool puts_one_item(Translator *translator, const Node *node) {
    return node_calls(node, BUILTIN_PUT) &&
           (node->type != &type_string || is_character(translator, node->children[2]));
}

// Whether a node is a row of a grid, with some items replaced.
static bool is_whole_row(Translator *translator, const Node *row) {
    while (puts_one_item(translator, row)) {
        row = row->children[0];
    }
    return row->kind == NODE_INDEX && packed_as(translator, row->children[0]) == PACKED_GRID;
}

// Whether a node is like `a[:i] + a[i + 1:]`, with i not negative.
static bool cuts_out_stretch(Translator *translator, const Node *node) {
    const Node *const *head = node->children[0]->children;
    const Node *const *tail = node->children[1]->children;
    return node->children[0]->kind == NODE_SLICE && node->children[1]->kind == NODE_SLICE &&
           head[0]->kind == NODE_VARIABLE && node_equal(head[0], tail[0]) &&
           head[1]->kind == NODE_OMITTED && head[2]->kind == NODE_VARIABLE &&
           head[3]->kind == NODE_OMITTED && tail[3]->kind == NODE_OMITTED &&
           interval_of(translator, head[2]).low >= 0 && node_applies(tail[1], OPERATION_ADD) &&
           node_equal(tail[1]->children[0], head[2]) &&
           interval_of(translator, tail[1]->children[1]).low >= 0;
}

static const char *word_of_list(Translator *translator, const char *list, Wanted wanted) {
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
        return is_whole_row(translator, item) ? row
                                              : doubted(translator, FORMAT("grid_of(%s)", row));
    }
    translator->word_doubts +=
        is_word_item(translator, item) && !is_surely_inside(translator, item);
    const char *literal = NULL;
    return word_of_literal(translator, item, &literal) ? literal
           : is_word_item(translator, item)
               ? FORMAT("word_of(%s)", word_item_text(translator, item))
           : item->type == &type_nothing ? "(Word)never()"
                                         : built_word(translator, item, wanted);
}

static const char *word_of_items(Translator *translator, const Node *list, Wanted wanted) {
    const char *word = "EMPTY_WORD";
    for (int i = 0; i < list->count; i++) {
        const char *own = word_of_item(translator, list->children[i], wanted);
        word = i == 0 ? own : doubted(translator, FORMAT("word_join(%s, %s)", word, own));
    }
    return word;
}

static const char *word_of_passes(Translator *translator, const Node *comprehension,
                                  Wanted wanted) {
    Lifted lifted = begin_lifted(translator, "collect", &comprehension, 1);
    const char *word = translator_local_name(translator, "word");
    const Node *item = comprehension->children[0];
    bool adds_digits = packing_kind(translator) == PACKING_DIGITS && wanted.packed == PACKED_LIST &&
                       type_is_number(item->type);
    translator_statement(translator, adds_digits ? "Digits %s = {0, 0, 0}" : "Word %s = EMPTY_WORD",
                         word);
    Scope loops = translator_open(translator);
    translate_clauses(translator, clauses_of(comprehension));
    if (adds_digits) {
        translator_statement(translator, "add_digit(&%s, %s)", word,
                             word_item_text(translator, item));
    } else {
        translator_statement(translator, "%s = word_join(%s, %s)", word, word,
                             word_of_item(translator, item, wanted));
    }
    translator_close(translator, loops);
    translator_statement(translator, adds_digits ? "return made_word(&%s)" : "return %s", word);
    return doubted(translator, end_lifted_as(translator, lifted, "Word").text);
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
    return FORMAT("word_exchange_two(%s, %s, %s, %s, %s)", word, index, item, second_index,
                  word_of_item(translator, node->children[2], wanted));
}

// The item that is replaced may be the one outside the domain, so the list must be a sure word.
static const char *word_after_put(Translator *translator, const Node *node, Wanted wanted) {
    const Node *list = node->children[0];
    translator->word_doubts += wanted.sorts;
    bool is_packed = packed_as(translator, list) == wanted.packed;
    if (!is_packed && wanted.sorts && puts_one_item(translator, list) &&
        packed_as(translator, list->children[0]) == wanted.packed) {
        return word_after_two_puts(translator, node, wanted);
    }
    if (!is_packed &&
        (wanted.sorts || (list->kind != NODE_HELPER && !puts_one_item(translator, list)))) {
        return NULL;
    }
    const char *word =
        is_packed ? packed_text(translator, list) : sure_word_text(translator, list, wanted);
    const char *index = translate_value(translator, node->children[1], &type_integer);
    const char *item = word_of_item(translator, node->children[2], wanted);
    if (!wanted.sorts) {
        return FORMAT("%s_put(%s, %s, %s)", word_prefix(wanted.packed), word, index, item);
    }
    const char *rest = rest_at(translator, word, node->children[1]);
    return FORMAT("word_join(word_drop%s(%s, %s), %s)", rest ? "_first" : "", word,
                  rest ? rest : index, item);
}

// For digits, or for a list that is to be sorted. NULL where the node is not made of parts.
static const char *word_of_parts(Translator *translator, const Node *node, Wanted wanted) {
    const Node *parts = node_calls(node, BUILTIN_JOIN) ? node->children[0] : node;
    if (puts_one_item(translator, node)) {
        return word_after_put(translator, node, wanted);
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
           packed_as(translator, node) == wanted.packed;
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
        bool shrinks = cuts_out_stretch(translator, node) && packed_as(translator, node);
        const char *head = built_word(translator, children[0], wanted);
        const char *tail = built_word(translator, children[1], wanted);
        translator->word_doubts += !shrinks;
        return FORMAT(shrinks && kind == PACKING_SUBLIST ? "(%s | %s)" : "word_join(%s, %s)", head,
                      tail);
    }
    if (list_to_sort(translator, node)) {
        return built_word(translator, list_to_sort(translator, node),
                          (Wanted){wanted.packed, true});
    }
    if (node_calls(node, BUILTIN_LET)) {
        return word_after_lets(translator, node, wanted);
    }
    if (calls_with_words(translator, node)) {
        return call_with_words(translator, node, wanted);
    }
    const char *word = has_parts ? word_of_parts(translator, node, wanted) : NULL;
    return word ? word
                : doubted(translator,
                          word_of_list(translator, translate_list(translator, node), wanted));
}

static bool keeps_length(Translator *translator, const Node *node) {
    while (puts_one_item(translator, node)) {
        node = node->children[0];
    }
    return node->kind == NODE_VARIABLE && node->variable->kind == VARIABLE_STATE &&
           packed_as(translator, node);
}

Operand built_operand(Translator *translator, const Node *node, const char *wanted) {
    Wanted state = wanted_state(translator);
    int64_t doubts = translator->word_doubts;
    Operand operand =
        is_read_off(translator, node, state)
            ? packed_operand(translator, node, wanted)
            : declare_operand(translator, "Word", wanted, built_word(translator, node, state));
    operand.packed = state.packed;
    operand.may_be_outside = translator->word_doubts > doubts;
    operand.sure_ends = keeps_length(translator, node) ? LOW_END | HIGH_END : 0;
    return operand;
}
