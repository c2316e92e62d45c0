#include "positions/explore.h"

#include <math.h>

#include "base/numbers.h"
#include "positions/frontier.h"

enum {
    MOST_DRAWS = 400,
    NEIGHBOURS = 2,   // of each position drawn
    VISIT_PARTS = 12, // one visit may take this fraction of the steps
};

// Visits the draft if it was made, and ends the attempt in which that began.
static Visit finish_visit(Draft *draft, Allowance outer, Flow made, DraftVisitor visit,
                          void *data) {
    Arena *scratch = machine_scratch(draft->machine);
    ArenaMark mark = arena_mark(scratch);
    Flow flow = made == FLOW_CONTINUE ? visit(data, draft) : made;
    arena_release(scratch, mark);
    Visit result = made == FLOW_STOP                               ? VISIT_NOTHING
                   : flow == FLOW_STOP                             ? VISIT_STOPPED
                   : flow == FLOW_CONTINUE                         ? VISIT_FINISHED
                   : draft->task->error.failure == FAILURE_INVALID ? VISIT_RULES_FAIL
                                                                   : VISIT_TOO_LARGE;
    return end_made_up_attempt(draft->task, outer) ? result : VISIT_FAILED;
}

Visit visit_random(Draft *draft, Scale scale, const Aim *aim, int64_t steps, DraftVisitor visit,
                   void *data) {
    arena_release(&draft->arena, (ArenaMark){0});
    draft->repair_steps = steps / 4;
    Allowance outer = task_begin_attempt(draft->task, steps);
    return finish_visit(draft, outer, draft_draw(draft, scale, aim), visit, data);
}

Flow visit_growing(Draft *draft, Scale largest, int64_t steps, DraftVisitor visit, void *data) {
    static const Bias biases[] = {BIAS_NONE, BIAS_SPECIAL, BIAS_ALIKE, BIAS_SPECIAL};
    Task *task = draft->task;
    int64_t first_step = task_steps(task);
    Frontier frontier;
    frontier_init(&frontier);
    Visit result = VISIT_FINISHED;
    for (int i = 0, fruitless = 0; result > VISIT_STOPPED; i++) {
        double progress =
            fmax((double)i / MOST_DRAWS, (double)(task_steps(task) - first_step) / (double)steps);
        if (progress >= 1 || !frontier_allows(&frontier, (Size){0, 0})) {
            return FLOW_CONTINUE;
        }
        Size top =
            size_of_scale((Scale){smaller(draft->widest.length, largest.length),
                                  smaller(draft->widest.magnitude, largest.magnitude), BIAS_NONE});
        Size size = frontier_pick(&frontier, &draft->random, top, progress, fruitless);
        result = visit_random(draft, scale_of_size(size, biases[i % COUNT_OF(biases)]), NULL,
                              steps / VISIT_PARTS, visit, data);
        fruitless = result == VISIT_NOTHING ? fruitless + 1 : 0;
        if (result == VISIT_FINISHED) {
            frontier_note_solved(&frontier, size);
        } else if (result == VISIT_TOO_LARGE) {
            frontier_note_failed(&frontier, size);
        }
        for (int j = 0; j < NEIGHBOURS && result == VISIT_FINISHED; j++) {
            Allowance outer = task_begin_attempt(task, steps / VISIT_PARTS);
            result = finish_visit(draft, outer, draft_mutate(draft), visit, data);
        }
    }
    return result == VISIT_STOPPED ? FLOW_STOP : FLOW_FAILED;
}

Flow visit_inputs(Machine *machine, int64_t steps, DraftVisitor visit, void *data) {
    Draft draft;
    Flow flow = draft_open_inputs(&draft, machine, 0)
                    ? visit_growing(&draft, ANY_SCALE, steps, visit, data)
                    : FLOW_FAILED;
    draft_close(&draft);
    return flow;
}
