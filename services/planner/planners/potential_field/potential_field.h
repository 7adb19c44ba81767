/* Khatib's artificial potential field: the target pulls, and whatever is near pushes. Where the two
 * cancel the robot stays, as the method is known to. */
#pragma once

#include "services/planner/search/hunt.h"

Route potential_field(const Course *course, const Kernels *kernels);
