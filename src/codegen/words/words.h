// Lists that are held in a `Word`, as analysis/packing.h describes. The functions on words are in
// support/word_*.inc.
//
// A word holds only items of the domain. A node is *packed* where it is made from words in a way
// that is expected to keep that, and any other use of such a node unpacks it. The next position of
// a move is *built* as a word, and is NO_WORD where an item of it is outside the domain. Whatever
// else does not fit calls `abandon()`, which the driver defines.
#pragma once

#include "codegen/writer.h"

// support.c

void add_word_support(Translator *translator);

// How a state variable is held at present.
Packed translator_state_packed(const Translator *translator, int variable);

// Narrows the interval of a packed state variable to what its word can hold.
Interval word_interval(const Translator *translator, Interval interval);

// Sets `*word` to a string literal as digits. Returns false where it does not fit.
bool word_of_literal(Translator *translator, const Node *node, const char **word);

static inline PackingKind packing_kind(const Translator *translator) {
    return translator->dialect.packing ? translator->dialect.packing->kind : PACKING_NONE;
}

// "word" or "grid", with which the names of the functions start.
static inline const char *word_prefix(Packed packed) {
    return packed == PACKED_GRID ? "grid" : "word";
}

// packed.c

Packed packed_as(Translator *translator, const Node *node);

// The word of a node that is packed.
const char *packed_text(Translator *translator, const Node *node);

// The same as a variable.
Operand packed_operand(Translator *translator, const Node *node, const char *wanted);

// The text of a node that is packed or reads one that is. Otherwise that text is NULL.
Code translate_with_words(Translator *translator, const Node *node);

// The code point of a NODE_INDEX into a packed string, or NULL for any other string.
const char *packed_letter(Translator *translator, const Node *index);

const char *unpacked_text(Translator *translator, const char *word, Packed packed);

// The list that a node sorts into the order of the words, or NULL.
const Node *list_to_sort(const Translator *translator, const Node *node);

// Where a loop over a word has reached an index, its variable for the rest. Otherwise NULL.
const char *rest_at(Translator *translator, const char *word, const Node *index);

// Whether a node can be given to the functions that take an item, and its text for them.
bool is_word_item(Translator *translator, const Node *node);
const char *word_item_text(Translator *translator, const Node *node);

// walks.c

// Opens the loop of a `for` clause over a packed list, its indexes, or both. Returns false, and
// writes nothing, for any other loop.
bool open_word_loop(Translator *translator, const Node *clause);

// Opens a loop over a packed list, and returns its item.
Operand walk_word(Translator *translator, const Node *sequence, const char *wanted);

// The word of a comprehension that filters a packed list.
const char *filtered_word(Translator *translator, const Node *node);

// matches.c

// Translates a `for` and the `if` after it as a loop over the places where a word has a literal.
// Returns false, and writes nothing, for any other two clauses.
bool open_matching_loop(Translator *translator, const Node *loop, const Node *filter);

// build.c

// What is wanted of a word that is built.
typedef struct {
    Packed packed;
    bool sorts; // the list is to be sorted first
} Wanted;

const char *built_word(Translator *translator, const Node *node, Wanted wanted);

// The same where NO_WORD is of no use, so that it is a reason to give up.
const char *sure_word_text(Translator *translator, const Node *node, Wanted wanted);

// The next value of a state variable that is packed.
Operand built_operand(Translator *translator, const Node *node, const char *wanted);

// calls.c

// Whether a node calls a helper that gets a copy of its own for the packed arguments.
bool calls_with_words(Translator *translator, const Node *node);

// How the result of such a call is packed.
Packed packed_result(Translator *translator, const Node *call);

// The call. With UNPACKED the result has its usual type, and otherwise it is built.
const char *call_with_words(Translator *translator, const Node *call, Wanted wanted);
