// The names of the bases.
#include "discover/pattern.h"

const char *basis_name(Basis basis) {
    static const char *const names[] = {"computed", "proved", "conjectured", "unknown"};
    return names[basis];
}
