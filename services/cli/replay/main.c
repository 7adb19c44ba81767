/* `dugout replay` is a program of its own, so that no other command loads the HTTP server. */
#include "services/cli/commands.h"

int main(int argc, char **argv)
{
    return flush_output(command_replay(argc, argv));
}
