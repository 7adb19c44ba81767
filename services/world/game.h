/* The referee's commands, read from our side, and the memory that they leave to us. */
#pragma once

#include "schemas/frames.h"

/* The game now, from how it stood a step ago. `world` has its view, field and ball filled in. */
Game game_step(Game game, const RefereeFrame *referee, const ParamsFrame *settings,
               const WorldFrame *world, Nanos now);

/* Brings the last touch, the double-touch bar and the dribble up to date with the ball's track. */
Game game_note_touches(Game game, const WorldFrame *world, Touch touch, Touch kick);

/* The ball of our own restart stays put until a second sighting has it moved. A taker that believed
 * a phantom would disarm, and run into the real one. */
BallState game_dead_ball(const Game *game, BallState ball);
