/* What the console shows of the world's workings. */
#pragma once

#include "services/world/world.h"

/* Draws into in->debug. */
void world_draw(const World *world, const WorldInput *in, const WorldFrame *out);
