// Conditions that are bounded from both sides. Negation swaps the bounds.
#include "prove/translate/translator.h"

Truth truth_not(Logic *logic, Truth truth) {
    return (Truth){fact_not(logic, truth.must), fact_not(logic, truth.may)};
}

Truth truth_and(Logic *logic, Truth first, Truth second) {
    return (Truth){fact_and(logic, first.may, second.may),
                   fact_and(logic, first.must, second.must)};
}

Truth truth_or(Logic *logic, Truth first, Truth second) {
    return (Truth){fact_or(logic, first.may, second.may), fact_or(logic, first.must, second.must)};
}

Truth truth_exists(Logic *logic, Variables variables, Truth truth) {
    const Fact *may = fact_exists(logic, variables, truth.may);
    return (Truth){may, truth.must == truth.may ? may : fact_exists(logic, variables, truth.must)};
}

Truth truth_named(Logic *logic, const char *name, Truth truth) {
    return (Truth){fact_named(logic, name, truth.may), fact_named(logic, name, truth.must)};
}

Truth truth_where(Logic *logic, const Fact *fact, Truth truth) {
    return truth_and(logic, truth_exactly(fact), truth);
}
