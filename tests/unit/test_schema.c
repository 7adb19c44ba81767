#include "libshared/ipc/channel.h"
#include "libshared/schema/json.h"
#include "libshared/service/latency.h"
#include "tests/runner.h"

START_TEST(every_frame_starts_with_a_stamp_and_zero_is_sound)
{
    static const AnyFrame ZERO;
    for (RingId id = 0; id < RING_COUNT; id++) {
        const Type *type = RINGS[id].type();
        ck_assert_ptr_eq(type->members[0].type(), TYPE_OF(Stamp));
        ck_assert_ptr_null(record_flaw(type, &ZERO));
    }
}
END_TEST

START_TEST(the_layout_changes_with_a_name_or_a_unit)
{
    Type type = *TYPE_OF(Segment);
    Member members[2] = {type.members[0], type.members[1]};
    type.members = members;
    const uint64_t layout = type_layout(&type);
    ck_assert_uint_eq(layout, type_layout(TYPE_OF(Segment)));
    members[1].unit = "ms";
    ck_assert_uint_ne(type_layout(&type), layout);
    members[1] = TYPE_OF(Segment)->members[1];
    members[1].name = "length_s";
    ck_assert_uint_ne(type_layout(&type), layout);
}
END_TEST

START_TEST(flaws_are_found_by_name)
{
    PlanFrame plan = {.robots[2].target.x = NAN};
    ck_assert_ptr_null(record_flaw(TYPE_OF(PlanFrame), &plan));
    plan.robots[2].present = true;
    ck_assert_str_eq(record_flaw(TYPE_OF(PlanFrame), &plan), "target");
    plan.robots[2] = (RobotPlan){.present = true, .path.segments_count = MAX_SEGMENTS + 1};
    ck_assert_str_eq(record_flaw(TYPE_OF(PlanFrame), &plan), "segments");
    // NOLINTNEXTLINE(clang-analyzer-optin.core.EnumCastOutOfRange): that is the flaw.
    plan = (PlanFrame){.authority = (Authority)99};
    ck_assert_str_eq(record_flaw(TYPE_OF(PlanFrame), &plan), "authority");
    ChoiceFrame choice = {0};
    memset(choice.seat, 'x', sizeof choice.seat);
    ck_assert_str_eq(record_flaw(TYPE_OF(ChoiceFrame), &choice), "seat");
}
END_TEST

START_TEST(json_keeps_times_exact_and_lists_slots_by_id)
{
    const WorldFrame world = {.state_ns = 1234567890123456789,
                              .game.phase = PHASE_FREE_KICK,
                              .ours[7] = {.present = true, .state.position = {0.1f, -2}}};
    cJSON *json = json_from(TYPE_OF(WorldFrame), &world);
    char *text = cJSON_PrintUnformatted(json);
    assert_contains(text, "\"state_ns\":1234567890123456789");
    assert_contains(text, "\"phase\":\"free_kick\"");
    assert_contains(text, "\"position\":[0.1,-2]");
    assert_contains(text, "\"id\":7}],\"theirs\":[]");
    cJSON_free(text);
    cJSON_Delete(json);
}
END_TEST

START_TEST(latency_percentiles_are_close_and_age_out)
{
    static LatencyMeter meter;
    latency_read(&meter, SECOND);
    for (Nanos microseconds = 1; microseconds <= 1000; microseconds++) {
        latency_add(&meter, microseconds * 1000);
    }
    const Latency latency = latency_read(&meter, 7 * SECOND);
    ck_assert_float_eq_tol(latency.median_s, 500e-6f, 15e-6f);
    ck_assert_float_eq_tol(latency.p99_s, 990e-6f, 30e-6f);
    ck_assert_float_eq(latency_read(&meter, 13 * SECOND).median_s, 0);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, every_frame_starts_with_a_stamp_and_zero_is_sound);
    tcase_add_test(tests, the_layout_changes_with_a_name_or_a_unit);
    tcase_add_test(tests, flaws_are_found_by_name);
    tcase_add_test(tests, json_keeps_times_exact_and_lists_slots_by_id);
    tcase_add_test(tests, latency_percentiles_are_close_and_age_out);
}
