#include "services/world/in_flight.h"

#include "libshared/physics/robot.h"

/* Robots drop a command that is not renewed for this long. */
#define COMMAND_LASTS (100 * MILLISECOND)
#define LONGEST_STEP (12 * MILLISECOND)

static const SentCommands *entry(const InFlight *in_flight, uint64_t index)
{
    return &in_flight->sent[index % IN_FLIGHT_CAPACITY];
}

void in_flight_add(InFlight *in_flight, const CommandsFrame *commands)
{
    SentCommands *sent = &in_flight->sent[in_flight->count++ % IN_FLIGHT_CAPACITY];
    *sent = (SentCommands){.sent_ns = commands->stamp.now_ns, .team = commands->team};
    for (uint32_t id = 0; id < MAX_ROBOTS; id++) {
        if (commands->robots[id].present) {
            sent->addressed |= 1U << id;
            sent->velocity[id] = commands->robots[id].velocity;
            sent->spin[id] = commands->robots[id].spin;
        }
    }
}

/* The last that was sent by this time, or else the oldest that is kept. There must be one. */
static uint64_t index_at(const InFlight *in_flight, Nanos time)
{
    uint64_t index = in_flight->count - 1;
    while (index > 0 && in_flight->count - index < IN_FLIGHT_CAPACITY &&
           entry(in_flight, index)->sent_ns > time) {
        index--;
    }
    return index;
}

static bool is_commanded(const InFlight *in_flight, Team team, uint32_t id, Nanos time)
{
    const SentCommands *last = entry(in_flight, in_flight->count - 1);
    return in_flight->count > 0 && last->team == team && last->addressed >> id & 1 &&
           time - last->sent_ns <= COMMAND_LASTS;
}

float in_flight_spin(const InFlight *in_flight, Team team, uint32_t id, Nanos time)
{
    return is_commanded(in_flight, team, id, time)
               ? entry(in_flight, index_at(in_flight, time))->spin[id]
               : 0;
}

bool in_flight_replay(const InFlight *in_flight, Team team, uint32_t id, Nanos from, Nanos to,
                      RobotState *robot)
{
    const uint64_t count = in_flight->count;
    if (!is_commanded(in_flight, team, id, from)) {
        return false;
    }
    uint64_t index = index_at(in_flight, from);
    for (Nanos time = from; time < to;) {
        while (index + 1 < count && entry(in_flight, index + 1)->sent_ns <= time) {
            index++;
        }
        const SentCommands *sent = entry(in_flight, index);
        const Nanos replaced = index + 1 < count ? entry(in_flight, index + 1)->sent_ns : to;
        const Nanos until = earlier(earlier(replaced, to), time + LONGEST_STEP);
        *robot = robot_driven(*robot, sent->velocity[id], sent->spin[id], seconds(until - time));
        time = until;
    }
    return true;
}

bool in_flight_trail(const InFlight *in_flight, uint32_t id, Nanos from, Nanos step, int count,
                     Vec2 *trail)
{
    Vec2 later_travel = {0};
    Nanos replaced = 0;
    int filled = 0;
    for (uint64_t back = 1;
         back <= in_flight->count && back <= IN_FLIGHT_CAPACITY && filled < count; back++) {
        const SentCommands *sent = entry(in_flight, in_flight->count - back);
        replaced = back == 1 ? sent->sent_ns : replaced;
        if (!(sent->addressed >> id & 1) ||
            later(replaced, from - filled * step) - sent->sent_ns > COMMAND_LASTS) {
            return false;
        }
        for (; filled < count && from - filled * step >= sent->sent_ns; filled++) {
            trail[filled] = vec2_along(later_travel, sent->velocity[id],
                                       seconds(replaced - (from - filled * step)));
        }
        later_travel =
            vec2_along(later_travel, sent->velocity[id], seconds(replaced - sent->sent_ns));
        replaced = sent->sent_ns;
    }
    return filled == count;
}
