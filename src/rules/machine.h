// The interpreter: a game together with values for its parameters.
//
// Values that a machine returns live in its scratch arena. Take a mark before a call, and release
// it when done with them. A machine may be called again from inside its own visitors.
//
// In WIDTH_64 only results must fit: an evaluation that overflows on the way is redone exactly. The
// exceptions are machine_walk_in and machine_print, whose effects cannot be taken back.
#pragma once

#include "rules/position.h"

enum { DEEPEST_CALL = 100000 };

typedef struct Machine Machine;

// Makes a machine whose parameters are not set. All values that go in or out have its width.
Machine *machine_create(Game *game, Width width);

// Makes a machine with the same parameter values, in any width, and with no query handler. A value
// that does not fit the width still serves the rules, but for machine_has_parameter and for further
// copies it is unset.
Machine *machine_copy(const Machine *machine, Width width);

// A 64-bit copy with only the `param` values. The variables of the input are unset.
Machine *machine_copy_settings(const Machine *machine);

void machine_destroy(Machine *machine);

Game *machine_game(const Machine *machine);

// The statements that it runs, and from which code is written: the game itself, or after
// machine_use_rules a copy with faster statements (see derive/derive.h). Copies of the machine run
// the game as written.
const Game *machine_rules(const Machine *machine);
void machine_use_rules(Machine *machine, const Game *rules);

Task *machine_task(const Machine *machine);
Width machine_width(const Machine *machine);
Arena *machine_scratch(Machine *machine);

// Parameters. Evaluating one that is not set gives its default, or else an error.

// Copies the value, without checking its domain. Not to be called while the machine evaluates.
bool machine_set_parameter(Machine *machine, int index, Value value);

// The same without a copy, for a value that lies wholly in the arena. The arena is left empty.
void machine_adopt_parameter(Machine *machine, int index, Value value, Arena *arena);

// Afterwards the parameter has no value, not even its default.
void machine_unset_parameter(Machine *machine, int index);

// Whether it was set, or has a default that needs no missing parameter.
bool machine_has_parameter(Machine *machine, int index);

// The value, which lasts until a parameter changes.
bool machine_parameter(Machine *machine, int index, Value *value);

// Changes whenever a parameter that the rules use does, and only then.
int64_t machine_revision(const Machine *machine);

// Domains.

// Whether a value is in a declaration's domain. `state` holds the state variables before it, and
// is NULL for a parameter.
bool machine_in_domain(Machine *machine, const Declaration *declaration, const Value *state,
                       Value value, bool *inside);

// Whether every variable of a state is in its domain.
bool machine_has_state(Machine *machine, const Value *state, bool *inside);

// Like the two above, but being outside is an error that shows the value and the domain.
bool machine_require_domain(Machine *machine, const Declaration *declaration, const Value *state,
                            Value value);
bool machine_require_state(Machine *machine, const Value *state);

// Rules.

typedef struct {
    const Value *parts; // part_count * Game.state_count values, before `canon`
    int64_t part_count; // 1 for `move`; any number for `split`
    Value score;
    Value ways;
    bool again;
} Move;

// The position that a move in one component leaves. It shares the values of both.
bool position_after(Arena *arena, const Game *game, const Position *position, int64_t component,
                    const Move *move, Position *next);

// The move and whatever the visitor takes from the scratch arena last until the visitor returns.
typedef Flow (*MoveVisitor)(void *data, const Move *move);

// A visitor for asking whether there is any move.
Flow stop_at_move(void *data, const Move *move);

// Visits every move that stays in the domain, in the order of the rules. It does not look at end
// conditions: ask machine_ending first. A move that does not fit the width is passed over, and
// once all the others have been visited the call fails with FAILURE_OVERFLOW.
Flow machine_moves(Machine *machine, const Value *state, int turn, MoveVisitor visit, void *data);

// The same for one statement of Game.moves.
Flow machine_rule_moves(Machine *machine, const MoveRule *rule, const Value *state, int turn,
                        MoveVisitor visit, void *data);

// Looks, in a game of one heap, for a move that is dropped only because the domain starts above
// 0. It usually means that a judge's limit was written as the state's domain.
bool machine_find_dropped_move(Machine *machine, int64_t *from, int64_t *to);

// The result of a finished game, for the player to move.
typedef struct {
    bool ended;
    Outcome outcome; // with points, by the sign of the payoff
    Value payoff;    // 0 without points
} Ending;

// Tests the end conditions.
bool machine_ending(Machine *machine, const Value *state, int turn, Ending *ending);

// The result where the player to move has no move. `state` is read only for `payoff E`.
bool machine_stuck(Machine *machine, const Value *state, int turn, Ending *ending);

// Writes the state under which this one is stored: itself, without `canon`.
bool machine_canon(Machine *machine, const Value *state, int turn, Value *canonical);

// Expressions. `state` may be NULL where the expression uses neither it nor `turn`.

// Evaluates part of the game's statements that uses no local variable bound outside it.
bool machine_evaluate(Machine *machine, const Node *node, const Value *state, int turn,
                      Value *result);

// The same for an end of a domain's range. In WIDTH_64 one that does not fit becomes the nearest
// integer that does. An open end, which is NULL, leaves `*result` as it is.
bool machine_evaluate_bound(Machine *machine, const Node *node, const Value *state, Value *result);

bool machine_formula(Machine *machine, const Formula *formula, const Value *state, int turn,
                     Value *result);

// Evaluates a node in a frame that the caller fills: Game.slot_count values for a statement, and
// Helper.slot_count or Formula.slot_count for those.
bool machine_evaluate_in(Machine *machine, const Node *node, Value *frame, Value *result);

// Applies an operator on two integers, as rules would.
bool machine_calculate(Machine *machine, Operation operation, Value left, Value right,
                       Value *result);

// The item lasts until the visitor returns.
typedef Flow (*ItemVisitor)(void *data, Value item);

// Visits the items of a sequence without building it, in a frame as above.
Flow machine_walk_in(Machine *machine, const Node *node, Value *frame, ItemVisitor visit,
                     void *data);

// Contest statements.

// Answers a query whose state is already known to be in the domain.
typedef bool (*QueryHandler)(void *data, Query query, const Value *arguments, int turn,
                             Value *result);

void machine_set_query_handler(Machine *machine, QueryHandler handler, void *data);

// Appends the lines of one `print` statement. It is not to be called from a visitor or a query.
// Where memory runs out, it frees the results of helpers outside the rules, so that work can go on.
bool machine_print(Machine *machine, const PrintRule *rule, Text *output);
