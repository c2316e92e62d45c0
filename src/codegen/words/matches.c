// A loop like `for i in range(n) if s[i:i + 2] == "++"` or `if s[i] == 0` finds all the places that
// match at once, and visits only those.
#include "codegen/words/words.h"

#define FORMAT(...) translator_format(translator, __VA_ARGS__)

// Whether a node is the `length` items from an index on.
static bool is_window(const Node *node, const Variable *index, int64_t length) {
    if ((node->kind != NODE_INDEX && node->kind != NODE_SLICE) ||
        !node_is_variable(node->children[1], index) || node_uses(node->children[0], index)) {
        return false;
    }
    if (node->kind == NODE_INDEX) {
        return length == 1;
    }
    const Node *stop = node->children[2];
    return node->children[3]->kind == NODE_OMITTED && stop->kind == NODE_BINARY &&
           stop->operation == OPERATION_ADD && node_is_variable(stop->children[0], index) &&
           stop->children[1]->kind == NODE_INTEGER && stop->children[1]->integer == length;
}

// The number of items in a literal that can be sought, or 0.
static int64_t sought_length(Translator *translator, const Node *literal) {
    const char *word = NULL;
    return literal->kind == NODE_INTEGER                 ? 1
           : word_of_literal(translator, literal, &word) ? literal->string.list->length
                                                         : 0;
}

const char *places_of(Translator *translator, const char *word, const Node *literal) {
    if (literal->kind == NODE_INTEGER) {
        return FORMAT("word_matches(%s, %s)", word,
                      translate_integer(translator, literal->integer));
    }
    const char *places = "";
    for (int i = 0; i < literal->string.list->length; i++) {
        places = FORMAT("%s%sword_matches(%s, %s)%s", places, i > 0 ? " & " : "", word,
                        letter_text(translator, literal->string.list->items[i].integer),
                        i > 0 ? FORMAT(" >> %d", i * translator->dialect.packing->item_bits) : "");
    }
    return places;
}

static bool seeks_literal(Translator *translator, const Node *loop, const Node *test) {
    if (loop->children[0]->kind != NODE_VARIABLE || loop->children[1]->kind != NODE_RANGE ||
        test->kind != NODE_COMPARE || test->operation != OPERATION_EQUAL) {
        return false;
    }
    int64_t length = sought_length(translator, test->children[1]);
    return length > 0 && is_window(test->children[0], loop->children[0]->variable, length) &&
           packed_as(translator, test->children[0]->children[0]) == PACKED_LIST &&
           interval_of(translator, loop->children[1]->children[0]).low >= 0;
}

bool open_matching_loop(Translator *translator, const Node *loop, const Node *filter) {
    if (packing_kind(translator) != PACKING_DIGITS || loop->kind != NODE_FOR ||
        filter->kind != NODE_IF) {
        return false;
    }
    const Node *condition = filter->children[0];
    bool has_more = condition->kind == NODE_AND;
    const Node *test = has_more ? condition->children[0] : condition;
    if (!seeks_literal(translator, loop, test)) {
        return false;
    }
    const Node *const *ends = loop->children[1]->children;
    const char *first = translate_operand(translator, ends[0], &type_integer, "first").text;
    const char *last = translate_operand(translator, ends[1], &type_integer, "last").text;
    translator_open_if(translator, FORMAT("as_integer(%s) <= %s", first, last));
    const char *word = packed_operand(translator, test->children[0]->children[0], "word").text;
    if (translator->dialect.hosted && test->children[0]->kind == NODE_INDEX) {
        translator_statement(translator, "REQUIRE(%s < word_length(%s))", last, word);
    }
    const char *places = name_in_next_block(translator, "places");
    translator_open_loop(translator,
                         FORMAT("for (Word %s = %s & digits_between(%s, %s); %s; %s &= %s - 1)",
                                places, places_of(translator, word, test->children[1]), first, last,
                                places, places, places));
    const Variable *variable = loop->children[0]->variable;
    Operand index = declare_operand(translator, "Int", variable->name,
                                    FORMAT("lowest_one(%s) / DIGIT_BITS", places));
    index.interval = interval_between(0, translator->dialect.packing->bits);
    translator_bind(translator, variable, index);
    for (int i = 1; has_more && i < condition->count; i++) {
        translator_line(translator, "if (%s) {",
                        translate_condition(translator, condition->children[i]));
    }
    return true;
}
