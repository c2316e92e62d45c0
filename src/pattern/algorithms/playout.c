// Plays a game out with its own moves, where each player always picks the least, or the greatest,
// item that is allowed. That takes one pass over the sorted items if those that were passed over
// never become allowed again, as where each move must beat the one before. The examples test that.
#include "pattern/algorithms/inquiry.h"

enum { MOST_RULES = 2 };

typedef struct {
    Inquiry *inquiry;
    const char *turn; // what to write for `turn`
} Wording;

static const Node *word_turn(void *data, const Node *node) {
    const Wording *wording = data;
    Arena *arena = wording->inquiry->arena;
    const Variable *turn = wording->inquiry->layout->game->turn;
    return node_is_variable(node, turn) ? expression_name(arena, wording->turn) : NULL;
}

static const char *rule_phrase(Inquiry *inquiry, const Node *node, const char *turn) {
    return phrase_of(inquiry,
                     expression_untype(inquiry->arena, node, word_turn, &(Wording){inquiry, turn}));
}

// The one loop of a move, if it walks a list that play does not change.
static const Node *fixed_loop(const MoveRule *rule) {
    const Node *loop = NULL;
    for (int i = 0; i < rule->clauses.count; i++) {
        const Node *clause = rule->clauses.items[i];
        if (clause->kind == NODE_FOR && (loop || clause->children[1]->kind == NODE_RANGE ||
                                         node_uses_kind(clause, VARIABLE_STATE))) {
            return NULL;
        }
        loop = clause->kind == NODE_FOR ? clause : loop;
    }
    return rule->state && !rule->again ? loop : NULL;
}

// A list of what the rule makes of the state, the turn and the margin with the item $c, which is
// empty where the rule does not allow the item. $k tells which rule and player it is for.
static const char *move_phrase(Inquiry *inquiry, int index) {
    const Game *game = inquiry->layout->game;
    const MoveRule *rule = &game->moves[index];
    const char *next = "";
    for (int i = 0; i < game->state_count; i++) {
        next = phrase(inquiry, "%s%s, ", next, rule_phrase(inquiry, rule->state[i], "$t"));
    }
    const char *gain = rule->score ? phrase(inquiry, " + (%s) * (1 - 2 * $t)",
                                            rule_phrase(inquiry, rule->score, "$t"))
                                   : "";
    next = phrase(inquiry, "(%s1 - $t%s%s)", next, game->points ? ", $m" : "", gain);
    for (int i = 0; i < rule->clauses.count; i++) {
        const Node *clause = rule->clauses.items[i];
        const char *first = rule_phrase(inquiry, clause->children[0], "$t");
        next = clause->kind == NODE_FOR
                   ? phrase(inquiry, "%s for %s in [$c] if $k == %s", next, first,
                            phrase_plus(inquiry, "$t", 2 * (int64_t)index, "1"))
               : clause->kind == NODE_IF ? phrase(inquiry, "%s if (%s)", next, first)
                                         : phrase(inquiry, "%s let %s = (%s)", next, first,
                                                  rule_phrase(inquiry, clause->children[1], "$t"));
    }
    return phrase(inquiry, "[%s]", next);
}

void seek_playout(Inquiry *inquiry) {
    const Layout *layout = inquiry->layout;
    const Game *game = layout->game;
    if (game->move_count > MOST_RULES || (layout->is_input && !layout->opening)) {
        return;
    }
    const char *items = "";
    const char *moves = "";
    for (int i = 0; i < game->move_count; i++) {
        const Node *loop = fixed_loop(&game->moves[i]);
        if (!loop) {
            return;
        }
        items = phrase(inquiry, "%s%s[($c, %s) for $t in 0..1 for $c in (%s)]", items,
                       i ? " + " : "", phrase_plus(inquiry, "$t", 2 * (int64_t)i, "1"),
                       rule_phrase(inquiry, loop->children[1], "$t"));
        moves = phrase(inquiry, "%s%s + ", moves, move_phrase(inquiry, i));
    }
    const char *names = "";
    const char *start = "";
    for (int i = 0; i <= game->state_count; i++) {
        const char *name = i < game->state_count ? game->state[i].variable.name : "$t";
        const char *value = layout->opening         ? phrase_of(inquiry, layout->opening[i])
                            : i < game->state_count ? name
                                                    : phrase(inquiry, "%d", inquiry->turn);
        names = phrase(inquiry, "%s%s%s", names, i ? ", " : "", name);
        start = phrase(inquiry, "%s%s%s", start, i ? ", " : "", value);
    }
    for (int descends = 0; descends < 2; descends++) {
        explain_by(
            inquiry,
            phrase(inquiry,
                   "fold((%s[$s])[0] for $c, $k in sorted(%s%s) let %s%s = $s, $s=(%s%s))[-1]",
                   moves, items, descends ? ", reverse=True" : "", names,
                   game->points ? ", $m" : "", start, game->points ? ", 0" : ""));
    }
}
