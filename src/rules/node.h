// The typed syntax tree. It is in a normal form, so that its readers meet few spellings:
// - every condition is a boolean (`if a` became `if len(a) != 0`);
// - `a < b < c` is `a < b and b < c`, and `x not in a` is `not (x in a)`;
// - `range(b)` and `range(a, b)` are NODE_RANGE, and `pow(a, b)` is `a ** b`;
// - an f-string is a `join` of strings, and LOWER, UPPER, DIGITS, True and False are literals;
// - a generator argument is a comprehension, and default arguments are filled in;
// - `(E let x = V)` is BUILTIN_LET of the comprehension `[E let x = V]`, which has one item;
// - `fold(E CLAUSES, s=START)` is BUILTIN_FOLD of `[E let s = START CLAUSES]`. That first `let`
//   gives s only its first value, so the comprehension means nothing by itself;
// - `winning_moves(...)` is a comprehension over the moves, which asks other queries;
// - a minus before a literal is part of it. Nothing else is folded.
// A subtree may be shared. A tree is at most DEEPEST_TREE deep.
#pragma once

#include "rules/builtin.h"
#include "rules/value.h"

enum { DEEPEST_NESTING = 1000, DEEPEST_TREE = 4 * DEEPEST_NESTING };

typedef enum {
    NODE_INTEGER,     // `integer`; a boolean literal too
    NODE_BIG_INTEGER, // `digits`: a decimal literal that does not fit 64 bits
    NODE_STRING,      // `string`
    NODE_VARIABLE,    // `variable`
    NODE_UNARY,       // `operation` on one integer
    NODE_BINARY,      // `operation` on two integers
    NODE_COMPARE,     // `operation` on two values of any one type
    NODE_CONTAINS,    // item, sequence; for two strings, whether the first is part of the second
    NODE_NOT,
    NODE_AND,           // two or more conditions, evaluated in order as far as needed
    NODE_OR,            // likewise
    NODE_CONDITIONAL,   // condition, value if true, value if false
    NODE_RANGE,         // first, last (both included)
    NODE_LIST,          // the items of a list or tuple
    NODE_COMPREHENSION, // the item, then the clauses
    NODE_CONCATENATE,   // two sequences
    NODE_REPEAT,        // sequence, count
    NODE_INDEX,         // sequence, index (negative from the end)
    NODE_SLICE,         // sequence, start, stop, step; each of the last three may be NODE_OMITTED
    NODE_OMITTED,
    NODE_BUILTIN, // `builtin`, with the arguments of its signature
    NODE_HELPER,  // `helper`, with its arguments
    NODE_QUERY,   // `query`: its arguments, then the turn
    // Clauses. A target is a NODE_VARIABLE, or a NODE_LIST of targets that unpacks a sequence.
    NODE_FOR, // target, sequence
    NODE_LET, // target, value
    NODE_IF,  // condition
    // Only between the parser and the type checker.
    NODE_NAME,    // `name`
    NODE_CALL,    // `name`, with its arguments
    NODE_KEYWORD, // `name`, with its value
    NODE_TUPLE,
    NODE_TEMPLATE, // the pieces of an f-string
    NODE_WHERE,    // a value, then the `let` clauses that name its parts
    // A formula's own helper, `name`: its arguments (a NODE_TUPLE of names, or NODE_OMITTED without
    // brackets), its definition, and the rest of the formula.
    NODE_DEFINE,
} NodeKind;

typedef enum {
    OPERATION_NEGATE,
    OPERATION_INVERT,
    OPERATION_ADD,
    OPERATION_SUBTRACT,
    OPERATION_MULTIPLY,
    OPERATION_DIVIDE,    // rounds down
    OPERATION_REMAINDER, // has the divisor's sign
    OPERATION_POWER,
    OPERATION_BIT_AND,
    OPERATION_BIT_OR,
    OPERATION_BIT_XOR,
    OPERATION_SHIFT_LEFT,
    OPERATION_SHIFT_RIGHT,
    OPERATION_EQUAL,
    OPERATION_UNEQUAL,
    OPERATION_LESS,
    OPERATION_AT_MOST,
    OPERATION_GREATER,
    OPERATION_AT_LEAST,
} Operation;

// How the rule language spells an operation: "//".
const char *operation_symbol(Operation operation);

typedef enum {
    QUERY_WINS,
    QUERY_LOSES,
    QUERY_DRAWS,
    QUERY_GRUNDY,
    QUERY_VALUE,
    QUERY_LENGTH,
    QUERY_COUNT_WINNING_MOVES,
    QUERY_COUNT_LOSING, // its arguments are the lowest and highest heap; the others take a state
    QUERY_KINDS,
} Query;

const char *query_name(Query query);

typedef enum {
    VARIABLE_STATE,     // `slot` is its index in Game.state
    VARIABLE_TURN,      // `slot` is Game.state_count
    VARIABLE_LOCAL,     // bound by a clause, or a helper's argument
    VARIABLE_PARAMETER, // `slot` is its index in Game.parameters
} VariableKind;

// Each declaration or binding makes one Variable, so the pointer identifies it where names repeat.
// Apart from parameters, `slot` is its place in the frame of its statement or helper.
typedef struct {
    const char *name;
    VariableKind kind;
    int slot;
    const Type *type;
} Variable;

typedef struct Node Node;

// A `def`, typed for one list of argument types. Each such list gets a Helper of its own.
typedef struct {
    const char *name;
    int index; // in Game.helpers
    int argument_count;
    const Variable *arguments; // in slots from 0
    const Type *type;
    const Node *body;
    int slot_count;
    bool is_callable; // it is written with brackets, unlike `def name = E`
    bool recursive;   // it can reach itself
    bool asks_solver; // it can reach a query
    bool in_rules;    // the state's domain, a move, an end condition or `canon` can reach it
    bool is_memoised; // remembering its results is likely to pay
    bool is_derived;  // src/derive/ made it, so it is no part of the rules as written
} Helper;

struct Node {
    NodeKind kind;
    Place place;
    int height;
    int weight; // the nodes from here down, counting shared ones each time
    int count;
    const Node *const *children;
    const Type *type;     // NULL for a clause
    const Node *original; // in derived rules, NULL or the written node that has the same value
    union {
        int64_t integer;
        const char *digits;
        Value string;
        const Variable *variable;
        Operation operation;
        Builtin builtin;
        const Helper *helper;
        Query query;
        const char *name;
    };
};

static inline bool node_is_integer(const Node *node, int64_t integer) {
    return node->kind == NODE_INTEGER && node->integer == integer;
}

static inline bool node_is_variable(const Node *node, const Variable *variable) {
    return node->kind == NODE_VARIABLE && node->variable == variable;
}

static inline bool node_is_state(const Node *node) {
    return node->kind == NODE_VARIABLE && node->variable->kind == VARIABLE_STATE;
}

// Whether a node is that arithmetic operation. It is false for a comparison.
static inline bool node_applies(const Node *node, Operation operation) {
    return (node->kind == NODE_BINARY || node->kind == NODE_UNARY) && node->operation == operation;
}

// The builtin that a node calls, or BUILTIN_NONE.
static inline Builtin node_builtin(const Node *node) {
    return node->kind == NODE_BUILTIN ? node->builtin : BUILTIN_NONE;
}

static inline bool node_calls(const Node *node, Builtin builtin) {
    return node_builtin(node) == builtin;
}

// The row of that builtin, which is empty for any other node.
static inline const BuiltinRow *node_row(const Node *node) {
    return &builtin_rows[node_builtin(node)];
}

// Makes an untyped node with a copy of the array of children. Returns NULL on failure, and when a
// child is NULL.
Node *node_create(Arena *arena, NodeKind kind, Place place, const Node *const *children, int count);

// Whether `test` holds for a node or any below it. It does not enter helpers. NULL has no nodes.
bool node_any(const Node *node, bool (*test)(const Node *node, const void *data), const void *data);

// The usual tests for node_any: whether a node or any below it is of a kind, calls a builtin, is a
// sequence, is a variable or one of a kind, is the state or `turn`, or is a clause that binds a
// variable.
bool node_has(const Node *node, NodeKind kind);
bool node_has_call(const Node *node, Builtin builtin);
bool node_has_sequence(const Node *node);
bool node_uses(const Node *node, const Variable *variable);
bool node_uses_kind(const Node *node, VariableKind kind);
bool node_uses_position(const Node *node);
bool node_binds(const Node *node, const Variable *variable);

// Whether two typed trees are the same, down to their variables. Either may be NULL.
bool node_equal(const Node *first, const Node *second);

// A query that a node can reach, or the call that leads to one; NULL where there is none.
const Node *find_query(const Node *node);

// Whether a call is like `min(k for k in a if loses(n - k))`. A query may take for ever, so it is
// asked only for an item that would be the new extreme.
bool seeks_extreme_by_query(const Node *node);

// Whether a node is `[E CLAUSES][:1]`, with an `integer` of 1 to say that the clauses stop at their
// first pass. `choose` and `winning_moves(...)[0]` become this.
static inline bool node_takes_first(const Node *node) {
    return node->kind == NODE_SLICE && node->integer == 1 &&
           node->children[0]->kind == NODE_COMPREHENSION;
}

// Whether a node takes more than a few instructions, apart from its children.
bool node_is_costly(const Node *node);

// The parts of a BUILTIN_FOLD.
typedef struct {
    const Variable *accumulator;
    const Node *start;
    const Node *step;
    const Node *const *clauses; // as written; only those after the last `for` see the accumulator
    int clause_count;
} FoldParts;

FoldParts fold_parts(const Node *fold);

// Whether a fold is like `fold(put(g, i, g[i - 1] + 1) for i in 1..n, g=...)`: the step puts one
// integer into the accumulator, which is otherwise only indexed. Then no pass needs to copy it.
bool fold_updates_in_place(const Node *fold);
