/* Keeps us registered with the game controller, and sends it the captain's wishes. Connecting and
 * signing take time, so this is a thread of ordinary priority that shares only rings with the rest
 * of the process, and can never hold up a HALT. */
#pragma once

void liaison_start(const char *instance);
