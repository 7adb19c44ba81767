/* A hundred times the usual camera packets. The benchmarks time radio under the same flood. */
#include "libshared/base/clock.h"
#include "libshared/net/flood.h"
#include "tests/support/flood.h"
#include "tests/support/playing.h"

#include <string.h>

static Rig rig;

static const HealthFrame *vision_health(const Rig *field)
{
    return &snapshot_process(rig_snapshot(field), "vision")->health;
}

static bool vision_has_shed_thousands(const Rig *field)
{
    const HealthFrame *health = vision_health(field);
    return health->packets.repeated > 5000 && strstr(health->problem, "packets a second");
}

static uint64_t detections_so_far(void)
{
    DetectionsFrame frame;
    ck_assert(channel_peek((RingName){rig.instance, RING_DETECTIONS, NULL}, &frame));
    return frame.stamp.seq;
}

START_TEST(vision_sheds_a_flood_and_radio_drives_and_halts_through_it)
{
    rig_open(&rig);
    launch_and_drive(&rig);
    const pid_t radio = rig_pid(&rig, "radio");
    const Nanos start = clock_now();
    const uint64_t before = detections_so_far();
    rig.on_camera = flood_cameras;
    AWAIT(&rig, vision_has_shed_thousands);
    rig_overrule(&rig, CALL_HALT);
    AWAIT(&rig, rig_is_still);
    rig_overrule(&rig, CALL_FORCE_START);
    AWAIT(&rig, rig_is_driving);
    const float passed =
        (float)(detections_so_far() - before) / (float)rig.params.simulator.cameras;
    ck_assert_float_lt(passed, MOST_PACKET_RATE * (seconds(clock_now() - start) + 0.2f));
    ck_assert_int_eq(rig_pid(&rig, "radio"), radio);
    rig_finish(&rig);
}
END_TEST

/* Load can only make its share smaller. */
START_TEST(a_receiver_that_always_has_work_leaves_most_of_the_core)
{
    Effort effort = {0};
    effort_rest(&effort);
    const Nanos start = clock_now();
    const Nanos cpu_before = effort.cpu_ns;
    while (effort.cpu_ns - cpu_before < 50 * MILLISECOND) {
        effort_rest(&effort);
    }
    ck_assert_int_gt(clock_now() - start, 2 * (effort.cpu_ns - cpu_before));
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, vision_sheds_a_flood_and_radio_drives_and_halts_through_it);
    tcase_add_test(tests, a_receiver_that_always_has_work_leaves_most_of_the_core);
}
