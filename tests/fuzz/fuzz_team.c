/* All that a game controller says on a team's connection, in answer to one request after another.
 */
#include "services/referee/client.h"
#include "tests/fuzz/fuzz.h"
#include "tests/support/bytes.h"

#include <assert.h>
#include <openssl/evp.h>
#include <openssl/rsa.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

/* The smallest that can sign, for speed. */
static EVP_PKEY *key;

/* Whatever it has been told, a request is one whole message, with the token if there is one. */
static void check_request(int controller, const char *token)
{
    static Packet packet;
    static Arena arena;
    uint8_t sent[1024];
    const ssize_t size = recv(controller, sent, sizeof sent, 0);
    assert(size > 2);
    const size_t header = sent[0] >> 7 ? 2 : 1;
    packet.size = (sent[0] & 0x7fU) | (header == 2 ? (size_t)sent[1] << 7 : 0);
    assert(header + packet.size == (size_t)size);
    memcpy(packet.bytes, sent + header, packet.size);
    Verdict verdict;
    const Wire__Request *request =
        wire_unpack(&arena, &wire__request__descriptor, &packet, &verdict);
    assert(request && request->ping);
    assert(strcmp(request->seal ? request->seal->token : "", token) == 0);
}

void fuzz_one(const uint8_t *bytes, size_t size)
{
    static Client client;
    int ends[2];
    const bool said = socketpair(AF_UNIX, SOCK_STREAM, 0, ends) == 0 &&
                      send(ends[1], bytes, size, MSG_DONTWAIT) >= 0 &&
                      shutdown(ends[1], SHUT_WR) == 0 && EVP_PKEY_up_ref(key);
    assert(said);
    client.fd = ends[0];
    client.key = key;
    client.token[0] = '\0';
    for (size_t asked = 0; client.fd >= 0; asked++) {
        Wire__Request request = WIRE__REQUEST__INIT;
        WIRE_SET(request, ping, true);
        Line token;
        memcpy(token, client.token, sizeof token);
        Error error = {0};
        const bool granted = client_ask(&client, request, &error);
        assert(granted ? client.fd >= 0 : error.text[0] != '\0');
        assert(asked <= size);
        check_request(ends[1], token);
    }
    assert(!client.key && !client.verified);
    close(ends[1]);
}

static void add_answer(Bytes *stream, uint32_t status, const char *reason, const char *token)
{
    Bytes answer = {0};
    Bytes packet = {0};
    Bytes framed = {0};
    put_varint(&answer, 1, status);
    put_text(&answer, 2, reason);
    put_text(&answer, 3, token);
    put_varint(&answer, 4, status);
    put_message(&packet, 1, &answer);
    /* A field, less its one byte of tag, is a message after its length. */
    put_message(&framed, 1, &packet);
    memcpy(stream->bytes + stream->size, framed.bytes + 1, framed.size - 1);
    stream->size += framed.size - 1;
}

void fuzz_seeds(Take *take)
{
    key = EVP_RSA_gen(512);
    char long_text[200] = "";
    memset(long_text, 'x', sizeof long_text - 1);
    Bytes stream = {0};
    add_answer(&stream, 1, "", "");
    add_answer(&stream, 2, "Ball is in play", "9b1deb4d-3b7d-4bad-9bdd-2b0d7b3dcb6d");
    take(stream.bytes, stream.size);
    add_answer(&stream, 2, long_text, long_text);
    take(stream.bytes, stream.size);
}
