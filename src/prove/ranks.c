#include "prove/ranks.h"

#include "base/numbers.h"

typedef enum {
    SHAPE_SUM,
    SHAPE_ONE,
    SHAPE_LARGEST,
    SHAPE_RISING_WEIGHTS,
    SHAPE_FALLING_WEIGHTS,
    SHAPE_PAIR,
    SHAPE_DIFFERENCE,
    SHAPE_ROOM,
    SHAPE_ALL_BUT_ONE,
    SHAPE_LEAST,
    SHAPE_TURN,
    SHAPE_OTHER_TURN,
    SHAPE_MAGNITUDE,
    SHAPE_SPREAD,
    SHAPE_DOUBLED,
    SHAPE_KINDS,
} Shape;

// A shape, with the one or two numbers of the state that it singles out.
typedef struct {
    Shape shape;
    int first;
    int second;
} Choice;

static int singled_out(Shape shape) {
    if (shape == SHAPE_PAIR || shape == SHAPE_DIFFERENCE) {
        return 2;
    }
    return shape == SHAPE_ONE || shape == SHAPE_ROOM || shape == SHAPE_ALL_BUT_ONE ||
           shape == SHAPE_MAGNITUDE || shape == SHAPE_DOUBLED;
}

static bool applies(const Model *model, Choice choice) {
    int count = model->situations[0].number_count;
    switch (choice.shape) {
    case SHAPE_SUM:
    case SHAPE_ROOM:
        return true;
    case SHAPE_PAIR:
        return count > 2 && choice.first < choice.second;
    case SHAPE_DIFFERENCE:
        return choice.first != choice.second;
    case SHAPE_ALL_BUT_ONE:
        return count > 3;
    case SHAPE_TURN:
    case SHAPE_OTHER_TURN:
        return model->game->partizan;
    case SHAPE_SPREAD: // it has a case for each order of the numbers
        return count > 1 && count <= 4;
    case SHAPE_MAGNITUDE:
        return !term_is_natural(model->situations[0].numbers[choice.first]);
    default:
        return count > 1;
    }
}

// The weight of a number in a shape that is a weighted sum.
static int weight(Choice choice, int place, int count) {
    bool first = place == choice.first;
    switch (choice.shape) {
    case SHAPE_SUM:
        return 1;
    case SHAPE_RISING_WEIGHTS:
        return place + 1;
    case SHAPE_FALLING_WEIGHTS:
        return count - place;
    case SHAPE_PAIR:
        return first || place == choice.second;
    case SHAPE_DIFFERENCE:
        return first - (place == choice.second);
    case SHAPE_ALL_BUT_ONE:
        return !first;
    case SHAPE_DOUBLED:
        return 1 + first;
    case SHAPE_ROOM:
        return -first;
    default:
        return first;
    }
}

// A likely bound on numbers that rise: the parameters and the largest constant of the rules.
static Term ceiling(Model *model) {
    int64_t largest = 0;
    for (int64_t i = 0; i < model->logic->facts.count && i < model->rule_fact_count; i++) {
        largest =
            larger(largest, (int64_t)magnitude(model->logic->facts.items[i]->linear.constant));
    }
    Term total = term_constant(model->algebra, largest);
    for (int i = 0; i < model->game->parameter_count; i++) {
        const Symbolic *parameter = model->translator.parameters[i];
        if (parameter && parameter->kind == SYMBOLIC_NUMBER) {
            total = term_sum(model->algebra, total, 1, parameter->number);
        }
    }
    return total;
}

// In a pursuit along a line the winner drives the loser towards one end. The first number is the
// first player's or, where the rules do not use `turn`, the mover's.
static Term room_to_pursue(Model *model, const Situation *situation) {
    Algebra *algebra = model->algebra;
    Logic *logic = model->logic;
    const Fact *first_moves = term_compare_constant(algebra, OPERATION_EQUAL, situation->turn, 0);
    const Fact *first_wins = fact_or(logic, fact_and(logic, first_moves, situation->wins),
                                     fact_unless(logic, situation->loses, first_moves));
    Term winner = term_choose(algebra, first_wins, situation->numbers[0], situation->numbers[1]);
    Term loser = term_choose(algebra, first_wins, situation->numbers[1], situation->numbers[0]);
    Term room = term_choose(algebra, term_compare(algebra, OPERATION_LESS, winner, loser),
                            term_sum(algebra, ceiling(model), -1, winner), winner);
    // Two pieces at one place either have not yet moved apart, or have just met.
    Term together = term_choose(algebra, situation->wins, term_times(algebra, ceiling(model), 1, 1),
                                term_constant(algebra, 0));
    return term_choose(algebra, term_compare(algebra, OPERATION_EQUAL, winner, loser), together,
                       room);
}

bool pursuit_candidate(Model *model, Candidate *candidate) {
    if (model->situations[0].number_count != 2 || model->part_count != 1) {
        return false;
    }
    *candidate = (Candidate){{room_to_pursue(model, &model->situations[0]),
                              room_to_pursue(model, &model->situations[1])},
                             "the room that the winner has on the loser's side"};
    return true;
}

static Term evaluate(Model *model, Choice choice, const Situation *situation) {
    Algebra *algebra = model->algebra;
    const Term *numbers = situation->numbers;
    if (choice.shape == SHAPE_TURN || choice.shape == SHAPE_OTHER_TURN) {
        return choice.shape == SHAPE_TURN ? situation->turn
                                          : term_times(algebra, situation->turn, -1, 1);
    }
    Term total = choice.shape == SHAPE_ROOM ? ceiling(model) : term_constant(algebra, 0);
    for (int i = 0; i < situation->number_count; i++) {
        if (choice.shape == SHAPE_LARGEST) {
            total = i == 0 ? numbers[0] : term_maximum(algebra, total, numbers[i]);
        } else if (choice.shape == SHAPE_LEAST) {
            total = i == 0 ? numbers[0] : term_minimum(algebra, total, numbers[i]);
        } else if (choice.shape != SHAPE_SPREAD) {
            total =
                term_sum(algebra, total, weight(choice, i, situation->number_count), numbers[i]);
        }
        for (int j = 0; choice.shape == SHAPE_SPREAD && j < i; j++) {
            Term gap = term_magnitude(algebra, term_sum(algebra, numbers[i], -1, numbers[j]));
            total = term_sum(algebra, total, 1, gap);
        }
    }
    return choice.shape == SHAPE_MAGNITUDE ? term_magnitude(algebra, total) : total;
}

static void append_name(const Model *model, int place, Text *text) {
    for (int i = 0; i < model->game->state_count && place >= 0; i++) {
        Symbolic value = model->situations[0].state[i];
        int count = value.kind == SYMBOLIC_ITEMS ? value.count : value.kind != SYMBOLIC_BAG;
        if (place < count) {
            text_append(text, model->game->state[i].variable.name);
        }
        if (place < count && value.kind == SYMBOLIC_ITEMS) {
            text_format(text, "[%d]", place);
        }
        place -= count;
    }
}

static void append_sum(const Model *model, Choice choice, Text *text) {
    int count = model->situations[0].number_count;
    size_t start = text->length;
    for (int sign = 1; sign >= -1; sign -= 2) {
        for (int place = 0; place < count; place++) {
            int factor = sign * weight(choice, place, count);
            if (factor <= 0) {
                continue;
            }
            text_append(text, text->length == start ? "" : sign > 0 ? " + " : " - ");
            if (factor > 1) {
                text_format(text, "%d * ", factor);
            }
            append_name(model, place, text);
        }
    }
}

static const char *describe(Model *model, Choice choice) {
    static const char *const words[SHAPE_KINDS] = {[SHAPE_LARGEST] = "the largest number",
                                                   [SHAPE_LEAST] = "the least number",
                                                   [SHAPE_TURN] = "turn",
                                                   [SHAPE_OTHER_TURN] = "1 - turn",
                                                   [SHAPE_SPREAD] =
                                                       "the sum of the gaps between the numbers"};
    if (model->translator.view == VIEW_PRIME_COUNT && choice.shape == SHAPE_SUM) {
        return "the number of prime factors";
    }
    if (words[choice.shape]) {
        return words[choice.shape];
    }
    Text text = {.task = model->logic->task};
    text_append(&text, choice.shape == SHAPE_ROOM        ? "the room left above "
                       : choice.shape == SHAPE_MAGNITUDE ? "the magnitude of "
                                                         : "");
    append_sum(model, choice, &text);
    return text_finish(&text, model->algebra->arena);
}

bool rank_candidate(Model *model, int number, Candidate *candidate) {
    int count = model->situations[0].number_count;
    Choice choice = {0};
    for (; choice.shape < SHAPE_KINDS; choice.shape++) {
        int variants = 1;
        for (int i = 0; i < singled_out(choice.shape); i++) {
            variants *= count;
        }
        if (number < variants) {
            break;
        }
        number -= variants;
    }
    if (choice.shape == SHAPE_KINDS || count == 0) {
        return false;
    }
    choice.first = number % count;
    choice.second = number / count;
    *candidate = (Candidate){0};
    if (applies(model, choice)) {
        for (int part = 0; part <= model->part_count; part++) {
            candidate->terms[part] = evaluate(model, choice, &model->situations[part]);
        }
        candidate->text = describe(model, choice);
    }
    return true;
}
