// The monotone queues of a table (see plan/queues.c). A move's place in its window is the loop's
// variable less its share of the variable that slides, so it is the same from every position.
#include <inttypes.h>

#include "drivers/emitter.h"

static bool is_queued(const Emitter *emitter, int rule) {
    return rule < MOST_SWEPT_RULES && emitter->plan->sweep.queued >> rule & 1;
}

// The indexes of a statement's queue at a position, or without one their sizes.
static const char *queue_indexes(Emitter *emitter, const MoveQueue *queue,
                                 const Operand *position) {
    const Plan *plan = emitter->plan;
    int count = emitter->game->state_count;
    const char *indexes = "";
    for (int level = queue->level + 1; level < count + emitter->game->partizan; level++) {
        int variable = level < count ? plan->order.axes[level].variable : count;
        int64_t size = level < count ? table_axis_size(&plan->size, variable) : 2;
        indexes = position ? FORMAT("%s[%s]", indexes, table_index(emitter, position, variable))
                           : FORMAT("%s[%" PRId64 "]", indexes, size);
    }
    return indexes;
}

// The lines of each filling are numbered after those of the last, so no queue needs clearing.
void define_queues(Emitter *emitter) {
    Translator *translator = emitter->translator;
    const Plan *plan = emitter->plan;
    if (!plan->sweep.queued) {
        return;
    }
    double lines = plan->size.is_line ? 1 : plan->size.cells;
    add_template(emitter, "queues",
                 (const Field[]){{"$lines", FORMAT("%.0fLL", lines)}, {NULL, NULL}});
    for (int i = 0; i < emitter->game->move_count; i++) {
        if (is_queued(emitter, i)) {
            const MoveQueue *queue = &plan->sweep.queues[i];
            const char *name = emitter->line_names[i] =
                translator_global_name(translator, "windows");
            translator_define(
                translator, name,
                FORMAT("static struct {\n    MoveQueue queue;\n    QueuedMove ring[%" PRId64
                       "];\n} %s%s;\n",
                       queue->capacity, name, queue_indexes(emitter, queue, NULL)));
        }
    }
}

// The number of the line, which the variables outside the one that slides decide.
static const char *line_text(Emitter *emitter, const MoveQueue *queue, const Operand *position) {
    const Plan *plan = emitter->plan;
    const char *line = "first_line";
    int64_t weight = 1;
    for (int level = queue->level - 1; level >= 0; level--) {
        int variable = plan->order.axes[level].variable;
        const char *index = table_index(emitter, position, variable);
        line = weight == 1 ? FORMAT("%s + %s", line, index)
                           : FORMAT("%s + %" PRId64 " * %s", line, weight, index);
        weight *= table_axis_size(&plan->size, variable);
    }
    return line;
}

typedef struct {
    Emitter *emitter;
    const MoveQueue *queue;
    const char *sliding; // the state variable
    const char *window;  // its queue, its ring and the ring's mask, as arguments
    const char *place;
} Slider;

// Adds what all moves of the position share of their scores, or with -1 takes it away.
static const char *with_shared_score(const Slider *slider, const char *gain, int sign) {
    Emitter *emitter = slider->emitter;
    const MoveQueue *queue = slider->queue;
    for (int i = 0; i < queue->term_count; i++) {
        const Node *term = queue->terms[i];
        gain = FORMAT(term->kind == NODE_INDEX || term->kind == NODE_VARIABLE ? "%s %c %s"
                                                                              : "%s %c (%s)",
                      gain, sign * queue->signs[i] > 0 ? '+' : '-',
                      translate_term(emitter->translator, term));
    }
    return queue->slope == 0
               ? gain
               : FORMAT("%s + %" PRId64 " * %s", gain, sign * queue->slope, slider->sliding);
}

static void write_queued_move(void *data, const MoveCode *move) {
    const Slider *slider = data;
    Emitter *emitter = slider->emitter;
    translator_open_if(emitter->translator, move->inside);
    const char *gain = gain_text(emitter, move->rule, table_cell(emitter, move->parts[0], NULL));
    translator_statement(emitter->translator, "queue_move(%s, %s, %s)", slider->window,
                         slider->place, with_shared_score(slider, gain, -1));
}

// From the loop's variable to a place, or with `to_counter` back.
static const char *converted(const Slider *slider, const char *number, bool to_counter) {
    Emitter *emitter = slider->emitter;
    const MoveQueue *queue = slider->queue;
    int step = to_counter || queue->is_reversed ? queue->counter_step : -queue->counter_step;
    number = queue->is_reversed ? FORMAT("-(%s)", number) : number;
    return step == 0 ? number : FORMAT("%s %c %s", number, step > 0 ? '+' : '-', slider->sliding);
}

static void write_queue(Emitter *emitter, int index, const char *best) {
    Translator *translator = emitter->translator;
    const MoveQueue *queue = &emitter->plan->sweep.queues[index];
    MoveRule rest = emitter->game->moves[index];
    const Node *loop = rest.clauses.items[queue->loop];
    const Variable *counter = loop->children[0]->variable;
    const Operand *position = translator_position(translator);
    const char *window =
        FORMAT("%s%s", emitter->line_names[index], queue_indexes(emitter, queue, position));
    Slider slider = {
        .emitter = emitter,
        .queue = queue,
        .sliding = position[emitter->plan->order.axes[queue->level].variable].text,
        .window = FORMAT("&%s.queue, %s.ring, %" PRId64, window, window, queue->capacity - 1)};
    translate_clauses(translator, (Clauses){rest.clauses.items, queue->loop});
    Operand ends[2];
    for (int i = 0; i < 2; i++) {
        ends[i] = translate_operand(translator, loop->children[1]->children[i], &type_integer,
                                    i == 0 ? "least" : "most");
    }
    const char *last =
        translator_variable(translator, &type_integer, "last",
                            converted(&slider, ends[!queue->is_reversed].text, false));
    const char *fresh = translator_variable(
        translator, &type_integer, "fresh",
        FORMAT("slide_queue(%s, %s, %s, %s)", slider.window, line_text(emitter, queue, position),
               converted(&slider, ends[queue->is_reversed].text, false), last));

    Scope passes = translator_open(translator);
    slider.place = translator_open_count(translator, "place", fresh, last, false);
    const char *name = translator_variable(translator, &type_integer, counter->name,
                                           converted(&slider, slider.place, true));
    translator_bind(
        translator, counter,
        (Operand){.text = name,
                  .interval = interval_between(ends[0].interval.low, ends[1].interval.high)});
    rest.clauses =
        (Clauses){rest.clauses.items + queue->loop + 1, rest.clauses.count - queue->loop - 1};
    translate_move(translator, &rest, write_queued_move, &slider);
    translator_close(translator, passes);
    translator_statement(translator, "%s.queue.next = %s + 1", window, last);

    translator_open_if(translator, FORMAT("%s.queue.head < %s.queue.tail", window, window));
    const char *front =
        FORMAT("%s.ring[%s.queue.head & %" PRId64 "].gain", window, window, queue->capacity - 1);
    translator_statement(translator, "%s = %s", best,
                         larger_text(emitter, best, with_shared_score(&slider, front, 1)));
}

void write_queues(Emitter *emitter, const char *best) {
    for (int i = 0; i < emitter->game->move_count; i++) {
        if (is_queued(emitter, i)) {
            Scope scope = translator_open(emitter->translator);
            write_queue(emitter, i, best);
            translator_close(emitter->translator, scope);
        }
    }
}
