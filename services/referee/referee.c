#include "services/referee/referee.h"

#include "libshared/base/text.h"
#include "libshared/net/endpoint.h"
#include "schemas/proto/referee.pb-c.h"

#include <string.h>

/* An older packet within this is a straggler; after it, the controller's clock has been set back.
 */
#define REORDER_WINDOW (100 * MILLISECOND)
#define CONTROLLER_LASTS (500 * MILLISECOND)

static bool is_sound(const Wire__RefereePacket *message)
{
    const Wire__Spot *spot = message->placement;
    return message->has_stage && message->stage <= STAGE_FINISHED && message->has_command &&
           message->command <= CALL_PLACEMENT_BLUE && message->has_counter && message->blue &&
           message->yellow && (!spot || is_near_field(spot->x, spot->y));
}

/* The controller sends from every interface, so each packet may come twice, and out of order. */
static bool is_repeat(const Referee *referee, const Wire__RefereePacket *message, Nanos now)
{
    const bool same_command = message->counter == referee->frame.command_counter &&
                              message->command == referee->frame.command;
    return now - referee->frame.stamp.now_ns < REORDER_WINDOW && message->sent != 0 &&
           (message->sent < referee->last_sent_us ||
            (message->sent == referee->last_sent_us && same_command));
}

/* One without an identifier is known by its socket, if it keeps to one. */
static bool is_another(const Referee *referee, const Wire__RefereePacket *message, Endpoint source)
{
    const RefereeFrame *frame = &referee->frame;
    if (endpoint_equal(source, frame->source)) {
        return false;
    }
    if (message->controller || frame->controller[0]) {
        return !message->controller ||
               strncmp(message->controller, frame->controller, sizeof(Name) - 1) != 0;
    }
    return referee->source_is_steady && message->sent != referee->last_sent_us;
}

static bool shows_us(const Referee *referee, const char *blue, const char *yellow)
{
    const char *name = referee->our_name;
    return *name && ((blue && text_equal(blue, name)) || (yellow && text_equal(yellow, name)));
}

/* Ours is the first controller heard, until one shows our name and ours does not. When ours falls
 * silent, one that had been speaking beside it, or that is running a match without us, must wait,
 * and can then come in only with HALT. */
static bool is_rival(Referee *referee, const Wire__RefereePacket *message, Endpoint source,
                     Nanos now)
{
    const RefereeFrame *frame = &referee->frame;
    Senders *senders = &referee->senders;
    if (!senders_admit(senders, source)) {
        return true;
    }
    const Nanos silence = now - frame->stamp.now_ns;
    const bool halted = message->command == CALL_HALT;
    const bool shown = shows_us(referee, frame->blue.name, frame->yellow.name);
    const bool shows = shows_us(referee, message->blue->name, message->yellow->name);
    if (!is_another(referee, message, source) || !senders_admit(senders, frame->source) ||
        (shows && !shown) || (halted && silence > RIVAL_WAITS)) {
        senders_forgive(senders, source);
    } else if (silence <= CONTROLLER_LASTS || (shown && !shows && !halted)) {
        senders_note_clash(senders, source, now);
    }
    return senders_hear_rival(senders, source, now);
}

void referee_configure(Referee *referee, const Params *params)
{
    senders_choose(&referee->senders, params->referee.senders, params->referee.senders_count);
    memcpy(referee->our_name, params->team.name, sizeof referee->our_name);
}

static TeamSheet read_team(const Wire__RefereeTeam *team)
{
    TeamSheet sheet = {.score = team->score,
                       .keeper = team->keeper,
                       .max_robots = team->has_max_robots ? team->max_robots : MAX_ROBOTS,
                       .fouls = team->fouls,
                       .yellow_cards = team->yellow_cards,
                       .red_cards = team->red_cards,
                       .substitutions = team->substitutions,
                       .wants_substitution = team->wants_substitution,
                       .may_substitute = team->may_substitute};
    TEXT_SET(sheet.name, "%s", team->name ? team->name : "");
    text_make_printable(sheet.name);
    return sheet;
}

static float read_time(int64_t microseconds)
{
    return clampf((float)((double)microseconds / MICROSECONDS), -1e5f, 1e5f);
}

static void read_packet(const Wire__RefereePacket *message, RefereeFrame *frame)
{
    if (message->command != frame->command) {
        frame->previous_command = frame->command;
    }
    frame->command = message->command;
    frame->command_counter = message->counter;
    frame->next_command =
        message->next_command <= CALL_PLACEMENT_BLUE ? message->next_command : CALL_HALT;
    frame->stage = message->stage;
    frame->stage_left_s = read_time(message->stage_left);
    frame->has_action_time = message->has_action_left;
    frame->action_left_s = read_time(message->action_left);
    TEXT_SET(frame->controller, "%s", message->controller ? message->controller : "");
    text_make_printable(frame->controller);
    frame->blue = read_team(message->blue);
    frame->yellow = read_team(message->yellow);
    if (message->placement) {
        frame->placement =
            vec2(message->placement->x / MILLIMETRES, message->placement->y / MILLIMETRES);
    }
    if (message->has_blue_is_positive) {
        frame->has_side = true;
        frame->blue_side = message->blue_is_positive ? SIDE_POSITIVE : SIDE_NEGATIVE;
    }
}

Verdict referee_step(Referee *referee, const Packet *packet, Nanos now)
{
    Verdict verdict = PACKET_ACCEPTED;
    const Wire__RefereePacket *message =
        wire_unpack(&referee->arena, &wire__referee_packet__descriptor, packet, &verdict);
    if (!message) {
        return verdict;
    }
    if (!is_sound(message)) {
        return message->has_sent || message->has_command ? PACKET_INVALID : PACKET_UNKNOWN;
    }
    if (is_rival(referee, message, packet->source, now)) {
        return PACKET_RIVAL;
    }
    if (is_repeat(referee, message, now)) {
        return PACKET_REPEATED;
    }
    read_packet(message, &referee->frame);
    referee->frame.stamp.now_ns = now;
    referee->frame.stamp.arrival_ns = packet->arrival_ns;
    referee->source_is_steady = endpoint_equal(packet->source, referee->frame.source);
    referee->frame.source = packet->source;
    referee->last_sent_us = message->sent;
    return PACKET_ACCEPTED;
}
