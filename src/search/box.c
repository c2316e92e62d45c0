#include "search/box.h"

#include <string.h>

int64_t extent_volume(const Extent *extent) {
    int64_t volume = 1;
    for (int axis = 0; axis < extent->axes; axis++) {
        int64_t span = 0;
        if (__builtin_sub_overflow(extent->high[axis], extent->low[axis], &span) ||
            span == INT64_MAX || __builtin_mul_overflow(volume, span + 1, &volume)) {
            return INT64_MAX;
        }
    }
    return volume;
}

int64_t box_volume(const Box *box, int axes) {
    int64_t volume = 1;
    for (int axis = 0; axis < axes; axis++) {
        volume *= box->size[axis];
    }
    return volume;
}

enum { CHUNK_BYTES = 256 };

// Chunks whose cells are all unknown are not written, so that their pages stay untouched.
static void copy_run(char *to, const char *from, int64_t bytes) {
    static const char unknown[CHUNK_BYTES] = {0};
    for (int64_t done = 0; done < bytes; done += CHUNK_BYTES) {
        size_t size = bytes - done < CHUNK_BYTES ? bytes - done : CHUNK_BYTES;
        if (memcmp(from + done, unknown, size) != 0) {
            memcpy(to + done, from + done, size);
        }
    }
}

// Copies the cells of a box into a larger one of the same width, a run along its inner axis at a
// time.
static void copy_cells(const Box *from, Box *to, int axes) {
    int inner = axes - 1;
    int64_t point[MOST_AXES];
    memcpy(point, from->low, sizeof point);
    for (int axis = 0; axis < axes;) {
        int64_t source = box_index(from, axes, point);
        int64_t target = box_index(to, axes, point);
        copy_run((char *)to->cells + target * to->width,
                 (const char *)from->cells + source * from->width, from->size[inner] * from->width);
        for (axis = 0; axis < axes; axis++) {
            if (axis != inner && point[axis] - from->low[axis] < from->size[axis] - 1) {
                point[axis]++;
                break;
            }
            point[axis] = from->low[axis];
        }
    }
}

bool box_enlarge(Task *task, const Box *box, const Extent *extent, Box *copy) {
    int axes = extent->axes;
    Box grown = {.width = box->width};
    grown.cells = memory_allocate(task, extent_volume(extent), grown.width);
    if (!grown.cells) {
        return false;
    }
    int64_t stride = 1;
    for (int axis = axes - 1; axis >= 0; axis--) {
        grown.low[axis] = extent->low[axis];
        grown.size[axis] = extent->high[axis] - extent->low[axis] + 1;
        grown.stride[axis] = stride;
        stride *= grown.size[axis];
    }
    if (box->cells) {
        copy_cells(box, &grown, axes);
    }
    *copy = grown;
    return true;
}

static bool widen(Task *task, Box *box, int axes, int64_t width) {
    int64_t volume = box_volume(box, axes);
    void *cells = memory_allocate(task, volume, width);
    if (!cells) {
        return false;
    }
    for (int64_t index = 0; index < volume; index++) {
        Cell cell = cell_load(box->cells, box->width, index);
        if (cell != CELL_UNKNOWN) {
            cell_store(cells, width, index, cell);
        }
    }
    memory_free(box->cells);
    box->cells = cells;
    box->width = width;
    return true;
}

bool box_write(Task *task, Box *box, int axes, int64_t index, Cell cell) {
    int64_t width = box->width;
    while (!cell_fits(width, cell)) {
        width *= 2;
    }
    if (width > box->width && !widen(task, box, axes, width)) {
        return false;
    }
    cell_store(box->cells, width, index, cell);
    return true;
}

void box_free(Box *box) {
    memory_free(box->cells);
    *box = (Box){0};
}
