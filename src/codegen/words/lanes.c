// A comprehension like `[min(x, c) if i >= r else x for i, x in enumerate(a)]` only picks, for each
// place, the item that is there or one of a few others. It is done for all digits at once.
#include <string.h>

#include "analysis/list_changes.h"
#include "codegen/words/words.h"

#define FORMAT(...) translator_format(translator, __VA_ARGS__)

typedef struct {
    Translator *translator;
    const Node *list;
    const Node *index; // NULL, or the loop's target for it
    const Node *item;  // likewise
    const char *word;
    const char *fits; // the condition that each other item has a digit
} Lanes;

static bool is_target(const Node *node, const Node *target) {
    return target && target->kind == NODE_VARIABLE && node_is_variable(node, target->variable);
}

// Whether a node is the same in all passes, and can be evaluated although there is none.
static bool is_steady(const Lanes *lanes, const Node *node) {
    return is_plain_value(node) && !(lanes->index && node_uses(node, lanes->index->variable)) &&
           !(lanes->item && node_uses(node, lanes->item->variable));
}

static const char *digits_of(Lanes *lanes, const Node *node);

// All bits of the digits where one number is below another, or with `gap` of 0 at most that.
static const char *places_below(Lanes *lanes, const Node *low, int gap, const Node *high) {
    Translator *translator = lanes->translator;
    if (is_target(low, lanes->index) && is_steady(lanes, high)) {
        return FORMAT("first_digits(%s, %d)", translate_value(translator, high, &type_integer),
                      !gap);
    }
    if (is_target(high, lanes->index) && is_steady(lanes, low)) {
        return FORMAT("~first_digits(%s, %d)", translate_value(translator, low, &type_integer),
                      gap);
    }
    const char *first = digits_of(lanes, gap ? low : high);
    const char *second = first ? digits_of(lanes, gap ? high : low) : NULL;
    return second ? FORMAT("%slesser_digits(%s, %s)", gap ? "" : "~", first, second) : NULL;
}

// All bits of the digits where a condition holds, or NULL.
static const char *places_where(Lanes *lanes, const Node *test) {
    Translator *translator = lanes->translator;
    const Node *const *sides = test->children;
    if (test->kind == NODE_AND || test->kind == NODE_OR) {
        const char *all = "";
        for (int i = 0; all && i < test->count; i++) {
            const char *own = places_where(lanes, sides[i]);
            all = !own ? NULL
                       : FORMAT("%s%s%s", all,
                                i == 0                   ? "("
                                : test->kind == NODE_AND ? " & "
                                                         : " | ",
                                own);
        }
        return all ? FORMAT("%s)", all) : NULL;
    }
    if (test->kind != NODE_COMPARE || !type_is_number(sides[0]->type) ||
        !type_is_number(sides[1]->type)) {
        return NULL;
    }
    if (test->operation > OPERATION_UNEQUAL) {
        bool turns = test->operation >= OPERATION_GREATER;
        bool is_strict = test->operation == OPERATION_LESS || test->operation == OPERATION_GREATER;
        return places_below(lanes, sides[turns], is_strict, sides[!turns]);
    }
    const char *below = places_below(lanes, sides[0], 1, sides[1]);
    const char *above = below ? places_below(lanes, sides[1], 1, sides[0]) : NULL;
    return above
               ? FORMAT("%s(%s | %s)", test->operation == OPERATION_EQUAL ? "~" : "", below, above)
               : NULL;
}

// The digits that a node gives in all passes, or NULL.
static const char *digits_of(Lanes *lanes, const Node *node) {
    Translator *translator = lanes->translator;
    const Node *const *children = node->children;
    if (is_target(node, lanes->item) ||
        (node->kind == NODE_INDEX && node_equal(children[0], lanes->list) &&
         is_target(children[1], lanes->index))) {
        return lanes->word;
    }
    if (is_steady(lanes, node) && type_is_number(node->type)) {
        const char *item = translate_value(translator, node, &type_integer);
        if (!is_sure_item(translator, node)) {
            lanes->fits = translate_both(translator, lanes->fits, FORMAT("has_digit(%s)", item));
        }
        return FORMAT("all_digits(%s)", item);
    }
    bool is_extreme = node_calls(node, BUILTIN_MIN) || node_calls(node, BUILTIN_MAX);
    if (is_extreme ? node->count != 2 : node->kind != NODE_CONDITIONAL) {
        return NULL;
    }
    const char *first = digits_of(lanes, children[node->count - 2]);
    const char *second = first ? digits_of(lanes, children[node->count - 1]) : NULL;
    if (second && is_extreme) {
        return FORMAT("%s_digits(%s, %s)", node->builtin == BUILTIN_MIN ? "least" : "greatest",
                      first, second);
    }
    const char *places = second ? places_where(lanes, children[0]) : NULL;
    return places ? FORMAT("picked_digits(%s, %s, %s)", places, first, second) : NULL;
}

// The list that `for i in range(N)` goes through, where N is the length of a whole word.
static const Node *list_of_fixed_length(Translator *translator, const Node *clause,
                                        const Node *node) {
    const Node *range = clause->children[1];
    const Bounds *lengths = translator->dialect.packing->model->domain.lengths;
    if (node->kind == NODE_INDEX && node->children[0]->kind == NODE_VARIABLE) {
        bool covers = range->kind == NODE_RANGE && node_is_integer(range->children[0], 0) &&
                      node_applies(range->children[1], OPERATION_SUBTRACT) &&
                      node_is_integer(range->children[1]->children[1], 1) &&
                      lengths->low == lengths->high && !translator->dialect.packing->is_grid &&
                      node_equal(range->children[1]->children[0], lengths->low);
        return covers && is_whole(translator, node->children[0]) ? node->children[0] : NULL;
    }
    const Node *list = NULL;
    for (int i = 0; !list && i < node->count; i++) {
        list = list_of_fixed_length(translator, clause, node->children[i]);
    }
    return list;
}

bool write_lanes(Translator *translator, const Node *comprehension) {
    const Node *clause = comprehension->children[1];
    if (comprehension->count != 2 || clause->kind != NODE_FOR ||
        translator->dialect.packing->has_letters) {
        return false;
    }
    const Node *target = clause->children[0];
    Lanes lanes = {translator, .fits = "1"};
    lanes.list = list_with_indexes(clause, &lanes.index);
    lanes.list = lanes.list ? lanes.list : list_of_fixed_length(translator, clause, comprehension);
    lanes.item = !lanes.list ? target : lanes.index != target ? target->children[1] : NULL;
    lanes.index = lanes.list ? lanes.index : NULL;
    lanes.list = lanes.list ? lanes.list : clause->children[1];
    if (packed_as(translator, lanes.list) != PACKED_LIST ||
        (lanes.index && lanes.index->kind != NODE_VARIABLE) ||
        (lanes.item && lanes.item->kind != NODE_VARIABLE)) {
        return false;
    }
    lanes.word = packed_text(translator, lanes.list);
    const char *digits = digits_of(&lanes, comprehension->children[0]);
    if (digits) {
        translator_statement_if(translator, lanes.fits, "return as_long_as(%s, %s)", lanes.word,
                                digits);
    }
    return digits && strcmp(lanes.fits, "1") == 0;
}
