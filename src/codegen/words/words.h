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

// known.c

enum { MOST_WORD_ARGUMENTS = 16 };

// -1 for a letter that has none.
int letter_code(const Packing *packing, int64_t letter);

// These two are as in Operand.
bool is_sure_item(Translator *translator, const Node *node);
int is_whole(Translator *translator, const Node *node);

// The length of a packed node, where the domain fixes it. Otherwise NULL.
const char *whole_length(Translator *translator, const Node *node);

bool puts_one_item(Translator *translator, const Node *node);

// What is known of a node, as an operand without a text.
Operand word_description(Translator *translator, const Node *node);

// The same for each argument of a call. Returns whether the helper gets a copy of its own for them.
bool describe_arguments(Translator *translator, const Node *call, Operand *arguments);

// Asks about the body of such a call, or of `(E let ...)`. Any other node gives 0.
int ask_of_body(Translator *translator, const Node *node,
                int (*ask)(Translator *translator, const Node *node));

// packed.c

Packed packed_as(Translator *translator, const Node *node);

// The word of a node that is packed.
const char *packed_text(Translator *translator, const Node *node);

// The same as a variable.
Operand packed_operand(Translator *translator, const Node *node, const char *wanted);

// The code point of a NODE_INDEX into a packed string, or NULL for any other string.
const char *packed_letter(Translator *translator, const Node *index);

const char *unpacked_text(Translator *translator, const char *word, Packed packed);

// Whether a node turns round its first child, which is a word of digits.
bool reverses_word(Translator *translator, const Node *node);

// The list that a node sorts into the order of the words, or NULL.
const Node *list_to_sort(const Translator *translator, const Node *node);

// Where a loop over a word has reached an index, its variable for the rest. Otherwise NULL.
const char *rest_at(Translator *translator, const char *word, const Node *index);

// Whether a node can be given to the functions that take an item, and its text for them.
bool is_word_item(Translator *translator, const Node *node);
const char *word_item_text(Translator *translator, const Node *node);

// A NODE_INDEX into a word.
const char *indexing_text(Translator *translator, const Node *node);

// reads.c

// The text of a node that is packed or reads one that is. Otherwise that text is NULL.
Code translate_with_words(Translator *translator, const Node *node);

// walks.c

// Opens the loop of a `for` clause over a packed list, its indexes or both, or over literals that
// fit words. Returns false, and writes nothing, for any other loop.
bool open_word_loop(Translator *translator, const Node *clause);

// Opens a loop over a packed list, and returns its item.
Operand walk_word(Translator *translator, const Node *sequence, const char *wanted);

// The word of a comprehension that filters a packed list.
const char *filtered_word(Translator *translator, const Node *node);

// Whether a node takes a few instructions and cannot fail, but for an overflow.
bool is_plain_value(const Node *node);

// lanes.c

// Writes a `return` of a comprehension's word of digits, for where that needs no loop. Returns
// whether that is always.
bool write_lanes(Translator *translator, const Node *comprehension);

// learning.c

typedef struct {
    const MoveRule *rule;
    // Writes what is done with the next word, if the condition holds. It may be called twice.
    void (*write)(void *data, const char *next, const char *condition);
    void *data;
} LearntMove;

// Writes a statement of Packing.patterns, and may leave blocks open. For any other it writes
// nothing, and returns false.
bool write_learnt_move(Translator *translator, LearntMove move);

// matches.c

// The top bit of each digit at which a literal starts.
const char *places_of(Translator *translator, const char *word, const Node *literal);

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

// The same for a word that must not be NO_WORD.
const char *sure_built_word(Translator *translator, const Node *node, Wanted wanted);

// The next value of a state variable that is packed.
Operand built_operand(Translator *translator, const Node *node, const char *wanted);

// calls.c

// Whether a node calls a helper that gets a copy of its own for the packed arguments.
bool calls_with_words(Translator *translator, const Node *node);

// Whether a node is such a call, or `(E let ...)`, and gives one letter.
bool gives_letter(Translator *translator, const Node *node);

// The call. With UNPACKED the result has its usual type, or is a code point where it is one letter.
// Otherwise it is built.
const char *call_with_words(Translator *translator, const Node *call, Wanted wanted);
