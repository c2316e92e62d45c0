// Scans that see only the class of each item: its letter, its parity, or how it compares with a
// number. They keep a counter, the state of a small automaton, or a stack.
#include <string.h>

#include "base/numbers.h"
#include "pattern/algorithms/inquiry.h"

enum {
    MOST_CLASSES = 4,
    MOST_STATES = 6,
    AUTOMATON_STEPS = 30000, // for one way to classify items
    ENDLESS = INT16_MAX,
};

// The classes of a view's items in the order of a scan.
typedef struct {
    const View *view;
    bool backward;
    int modulus; // the class is the remainder by this. For 0, it is how many bounds lie below
    int count;
    int32_t bounds[MOST_CLASSES]; // for characters, each class's own
    int lengths[MOST_ROWS];
    uint8_t items[MOST_ROWS][MOST_ITEMS];
} Classes;

static const char *item_phrase(Inquiry *inquiry, const View *view, int32_t item) {
    List string = {1, &(Value){.integer = item}};
    return view->type == ITEMS_CHARACTERS
               ? phrase_of(inquiry, expression_string(inquiry->arena, (Value){.list = &string}))
               : phrase(inquiry, "%d", item);
}

// Picks one of the texts by the class of $x. Equal neighbours share a branch where they can.
static const char *choice_phrase(Inquiry *inquiry, const Classes *classes, const char **texts) {
    const char *choice = texts[classes->count - 1];
    bool by_equality = classes->modulus || classes->view->type == ITEMS_CHARACTERS;
    for (int i = classes->count - 2; i >= 0; i--) {
        if (strcmp(texts[i], texts[by_equality ? classes->count - 1 : i + 1]) == 0) {
            continue;
        }
        const char *test = classes->modulus ? phrase(inquiry, "$x %% %d == %d", classes->modulus, i)
                           : classes->view->type == ITEMS_TRUTHS
                               ? "not $x"
                               : phrase(inquiry, "$x %s %s", by_equality ? "==" : "<=",
                                        item_phrase(inquiry, classes->view, classes->bounds[i]));
        choice = phrase(inquiry, "%s if %s else %s", texts[i], test, choice);
    }
    return choice;
}

static const char *loop_phrase(Inquiry *inquiry, const Classes *classes) {
    return phrase(inquiry, "for $x in (%s)%s", view_phrase(inquiry, classes->view),
                  classes->backward ? "[::-1]" : "");
}

typedef void (*ClassesVisitor)(Inquiry *inquiry, const Classes *classes);

// Visits both directions, unless some class has no item.
static void visit_classes(Inquiry *inquiry, Classes *classes, ClassesVisitor visit) {
    for (int pass = 0; pass < 2 && inquiry_goes_on(inquiry, inquiry->row_count); pass++) {
        unsigned seen = 0;
        classes->backward = pass;
        for (int row = 0; row < inquiry->row_count; row++) {
            int length = classes->lengths[row] = view_length(inquiry, classes->view, row);
            if (length > MOST_ITEMS) {
                return;
            }
            for (int i = 0; i < length; i++) {
                int32_t item = view_row(inquiry, classes->view, row)[i];
                int symbol = classes->modulus ? (int)floor_remainder(item, classes->modulus) : 0;
                while (!classes->modulus && symbol < classes->count - 1 &&
                       item > classes->bounds[symbol]) {
                    symbol++;
                }
                classes->items[row][pass ? length - 1 - i : i] = (uint8_t)symbol;
                seen |= 1U << symbol;
            }
        }
        if (seen == (1U << classes->count) - 1) {
            visit(inquiry, classes);
        }
    }
}

// Puts the least different items in `bounds`, and returns whether there are no others.
static bool find_least_items(const Inquiry *inquiry, Classes *classes) {
    const View *view = classes->view;
    for (int64_t last = INT64_MIN;; classes->bounds[classes->count++] = (int32_t)last) {
        int64_t least = INT64_MAX;
        for (int row = 0; row < PROBE_ROWS; row++) {
            for (int i = 0; i < view_length(inquiry, view, row); i++) {
                int32_t item = view_row(inquiry, view, row)[i];
                least = item > last ? smaller(least, item) : least;
            }
        }
        if (least == INT64_MAX || classes->count == MOST_CLASSES) {
            return least == INT64_MAX;
        }
        last = least;
    }
}

// Visits the ways to put the items of a view in so many classes.
static void classify(Inquiry *inquiry, const View *view, int count, ClassesVisitor visit) {
    Classes classes = {.view = view};
    bool are_few = find_least_items(inquiry, &classes);
    if (are_few && classes.count == count) {
        visit_classes(inquiry, &classes, visit);
    }
    if (view->type != ITEMS_NUMBERS || classes.count <= count || count == MOST_CLASSES) {
        return;
    }
    classes.count = count;
    visit_classes(inquiry, &classes, visit);
    const Integers *numbers = &inquiry->study->vocabulary->constants->numbers;
    int32_t least = classes.bounds[0];
    for (int64_t i = -1; count == 2 && i < numbers->count && view->cost == 0; i++) {
        classes.bounds[0] = i < 0 ? 0 : (int32_t)smaller(numbers->items[i], LARGEST_ITEM);
        if (classes.bounds[0] > least) {
            visit_classes(inquiry, &classes, visit);
        }
    }
    classes.modulus = count;
    visit_classes(inquiry, &classes, visit);
}

// Visits by total cost, which is that of the view plus the number of classes.
static void classify_views(Inquiry *inquiry, int most_cost, ClassesVisitor visit) {
    for (int total = 2; total <= most_cost; total++) {
        for (int64_t i = 0; i < inquiry->views.count && inquiry_goes_on(inquiry, 1); i++) {
            const View *view = inquiry->views.items[i];
            int count = total - scan_cost(view);
            if (count >= 2 && count <= MOST_CLASSES) {
                classify(inquiry, view, count, visit);
            }
        }
    }
}

// What a class does to a counter: factor * s + term, kept within low..high.
static const struct {
    const char *text;
    int factor, term, low, high;
} actions[] = {
    {"$s", 1, 0, -ENDLESS, ENDLESS},
    {"$s + 1", 1, 1, -ENDLESS, ENDLESS},
    {"$s - 1", 1, -1, -ENDLESS, ENDLESS},
    {"0", 0, 0, 0, 0},
    {"1", 0, 1, 1, 1},
    {"max($s - 1, 0)", 1, -1, 0, ENDLESS},
    {"max($s + 1, 0)", 1, 1, 0, ENDLESS},
    {"min($s - 1, 0)", 1, -1, -ENDLESS, 0},
    {"max($s + 1, 1)", 1, 1, 1, ENDLESS},
    {"min($s - 1, -1)", 1, -1, -ENDLESS, -1},
    {"1 - $s", -1, 1, -ENDLESS, ENDLESS},
    {"-$s", -1, 0, -ENDLESS, ENDLESS},
    {"-1", 0, -1, -1, -1},
    {"min($s + 1, 0)", 1, 1, -ENDLESS, 0},
};

// What the items of a class add to a total, given the counter before them.
typedef enum { GAIN_COUNTER, GAIN_ZERO, GAIN_POSITIVE, GAIN_SIZE, GAIN_XOR, GAIN_KINDS } Gain;

static const char *const gain_texts[GAIN_KINDS] = {"$t + $s", "$t + ($s == 0)", "$t + ($s > 0)",
                                                   "$t + abs($s)", "$t ^ $s"};

// What is read off a counter: its last and greatest values, and then each gain for each class.
enum {
    READING_LAST,
    READING_MAX,
    FIRST_GAIN,
    MOST_READINGS = FIRST_GAIN + GAIN_KINDS * MOST_CLASSES
};

static void run_counter(const Classes *classes, const int *chosen,
                        int32_t (*readings)[PROBE_ROWS]) {
    memset(readings, 0, (FIRST_GAIN + GAIN_KINDS * classes->count) * sizeof *readings);
    for (int row = 0; row < PROBE_ROWS; row++) {
        int counter = 0;
        int most = 0;
        for (int i = 0; i < classes->lengths[row]; i++) {
            int symbol = classes->items[row][i];
            int32_t(*gains)[PROBE_ROWS] = &readings[FIRST_GAIN + GAIN_KINDS * symbol];
            gains[GAIN_COUNTER][row] += counter;
            gains[GAIN_ZERO][row] += counter == 0;
            gains[GAIN_POSITIVE][row] += counter > 0;
            gains[GAIN_SIZE][row] += (int32_t)magnitude(counter);
            gains[GAIN_XOR][row] ^= counter;
            int action = chosen[symbol];
            counter = actions[action].factor * counter + actions[action].term;
            counter = (int)smaller(larger(counter, actions[action].low), actions[action].high);
            most = (int)larger(most, counter);
        }
        readings[READING_LAST][row] = counter;
        readings[READING_MAX][row] = most;
    }
}

static const char *counter_phrase(Inquiry *inquiry, const Classes *classes, const int *chosen,
                                  int reading) {
    const char *updates[MOST_CLASSES];
    const char *totals[MOST_CLASSES];
    for (int i = 0; i < classes->count; i++) {
        int gain = reading - FIRST_GAIN - GAIN_KINDS * i;
        updates[i] = actions[chosen[i]].text;
        totals[i] = gain >= 0 && gain < GAIN_KINDS ? gain_texts[gain] : "$t";
    }
    const char *next = choice_phrase(inquiry, classes, updates);
    const char *loop = loop_phrase(inquiry, classes);
    if (reading == READING_LAST) {
        return phrase(inquiry, "fold(%s %s, $s=0)", next, loop);
    }
    const char *total =
        reading == READING_MAX ? "max($t, $n)" : choice_phrase(inquiry, classes, totals);
    return phrase(inquiry, "fold(($n, %s) %s let $s, $t = $p let $n = (%s), $p=(0, 0))[1]", total,
                  loop, next);
}

static void try_counters(Inquiry *inquiry, const Classes *classes) {
    enum { RUNNING_STEPS = 24 };
    int chosen[MOST_CLASSES + 1] = {0};
    // Four classes leave time only for the commonest actions.
    int action_count = classes->count == MOST_CLASSES ? 8 : COUNT_OF(actions);
    Blending blending = classes->count + scan_cost(classes->view) == 2 ? BLEND_ONE : BLEND_NONE;
    while (!chosen[classes->count] && inquiry_goes_on(inquiry, RUNNING_STEPS)) {
        int32_t readings[MOST_READINGS][PROBE_ROWS];
        run_counter(classes, chosen, readings);
        for (int i = 0; i < FIRST_GAIN + GAIN_KINDS * classes->count; i++) {
            if (explains_probe(inquiry, readings[i], blending)) {
                explain_by(inquiry, counter_phrase(inquiry, classes, chosen, i));
            }
        }
        for (int i = 0; ++chosen[i] == action_count; i++) {
            chosen[i] = 0;
        }
    }
}

void seek_counter(Inquiry *inquiry) {
    classify_views(inquiry, MOST_CLASSES, try_counters);
}

// An automaton in the making: a transition is added only when a row needs it.
typedef struct {
    int state_count;
    int8_t next[MOST_STATES][MOST_CLASSES]; // the state plus one, or 0 where it is open
    bool has_output[MOST_STATES];
    int32_t outputs[MOST_STATES];
} Automaton;

typedef struct {
    Inquiry *inquiry;
    const Classes *classes;
    int order[MOST_ROWS]; // the rows from the shortest up, which leave the fewest choices
    int most_states;
    int64_t steps_left;
} Learner;

// Completes an automaton that fits the rows before `rank`, by backtracking.
static bool complete(Learner *learner, Automaton *automaton, int rank) {
    const Classes *classes = learner->classes;
    for (; rank < learner->inquiry->row_count && learner->steps_left-- > 0; rank++) {
        int row = learner->order[rank];
        int state = 0;
        for (int i = 0; i < classes->lengths[row]; i++) {
            int symbol = classes->items[row][i];
            if (automaton->next[state][symbol]) {
                state = automaton->next[state][symbol] - 1;
                continue;
            }
            for (int next = 1; next <= smaller(automaton->state_count + 1, learner->most_states);
                 next++) {
                Automaton longer = *automaton;
                longer.next[state][symbol] = (int8_t)next;
                longer.state_count = (int)larger(next, longer.state_count);
                if (complete(learner, &longer, rank)) {
                    *automaton = longer;
                    return true;
                }
            }
            return false;
        }
        int32_t result = learner->inquiry->results[row];
        if (automaton->has_output[state] && automaton->outputs[state] != result) {
            return false;
        }
        automaton->has_output[state] = true;
        automaton->outputs[state] = result;
    }
    return rank == learner->inquiry->row_count;
}

static const char *table_phrase(Inquiry *inquiry, const int64_t *values, int count) {
    return phrase_of(inquiry, expression_integers(inquiry->arena, values, count));
}

static void offer_automaton(Inquiry *inquiry, const Classes *classes, const Automaton *automaton) {
    const char *updates[MOST_CLASSES] = {0};
    int64_t values[MOST_STATES] = {0};
    int count = automaton->state_count;
    for (int symbol = 0; symbol < classes->count; symbol++) {
        bool is_constant = true;
        bool is_idle = true;
        for (int state = 0; state < count; state++) {
            values[state] = larger(automaton->next[state][symbol] - 1, 0);
            is_constant &= values[state] == values[0];
            is_idle &= values[state] == state;
        }
        updates[symbol] = is_constant ? phrase(inquiry, "%d", (int)values[0])
                          : is_idle   ? "$s"
                          : count == 2
                              ? "1 - $s"
                              : phrase(inquiry, "%s[$s]", table_phrase(inquiry, values, count));
    }
    const char *scan =
        phrase(inquiry, "fold(%s %s, $s=0)", choice_phrase(inquiry, classes, updates),
               loop_phrase(inquiry, classes));
    for (int state = 0; state < count; state++) {
        values[state] = automaton->outputs[state];
    }
    explain_by(inquiry, scan);
    explain_by(inquiry, phrase(inquiry, "%s[%s]", table_phrase(inquiry, values, count), scan));
}

static void try_automata(Inquiry *inquiry, const Classes *classes) {
    Learner learner = {inquiry, classes, .steps_left = AUTOMATON_STEPS};
    for (int length = 0, rank = 0; length <= MOST_ITEMS; length++) {
        for (int row = 0; row < inquiry->row_count; row++) {
            if (classes->lengths[row] == length) {
                learner.order[rank++] = row;
            }
        }
    }
    for (learner.most_states = 2; learner.most_states <= MOST_STATES; learner.most_states++) {
        Automaton automaton = {.state_count = 1};
        if (complete(&learner, &automaton, 0)) {
            offer_automaton(inquiry, classes, &automaton);
            break;
        }
    }
    task_spend(inquiry->task, inquiry->row_count + AUTOMATON_STEPS - learner.steps_left);
}

void seek_automaton(Inquiry *inquiry) {
    classify_views(inquiry, MOST_CLASSES + 1, try_automata);
}

// Counts the items that cancel the one on top of a stack. `$t[i]` is the place, from 1, of the top
// after i items, so what lies under the item at a place is `$t[place - 1]`.
static void try_cancelling(Inquiry *inquiry, const char *list, const char *relation) {
    explain_by(inquiry,
               phrase(inquiry,
                      "count($k != $i for $i, $k in enumerate(fold(put($t, $i + 1, $t[$t[$i] - 1] "
                      "if $t[$i] and $l[$t[$i] - 1] %s $x else $i + 1) for $i, $x in "
                      "enumerate($l), $t=[0] * (len($l) + 1)))) let $l = %s",
                      relation, list));
}

void seek_cancelling(Inquiry *inquiry) {
    static const char *const relations[] = {"==", "!=", "<", ">"};
    for (int64_t i = 0; i < inquiry->views.count && inquiry->views.items[i]->cost == 0; i++) {
        for (int k = 0; k < COUNT_OF(relations) && inquiry_goes_on(inquiry, 1); k++) {
            try_cancelling(inquiry, view_phrase(inquiry, inquiry->views.items[i]), relations[k]);
        }
    }
}
