// Which nodes are packed, and the expressions that read them.
#include <string.h>

#include "analysis/list_changes.h"
#include "codegen/words/words.h"

#define FORMAT(...) translator_format(translator, __VA_ARGS__)

bool is_word_item(Translator *translator, const Node *node) {
    return translator->dialect.packing->has_letters ? is_character(translator, node)
                                                    : node->type != &type_nothing;
}

const char *word_item_text(Translator *translator, const Node *node) {
    return translator->dialect.packing->has_letters ? code_point_text(translator, node)
                                                    : translate_value(translator, node, node->type);
}

const char *unpacked_text(Translator *translator, const char *word, Packed packed) {
    translator->allocations++;
    return FORMAT("%s_unpacked(%s)", word_prefix(packed), word);
}

static bool is_foreign_string(const Node *node, const void *translator) {
    const char *word = NULL;
    return node->kind == NODE_STRING &&
           !word_of_literal(*(Translator *const *)translator, node, &word);
}

// Whether an item of a list, or a row of a grid, is likely to be in the domain.
static bool is_likely_inside(Translator *translator, const Node *item, Packed whole) {
    const Packing *packing = translator->dialect.packing;
    if (whole == PACKED_GRID) {
        return packed_as(translator, item) == PACKED_LIST && is_whole(translator, item);
    }
    if (packing->has_letters) {
        const Node *source = item->kind == NODE_INDEX ? item->children[0] : item;
        return is_character(translator, item) && !node_any(source, is_foreign_string, &translator);
    }
    return interval_covers(interval_between(packing->lowest, packing->lowest + packing->count - 1),
                           interval_of(translator, item));
}

// A whole list and more is likely to be too long.
static bool is_short_part(Translator *translator, const Node *part) {
    const char *word = NULL;
    return word_of_literal(translator, part, &word) ||
           (part->kind != NODE_VARIABLE && packed_as(translator, part) == PACKED_LIST);
}

static Packed packed_concatenation(Translator *translator, const Node *node) {
    const Node *first = node->children[0];
    const Node *second = node->children[1];
    bool cuts_out = first->kind == NODE_SLICE && first->children[1]->kind == NODE_OMITTED &&
                    second->kind == NODE_SLICE && second->children[2]->kind == NODE_OMITTED;
    bool may_join = packing_kind(translator) == PACKING_DIGITS ||
                    (packing_kind(translator) == PACKING_SUBLIST && cuts_out);
    return may_join && (first->kind != NODE_STRING || second->kind != NODE_STRING) &&
                   is_short_part(translator, first) && is_short_part(translator, second)
               ? PACKED_LIST
               : UNPACKED;
}

static bool has_sorted_words(const Translator *translator) {
    return packing_kind(translator) == PACKING_SET || packing_kind(translator) == PACKING_MULTISET;
}

const Node *list_to_sort(const Translator *translator, const Node *node) {
    if (translator->dialect.packing->descends) {
        return sorts_downwards(node) ? node->children[0]->children[0] : NULL;
    }
    return has_sorted_words(translator) && node_calls(node, BUILTIN_SORTED) ? node->children[0]
                                                                            : NULL;
}

bool reverses_word(Translator *translator, const Node *node) {
    const Node *const *children = node->children;
    bool turns = node_calls(node, BUILTIN_REVERSED) ||
                 (node->kind == NODE_SLICE && children[1]->kind == NODE_OMITTED &&
                  children[2]->kind == NODE_OMITTED && node_is_integer(children[3], -1));
    return turns && packing_kind(translator) == PACKING_DIGITS &&
           packed_as(translator, children[0]) == PACKED_LIST;
}

static int packing_of_body(Translator *translator, const Node *body) {
    return packed_as(translator, body);
}

static Packed packed_builtin(Translator *translator, const Node *node) {
    PackingKind kind = packing_kind(translator);
    if (list_to_sort(translator, node)) {
        return packed_as(translator, list_to_sort(translator, node));
    }
    if (node->builtin == BUILTIN_LET) {
        return ask_of_body(translator, node, packing_of_body);
    }
    if (node->builtin == BUILTIN_PUT && kind == PACKING_DIGITS) {
        Packed whole = packed_as(translator, node->children[0]);
        return whole && is_likely_inside(translator, node->children[2], whole) ? whole : UNPACKED;
    }
    bool keeps = node->builtin == BUILTIN_DROP ||
                 (has_sorted_words(translator) && node->builtin == BUILTIN_DISTINCT);
    return keeps ? packed_as(translator, node->children[0]) : UNPACKED;
}

Packed packed_as(Translator *translator, const Node *node) {
    const Node *const *children = node->children;
    if (!translator->uses_words || !type_is_sequence(node->type) || task_failed(translator->task)) {
        return UNPACKED;
    }
    if (reverses_word(translator, node)) {
        return PACKED_LIST;
    }
    switch (node->kind) {
    case NODE_VARIABLE: {
        const Binding *binding = find_binding(translator, node->variable);
        return binding ? binding->operand.packed : UNPACKED;
    }
    case NODE_INDEX:
        return packed_as(translator, children[0]) == PACKED_GRID ? PACKED_LIST : UNPACKED;
    case NODE_SLICE:
        return children[3]->kind == NODE_OMITTED ? packed_as(translator, children[0]) : UNPACKED;
    case NODE_CONDITIONAL: {
        Packed packed = packed_as(translator, children[1]);
        return packed && packed == packed_as(translator, children[2]) ? packed : UNPACKED;
    }
    case NODE_CONCATENATE:
        return packed_concatenation(translator, node);
    case NODE_COMPREHENSION:
        return filtered_sequence(node) &&
                       packed_as(translator, filtered_sequence(node)) == PACKED_LIST
                   ? PACKED_LIST
                   : UNPACKED;
    case NODE_BUILTIN:
        return packed_builtin(translator, node);
    default:
        return ask_of_body(translator, node, packing_of_body);
    }
}

const char *rest_at(Translator *translator, const char *word, const Node *index) {
    const Binding *binding =
        index->kind == NODE_VARIABLE ? find_binding(translator, index->variable) : NULL;
    const WordLoop *loop = binding ? binding->operand.loop : NULL;
    return loop && loop->function_depth == translator->function_depth &&
                   strcmp(loop->word, word) == 0
               ? loop->rest
               : NULL;
}

static const char *number_text(Translator *translator, const Node *node, const char *omitted) {
    return node->kind == NODE_OMITTED ? omitted : translate_value(translator, node, &type_integer);
}

static const char *dropping_text(Translator *translator, const Node *node, Packed packed) {
    const Node *list = node->children[0];
    const Node *index = node->children[1];
    const char *word = packed_text(translator, list);
    if (packed == PACKED_LIST && node_calls(index, BUILTIN_INDEX) && list->kind == NODE_VARIABLE &&
        index->children[0]->kind == NODE_VARIABLE &&
        index->children[0]->variable == list->variable &&
        is_word_item(translator, index->children[1])) {
        return FORMAT("word_remove(%s, %s)", word, word_item_text(translator, index->children[1]));
    }
    const char *rest = rest_at(translator, word, index);
    return rest ? FORMAT("word_drop_first(%s, %s)", word, rest)
                : FORMAT("%s_drop(%s, %s)", word_prefix(packed), word,
                         number_text(translator, index, NULL));
}

const char *indexing_text(Translator *translator, const Node *node) {
    const Node *list = node->children[0];
    const char *index = number_text(translator, node->children[1], NULL);
    translator->allocations += translator->dialect.packing->has_pairs;
    if (list->kind == NODE_INDEX && packed_as(translator, list->children[0]) == PACKED_GRID) {
        return FORMAT("grid_cell(%s, %s, %s)", packed_text(translator, list->children[0]),
                      number_text(translator, list->children[1], NULL), index);
    }
    const char *word = packed_text(translator, list);
    const char *rest = rest_at(translator, word, node->children[1]);
    return rest ? FORMAT("word_first(%s, %s)", rest, index)
                : FORMAT("%s_item(%s, %s)", word_prefix(packed_as(translator, list)), word, index);
}

const char *packed_text(Translator *translator, const Node *node) {
    const Node *const *children = node->children;
    Packed packed = packed_as(translator, node);
    if (node_calls(node, BUILTIN_DROP)) {
        return dropping_text(translator, node, packed);
    }
    if (list_to_sort(translator, node)) {
        return packed_text(translator, list_to_sort(translator, node));
    }
    if (reverses_word(translator, node)) {
        return FORMAT("word_reversed(%s)", packed_text(translator, children[0]));
    }
    if (node_calls(node, BUILTIN_DISTINCT)) {
        const char *word = packed_text(translator, children[0]);
        return packing_kind(translator) == PACKING_SET ? word : FORMAT("word_distinct(%s)", word);
    }
    switch (node->kind) {
    case NODE_VARIABLE:
        return translator_operand(translator, node->variable).text;
    case NODE_INDEX:
        return indexing_text(translator, node);
    case NODE_SLICE:
        return FORMAT("%s_slice(%s, %s, %s)", word_prefix(packed),
                      packed_text(translator, children[0]),
                      number_text(translator, children[1], "0"),
                      number_text(translator, children[2], "FAR_END"));
    case NODE_COMPREHENSION:
        return filtered_word(translator, node);
    default:
        return sure_built_word(translator, node, (Wanted){packed, false});
    }
}

Operand packed_operand(Translator *translator, const Node *node, const char *wanted) {
    const char *word = packed_text(translator, node);
    Operand operand = node->kind == NODE_VARIABLE
                          ? (Operand){.text = word}
                          : declare_operand(translator, "Word", wanted, word);
    operand.interval = interval_of(translator, node);
    operand.packed = packed_as(translator, node);
    operand.is_whole = is_whole(translator, node);
    return operand;
}

const char *packed_letter(Translator *translator, const Node *index) {
    return packed_as(translator, index->children[0]) ? indexing_text(translator, index) : NULL;
}
