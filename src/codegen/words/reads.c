// The expressions that read a word without unpacking it.
#include "codegen/words/words.h"

#define FORMAT(...) translator_format(translator, __VA_ARGS__)

enum { LONGEST_CHAIN = 8 }; // of comparisons that stand for `in`

// Whether a list that is no word is built more quickly as one. It is NO_WORD where none equals it.
static bool is_built_to_compare(Translator *translator, const Node *node) {
    const Packing *packing = translator->dialect.packing;
    return packing->kind == PACKING_DIGITS && packing->holds_all &&
           (node->kind == NODE_REPEAT || node->kind == NODE_LIST ||
            node->kind == NODE_CONCATENATE || is_character(translator, node));
}

// Equal lists have equal words, except as sublists of a pool that has an item twice.
static const char *sameness_text(Translator *translator, const Node *word, const Node *other) {
    Packed packed = packed_as(translator, word);
    if (!packed || packing_kind(translator) == PACKING_SUBLIST || other->type == &type_nothing) {
        return NULL;
    }
    const char *own = NULL;
    if (packed == PACKED_LIST && reverses_word(translator, other)) {
        return FORMAT("word_mirrors(%s, %s)", packed_text(translator, word),
                      packed_text(translator, other->children[0]));
    }
    if (packed_as(translator, other) == packed) {
        own = packed_text(translator, other);
    } else if (packed == PACKED_GRID || translator->dialect.packing->has_pairs) {
        return NULL;
    } else if (!word_of_literal(translator, other, &own) &&
               is_built_to_compare(translator, other)) {
        int64_t doubts = translator->doubts;
        own = built_word(translator, other, (Wanted){packed, false});
        translator->doubts = doubts;
    }
    return FORMAT(own ? "same_words(%s, %s)" : "word_equals(%s, %s)", packed_text(translator, word),
                  own ? own : translate_list(translator, other));
}

static const char *equality_text(Translator *translator, const Node *node) {
    const Node *const *sides = node->children;
    int first = !packed_as(translator, sides[0]) ||
                (reverses_word(translator, sides[0]) && packed_as(translator, sides[1]));
    const char *same = node->operation <= OPERATION_UNEQUAL
                           ? sameness_text(translator, sides[first], sides[!first])
                           : NULL;
    return same && node->operation == OPERATION_UNEQUAL ? FORMAT("(!%s)", same) : same;
}

static const char *search_text(Translator *translator, const char *format, const Node *list,
                               const Node *item) {
    return packed_as(translator, list) == PACKED_LIST && is_word_item(translator, item)
               ? FORMAT("%s(%s, %s)", format, packed_text(translator, list),
                        word_item_text(translator, item))
               : NULL;
}

// For a letter in a literal, a literal in a word, or a word in a short list of literals.
static const char *literal_search_text(Translator *translator, const Node *item, const Node *list) {
    const char *literal = NULL;
    if (list->kind == NODE_STRING && is_sure_item(translator, item)) {
        unsigned long long codes = 0;
        for (int64_t i = 0; i < list->string.list->length; i++) {
            int code =
                letter_code(translator->dialect.packing, list->string.list->items[i].integer);
            codes |= code < 0 ? 0 : 1ULL << code;
        }
        return FORMAT("as_integer(0x%llXULL >> word_code(%s) & 1)", codes,
                      code_point_text(translator, item));
    }
    if (packed_as(translator, list) == PACKED_LIST && word_of_literal(translator, item, &literal) &&
        item->string.list->length > 0) {
        return FORMAT("((%s) != 0)", places_of(translator, packed_text(translator, list), item));
    }
    bool is_chain = list->kind == NODE_LIST && list->count > 0 && list->count <= LONGEST_CHAIN &&
                    packed_as(translator, item) == PACKED_LIST;
    for (int i = 0; is_chain && i < list->count; i++) {
        is_chain = word_of_literal(translator, list->children[i], &literal);
    }
    const char *chain = NULL;
    for (int i = 0; is_chain && i < list->count; i++) {
        const char *same = sameness_text(translator, item, list->children[i]);
        chain = chain ? FORMAT("%s | %s", chain, same) : same;
    }
    return chain ? FORMAT("(%s)", chain) : NULL;
}

static const char *reading_text(Translator *translator, const Node *node) {
    const Node *const *children = node->children;
    if (node_calls(node, BUILTIN_LEN) && packed_as(translator, children[0])) {
        const char *length = whole_length(translator, children[0]);
        return length ? length
                      : FORMAT("as_integer(%s_length(%s))",
                               word_prefix(packed_as(translator, children[0])),
                               packed_text(translator, children[0]));
    }
    if (node_calls(node, BUILTIN_COUNT) || node_calls(node, BUILTIN_INDEX)) {
        return search_text(translator, node->builtin == BUILTIN_COUNT ? "word_count" : "word_index",
                           children[0], children[1]);
    }
    switch (node->kind) {
    case NODE_INDEX:
        return packed_as(translator, children[0]) && children[0]->type != &type_string
                   ? indexing_text(translator, node)
                   : NULL;
    case NODE_CONTAINS: {
        const char *matches = search_text(translator, "word_matches", children[1], children[0]);
        return matches ? FORMAT("(%s != 0)", matches)
                       : literal_search_text(translator, children[0], children[1]);
    }
    case NODE_COMPARE:
        return equality_text(translator, node);
    default:
        return calls_with_words(translator, node) && !is_character(translator, node)
                   ? call_with_words(translator, node, (Wanted){0})
                   : NULL;
    }
}

Code translate_with_words(Translator *translator, const Node *node) {
    if (!translator->uses_words) {
        return (Code){0};
    }
    Packed packed = packed_as(translator, node);
    return (Code){packed ? unpacked_text(translator, packed_text(translator, node), packed)
                         : reading_text(translator, node),
                  BINDS_PRIMARY};
}
