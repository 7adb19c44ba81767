/* The referee's word as a game controller's packet. */
#include "services/simulator/umpire/duties.h"

#include "libshared/league/wire.h"
#include "schemas/proto/referee.pb-c.h"

static Wire__RefereeTeam describe_team(const Umpire *umpire, Team team)
{
    const Tally *tally = &umpire->sheets[team].tally;
    Wire__RefereeTeam sheet = WIRE__REFEREE_TEAM__INIT;
    sheet.name = (char *)umpire->sheets[team].name;
    WIRE_SET(sheet, score, tally->goals);
    WIRE_SET(sheet, fouls, tally->fouls);
    WIRE_SET(sheet, yellow_cards, tally->yellow_cards);
    WIRE_SET(sheet, red_cards, tally->red_cards);
    WIRE_SET(sheet, keeper, KEEPER_ID);
    WIRE_SET(sheet, max_robots, umpire_robots_allowed(umpire, team));
    sheet.has_timeouts = sheet.has_timeout_left = true;
    return sheet;
}

void umpire_announce(const Umpire *umpire, Nanos now, Packet *packet)
{
    Wire__RefereeTeam blue = describe_team(umpire, TEAM_BLUE);
    Wire__RefereeTeam yellow = describe_team(umpire, TEAM_YELLOW);
    Wire__Spot spot = WIRE__SPOT__INIT;
    Wire__RefereePacket message = WIRE__REFEREE_PACKET__INIT;
    WIRE_SET(message, sent, (uint64_t)now / 1000);
    WIRE_SET(message, stage, umpire->stage);
    WIRE_SET(message, stage_left, umpire->stage_left_ns / 1000);
    WIRE_SET(message, command, umpire->command);
    WIRE_SET(message, counter, umpire->counter);
    WIRE_SET(message, commanded, (uint64_t)umpire->commanded_ns / 1000);
    WIRE_SET(message, blue_is_positive, umpire->blue_is_positive);
    if (umpire->deadline_ns != 0) {
        WIRE_SET(message, action_left, (umpire->deadline_ns - now) / 1000);
    }
    if (is_placing(umpire) || (umpire->command == CALL_STOP && !umpire->held)) {
        WIRE_SET(message, next_command, award_call(umpire->award));
        WIRE_SET(spot, x, umpire->award.spot.x * MILLIMETRES);
        WIRE_SET(spot, y, umpire->award.spot.y * MILLIMETRES);
        message.placement = &spot;
    }
    message.blue = &blue;
    message.yellow = &yellow;
    wire_pack(&message.base, packet);
}
