/* The referee process with a mock of the game controller's port for teams. */
#include <netinet/in.h>
#include <openssl/pem.h>
#include <openssl/rsa.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

#include "libshared/net/udp.h"
#include "tests/runner.h"
#include "tests/support/bytes.h"
#include "tests/support/playing.h"

constexpr int SIGNATURE_BYTES = 256;
constexpr int KEEPER_FIELD = 2;
constexpr int PING_FIELD = 5;

static Rig rig;
static EVP_PKEY *key;
static int listener, connection;
static Name token;
static Bytes heard;

static void set_up(void)
{
    rig_open(&rig);
    TEXT_SET(rig.params.team.name, "Blue");
    TEXT_SET(rig.params.team.key, "%s", scratch_text(""));
    key = EVP_RSA_gen(8 * SIGNATURE_BYTES);
    FILE *file = open_file(rig.params.team.key, "we");
    PEM_write_PrivateKey(file, key, NULL, NULL, 0, NULL, NULL);
    fclose(file);
    const struct sockaddr_in any = endpoint_socket_address((Endpoint){LOOPBACK_HOST, 0});
    listener = socket(AF_INET, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
    ck_assert(listener >= 0 && bind(listener, (const struct sockaddr *)&any, sizeof any) == 0 &&
              listen(listener, 1) == 0);
    rig.params.referee.team_port = udp_address(listener).port;
}

static bool is_called(const Rig *field)
{
    (void)field;
    connection = accept4(listener, NULL, NULL, SOCK_NONBLOCK | SOCK_CLOEXEC);
    return connection >= 0;
}

/* A signed message is long enough for two bytes of length. */
static bool has_spoken(const Rig *field)
{
    (void)field;
    uint8_t length[2];
    if (recv(connection, length, 2, 0) != 2) {
        return false;
    }
    heard.size = (length[0] & 0x7fU) | (size_t)length[1] << 7;
    ck_assert_int_eq(recv(connection, heard.bytes, heard.size, 0), (ssize_t)heard.size);
    return true;
}

static void answer(const char *refusal)
{
    static int count;
    Bytes reply = {0};
    TEXT_SET(token, "token-%d", ++count);
    put_varint(&reply, 1, refusal ? 2 : 1);
    put_text(&reply, 2, refusal ? refusal : "");
    put_text(&reply, 3, token);
    put_varint(&reply, 4, 1);
    const Packet *packet = packet_of(&reply, 1, 0);
    ck_assert_int_eq(send(connection, &(uint8_t){(uint8_t)packet->size}, 1, 0), 1);
    ck_assert_int_eq(send(connection, packet->bytes, packet->size, 0), (ssize_t)packet->size);
}

/* Every message ends with its seal and then one small number. */
static Bytes message_of(const char *name, const Bytes *signature, uint32_t field, uint32_t value)
{
    Bytes seal = {0};
    Bytes message = {0};
    put_text(&seal, 1, token);
    put_message(&seal, 2, signature);
    if (name) {
        put_text(&message, 1, name);
    }
    put_message(&message, name ? 2 : 1, &seal);
    put_varint(&message, field, value);
    return message;
}

static void assert_signed(const char *name, uint32_t field, uint32_t value)
{
    Bytes signature = {.size = SIGNATURE_BYTES};
    memcpy(signature.bytes, heard.bytes + heard.size - 2 - SIGNATURE_BYTES, SIGNATURE_BYTES);
    const Bytes whole = message_of(name, &signature, field, value);
    const Bytes bare = message_of(name, &(Bytes){0}, field, value);
    ck_assert_uint_eq(heard.size, whole.size);
    ck_assert_mem_eq(heard.bytes, whole.bytes, whole.size);
    EVP_MD_CTX *context = EVP_MD_CTX_new();
    EVP_DigestVerifyInit(context, NULL, EVP_sha256(), NULL, key);
    ck_assert_int_eq(
        EVP_DigestVerify(context, signature.bytes, signature.size, bare.bytes, bare.size), 1);
    EVP_MD_CTX_free(context);
}

static void take_registration(uint32_t color, const char *refusal)
{
    AWAIT(&rig, is_called);
    answer(NULL);
    AWAIT(&rig, has_spoken);
    assert_signed("Blue", 3, color);
    answer(refusal);
}

static uint32_t take_request(uint32_t field)
{
    for (int i = 0; i < 20; i++) {
        AWAIT(&rig, has_spoken);
        const uint32_t asked = heard.bytes[heard.size - 2] >> 3;
        const uint32_t value = heard.bytes[heard.size - 1];
        assert_signed(NULL, asked, value);
        answer(NULL);
        if (asked == field) {
            return value;
        }
        ck_assert_uint_eq(asked, PING_FIELD);
    }
    ck_abort_msg("only pings came");
    return 0;
}

START_TEST(it_registers_signs_asks_and_comes_back)
{
    rig_launch(&rig, NULL);
    take_registration(2, NULL);
    take_request(PING_FIELD);

    rig.simulator.pitch.robots[TEAM_BLUE][0].present = false;
    rig_overrule(&rig, CALL_STOP);
    const uint32_t keeper = take_request(KEEPER_FIELD);
    ck_assert(keeper >= 1 && keeper <= 10);

    rig_overrule(&rig, CALL_HALT);
    close(connection);
    take_registration(2, "Invalid signature");
    assert_contains(DUGOUT_BESIDE(&rig, "doctor", "--duration", "0.3").out,
                    "the game controller says: Invalid signature");

    close(connection);
    take_registration(2, NULL);
    const Sheet blue = rig.simulator.umpire.sheets[TEAM_BLUE];
    rig.simulator.umpire.sheets[TEAM_BLUE] = rig.simulator.umpire.sheets[TEAM_YELLOW];
    rig.simulator.umpire.sheets[TEAM_YELLOW] = blue;
    take_registration(1, NULL);
    rig_finish(&rig);
}
END_TEST

static bool has_trouble(const Rig *field)
{
    LiaisonFrame liaison;
    return channel_peek((RingName){field->instance, RING_LIAISON, NULL}, &liaison) &&
           liaison.trouble[0];
}

START_TEST(a_silent_controller_or_a_bad_key_does_not_hold_up_play)
{
    if (_i == 1) {
        write_file(rig.params.team.key, "-----BEGIN PUBLIC KEY-----\n");
    }
    launch_and_drive(&rig);
    AWAIT(&rig, has_trouble);
    assert_contains(DUGOUT_BESIDE(&rig, "doctor", "--duration", "0.3").out,
                    _i ? "must be an RSA private key" : "it does not answer");
    rig_overrule(&rig, CALL_HALT);
    AWAIT(&rig, rig_is_still);
    ck_assert_uint_eq(snapshot_process(rig_snapshot(&rig), "referee")->health.restarts, 0);
    rig_finish(&rig);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, set_up, NULL);
    tcase_add_test(tests, it_registers_signs_asks_and_comes_back);
    tcase_add_loop_test(tests, a_silent_controller_or_a_bad_key_does_not_hold_up_play, 0, 2);
}
