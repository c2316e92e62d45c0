#include "discover/reference.h"

enum { NEAR_HEAPS = 4096 }; // so many more are computed rather than one searched

bool reference_open(Reference *reference, const Machine *model, Measure measure, bool plain,
                    bool one_instance) {
    Machine *machine = machine_copy(model, WIDTH_64);
    *reference = (Reference){.machine = machine, .measure = measure};
    reference->search = machine ? search_create(machine, &(SearchOptions){.plain = plain}) : NULL;
    if (reference->search) {
        search_shun_growth(reference->search, true);
    }
    return reference->search &&
           (plain || !one_instance ||
            heap_open(machine, measure, &(HeapOptions){.threads = 1}, &reference->heap));
}

void reference_close(Reference *reference) {
    if (reference->heap) {
        heap_close(reference->heap);
    }
    if (reference->search) {
        search_destroy(reference->search);
    }
    machine_destroy(reference->machine);
}

bool reference_measure(Reference *reference, const Position *position, int64_t *truth) {
    Heap *heap = reference->heap;
    int64_t n = position->parts[0].integer;
    if (!heap || n > 2 * heap_count(heap) + NEAR_HEAPS) {
        return search_measure(reference->search, reference->measure, position, truth);
    }
    if (n >= heap_count(heap) && !heap_extend(heap, n + n / 4 + 64)) {
        return false;
    }
    *truth = heap_value(heap, n);
    return true;
}
