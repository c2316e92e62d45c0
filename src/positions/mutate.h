// The small random changes of a local search.
#pragma once

#include "positions/distance.h"
#include "positions/random_value.h"

// Makes a value of the shape that differs a little from `value`, often where and by as much as the
// hints of a distance suggest.
bool mutate_value(Sampler *sampler, const Shape *shape, const Distance *hints, Value value,
                  Value *changed);
