/* The radio process with a mock transmitter, over a socket and over a pseudo-terminal. */
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "libshared/base/clock.h"
#include "libshared/net/udp.h"
#include "tests/runner.h"
#include "tests/support/playing.h"

static Rig rig;

/* What the transmitter has been told. */
typedef struct {
    int fd;
    bool deaf;
    uint32_t greetings, packets;
    /* A bit for each robot: ever addressed, and last told to move. */
    uint32_t addressed, moving;
    uint8_t bytes[25];
    size_t size;
    Endpoint owner;
} Mock;

static Mock mock;

static void note(uint32_t id, bool moving)
{
    mock.addressed |= 1U << id;
    mock.moving = (mock.moving & ~(1U << id)) | (uint32_t)moving << id;
}

static void serve_tigers(void)
{
    static Packet packet;
    while (udp_receive(mock.fd, &packet)) {
        if (packet.size == 5 && memcmp(packet.bytes, "bBBBB", 5) == 0 && !mock.deaf) {
            mock.greetings++;
            mock.owner = packet.source;
        } else if (packet.bytes[0] == 0x60 && mock.owner.port) {
            ck_assert(packet.size == 26 && packet.bytes[1] >> 4 == 1 && packet.bytes[2] == 5);
            note(packet.bytes[1] - 16U, packet.bytes[12] != 0);
            const uint8_t report[32] = {0x60, packet.bytes[1], 6,
                                        [19] = packet.bytes[1] == 19 ? 26 : 255};
            udp_send(mock.fd, mock.owner, report, sizeof report);
        }
    }
}

static void take_rocos_packet(const uint8_t *in)
{
    ck_assert_uint_eq(in[0], 0xff);
    mock.packets++;
    if (in[1] == 0xb0) {
        mock.greetings++;
        ck_assert(in[2] == 1 || in[5] == 0x15);
        ck_assert_int_eq(write(mock.fd, (uint8_t[25]){0xff, 2, 3, 0x40}, 25), 25);
        return;
    }
    ck_assert_uint_eq(in[21], 0x57);
    const uint8_t *slot = in + 3;
    for (uint32_t id = 0; id < MAX_ROBOTS; id++) {
        if ((uint32_t)(in[1] << 8 | in[2]) >> id & 1) {
            note(id, memcmp(slot, (uint8_t[6]){1}, 6) != 0);
            slot += 6;
        }
    }
}

static void serve_rocos(void)
{
    for (ssize_t size; (size = read(mock.fd, mock.bytes + mock.size, 25 - mock.size)) > 0;) {
        mock.size = (mock.size + (size_t)size) % 25;
        if (mock.size == 0) {
            take_rocos_packet(mock.bytes);
        }
    }
}

static void serve(void)
{
    (rig.params.radio.backend == PROTOCOL_TIGERS ? serve_tigers : serve_rocos)();
}

static bool drives(const Rig *field)
{
    serve();
    return (mock.addressed & 0x7ff) == 0x7ff && mock.moving && rig_snapshot(field)->commands.linked;
}

static bool is_down(const Rig *field)
{
    serve();
    return !rig_snapshot(field)->commands.linked;
}

static Ending doctor(void)
{
    const Program program = program_start(PROGRAM(DUGOUT, "doctor", "--duration", "0.3"));
    while (program_is_running(program)) {
        rig_play(&rig, MILLISECOND);
        serve();
    }
    return program_end(program, 0);
}

static void assert_ends_with_stops(void)
{
    kill(rig.run.pid, SIGINT);
    while (program_is_running(rig.run)) {
        rig_play(&rig, MILLISECOND);
        serve();
    }
    program_end(rig.run, 0);
    serve();
    ck_assert_uint_eq(mock.moving, 0);
}

START_TEST(a_tigers_station_is_claimed_driven_and_claimed_again)
{
    Error error;
    rig_open(&rig);
    mock.fd = udp_listen((Endpoint){LOOPBACK_HOST, 0}, &error);
    rig.params.radio.backend = PROTOCOL_TIGERS;
    rig.params.radio.address = udp_address(mock.fd);
    rig_launch(&rig, NULL);
    AWAIT(&rig, drives);
    ck_assert_uint_eq(mock.addressed, 0xffff);
    ck_assert_uint_eq(mock.moving >> 11, 0);
    assert_contains(doctor().out, "robot 3 has 10% left");

    mock = (Mock){.fd = mock.fd, .deaf = true};
    AWAIT(&rig, is_down);
    assert_contains(doctor().out, "the link to the transmitter is down");
    mock.deaf = false;
    AWAIT(&rig, drives);
    assert_ends_with_stops();
}
END_TEST

static void plug_in(void)
{
    mock = (Mock){.fd = posix_openpt(O_RDWR | O_NOCTTY | O_NONBLOCK | O_CLOEXEC)};
    ck_assert(grantpt(mock.fd) == 0 && unlockpt(mock.fd) == 0);
    ck_assert_int_eq(symlink(ptsname(mock.fd), rig.params.radio.device), 0);
}

START_TEST(a_rocos_transmitter_is_paced_and_picked_up_again)
{
    rig_open(&rig);
    rig.params.radio.backend = PROTOCOL_ROCOS;
    rig.params.radio.channel = 5;
    TEXT_SET(rig.params.radio.device, "%s/tty", scratch_folder());
    plug_in();
    const Nanos start = clock_now();
    rig_launch(&rig, NULL);
    AWAIT(&rig, drives);
    ck_assert(mock.greetings == 2 && rig_snapshot(&rig)->commands.feedback[3].has_ball);
    assert_contains(doctor().out, "reports only the ball sensors");
    ck_assert_int_le(mock.packets, (clock_now() - start) / (4 * MILLISECOND));

    hit_and_await_return(&rig, "radio", SIGKILL);
    mock.moving = 0;
    AWAIT(&rig, drives);
    ck_assert_uint_eq(mock.greetings, 2);

    close(mock.fd);
    mock.fd = -1;
    unlink(rig.params.radio.device);
    AWAIT(&rig, is_down);
    assert_contains(doctor().out, "plug the transmitter in");
    plug_in();
    AWAIT(&rig, drives);
    ck_assert_uint_eq(mock.greetings, 2);
    assert_ends_with_stops();
}
END_TEST

START_TEST(a_simulation_never_opens_the_configs_transmitter)
{
    rig_open(&rig);
    TEXT_SET(rig.params.radio.device, "%s/tty", scratch_folder());
    plug_in();
    Line config;
    TEXT_SET(config, "{\"radio\": {\"backend\": \"rocos\", \"device\": \"%s\"}}",
             rig.params.radio.device);
    ck_assert_int_eq(program_run(PROGRAM(DUGOUT, "run", "--sim", "--duration", "1", "--config",
                                         scratch_text(config)))
                         .status,
                     0);
    serve_rocos();
    ck_assert_uint_eq(mock.packets, 0);
    const Ending refused = program_run(
        PROGRAM(DUGOUT, "drill", "pass", "--outside", "--config", scratch_text(config)));
    assert_contains(refused.err, "must not reach real robots");
}
END_TEST

START_TEST(an_outside_drill_listens_where_the_config_says)
{
    Endpoint vision;
    Endpoint radio;
    Error error;
    Line config;
    ck_assert(udp_free_ports((Endpoint *const[]){&vision, &radio}, 2, &error));
    TEXT_SET(config, "{\"vision\": {\"address\": \"%s\"}, \"radio\": {\"address\": \"%s\"}}",
             endpoint_text(vision).text, endpoint_text(radio).text);
    assert_contains(
        program_run(PROGRAM(DUGOUT, "drill", "pass", "--outside", "--config", scratch_text(config)))
            .err,
        endpoint_text(vision).text);
}
END_TEST

static bool knows_the_link(const Rig *field)
{
    const Snapshot *stack = rig_snapshot(field);
    float loss = 0;
    for (int id = 0; id < 11; id++) {
        loss += stack->commands.feedback[id].loss / 11;
    }
    return stack->world.command_delay_s > 0.11f && loss > 0.2f;
}

START_TEST(the_doctor_names_a_slow_and_lossy_link)
{
    rig_open(&rig);
    rig.params.simulator.radio_delay_s = 0.1f;
    rig.params.simulator.lost_commands = 0.2f;
    launch_and_drive(&rig);
    ck_assert(rig_play_until(&rig, knows_the_link, 3 * PATIENCE));
    const Ending ending = DUGOUT_BESIDE(&rig, "doctor", "--duration", "0.3");
    assert_contains(ending.out, "The link is slow");
    assert_contains(ending.out, "Change channel");
    rig_finish(&rig);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_tigers_station_is_claimed_driven_and_claimed_again);
    tcase_add_test(tests, a_rocos_transmitter_is_paced_and_picked_up_again);
    tcase_add_test(tests, a_simulation_never_opens_the_configs_transmitter);
    tcase_add_test(tests, an_outside_drill_listens_where_the_config_says);
    tcase_add_test(tests, the_doctor_names_a_slow_and_lossy_link);
}
