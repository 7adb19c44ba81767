#include "services/radio/backends/backend.h"

const Backend *const BACKENDS[] = {
    [PROTOCOL_ROBOT_CONTROL] = &ROBOT_CONTROL,
};
