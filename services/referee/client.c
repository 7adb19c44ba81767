#include "services/referee/client.h"

#include <errno.h>
#include <netinet/in.h>
#include <openssl/pem.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

#include "libshared/base/text.h"
#include "libshared/net/endpoint.h"

constexpr int PATIENCE_S = 2;
constexpr int YES = 1;
/* Enough for a key of 16,384 bits. */
constexpr int LONGEST_SIGNATURE = 2048;
/* Two bytes of a varint can count up to a whole packet. */
constexpr int LENGTH_BYTES = 2;

static bool read_key(Client *client, Error *error)
{
    const char *path = client->identity.key;
    FILE *file = fopen(path, "re");
    if (!file) {
        return FAIL(error, "team.key: %s: %s", path, strerror(errno));
    }
    /* Given a passphrase, the library does not ask the terminal for one. */
    client->key = PEM_read_PrivateKey(file, NULL, NULL, "");
    fclose(file);
    return (client->key && EVP_PKEY_is_a(client->key, "RSA")) ||
           FAIL(error,
                "team.key must be an RSA private key in PEM, with no passphrase, and %s is not",
                path);
}

static bool lose(Client *client, const char *cause, Error *error)
{
    error_set(error, "no connection to the game controller at %s: %s",
              endpoint_text(client->identity.address).text, cause);
    client_close(client);
    return false;
}

static const char *cause_of_failure(void)
{
    return errno == EAGAIN || errno == EINPROGRESS ? "it does not answer" : strerror(errno);
}

static bool open_socket(Client *client, Error *error)
{
    const struct timeval patience = {.tv_sec = PATIENCE_S};
    const struct sockaddr_in address = endpoint_socket_address(client->identity.address);
    client->fd = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
    return (client->fd >= 0 &&
            setsockopt(client->fd, SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof patience) == 0 &&
            setsockopt(client->fd, SOL_SOCKET, SO_SNDTIMEO, &patience, sizeof patience) == 0 &&
            connect(client->fd, (const struct sockaddr *)&address, sizeof address) == 0) ||
           lose(client, cause_of_failure(), error);
}

static bool receive(Client *client, uint8_t *bytes, size_t size, Error *error)
{
    const ssize_t received = size ? recv(client->fd, bytes, size, MSG_WAITALL) : 0;
    return received == (ssize_t)size ||
           lose(client, received < 0 ? cause_of_failure() : "it hung up", error);
}

static bool take_answer(Client *client, Error *error)
{
    Packet *packet = &client->packet;
    uint8_t length[LENGTH_BYTES] = {0};
    if (!receive(client, length, 1, error) || !receive(client, length + 1, length[0] >> 7, error)) {
        return false;
    }
    packet->size = (length[0] & 0x7fU) | (size_t)length[1] << 7;
    if (packet->size >= MAX_PACKET) {
        return lose(client, "its answer is over 16 kB: check referee.team_port", error);
    }
    if (!receive(client, packet->bytes, packet->size, error)) {
        return false;
    }
    Verdict verdict;
    const Wire__AnswerPacket *message =
        wire_unpack(&client->arena, &wire__answer_packet__descriptor, packet, &verdict);
    if (!message || !message->answer) {
        return lose(client, "it speaks another protocol: check referee.team_port", error);
    }
    const Wire__Answer *answer = message->answer;
    TEXT_SET(client->token, "%s", answer->token ? answer->token : "");
    client->verified = answer->verified == YES;
    return answer->accepted == YES ||
           FAIL(error, "the game controller says: %s", answer->reason ? answer->reason : "no");
}

/* What is signed is the whole message, with the token in it and a signature of no bytes. */
static bool sign(Client *client, const ProtobufCMessage *message, Wire__Seal *seal)
{
    size_t size = LONGEST_SIGNATURE;
    wire_pack(message, &client->packet);
    EVP_MD_CTX *context = EVP_MD_CTX_new();
    const bool done = context &&
                      EVP_DigestSignInit(context, NULL, EVP_sha256(), NULL, client->key) == 1 &&
                      EVP_DigestSign(context, seal->signature.data, &size, client->packet.bytes,
                                     client->packet.size) == 1;
    EVP_MD_CTX_free(context);
    seal->signature.len = size;
    return done;
}

static bool send_packet(Client *client)
{
    const size_t size = client->packet.size;
    uint8_t length[LENGTH_BYTES] = {(uint8_t)(size | (size >> 7 ? 0x80 : 0)), (uint8_t)(size >> 7)};
    struct iovec parts[] = {{length, size >> 7 ? 2 : 1}, {client->packet.bytes, size}};
    const ssize_t sent =
        sendmsg(client->fd, &(struct msghdr){.msg_iov = parts, .msg_iovlen = 2}, MSG_NOSIGNAL);
    if (sent >= 0) {
        /* A send that times out part of the way sets no errno. */
        errno = EAGAIN;
    }
    return sent == (ssize_t)(parts[0].iov_len + size);
}

/* `place` is the message's own field for the seal. A controller without our key gives no tokens. */
static bool exchange(Client *client, const ProtobufCMessage *message, Wire__Seal **place,
                     Error *error)
{
    uint8_t signature[LONGEST_SIGNATURE];
    Wire__Seal seal = WIRE__SEAL__INIT;
    seal.token = client->token;
    WIRE_SET(seal, signature, ((ProtobufCBinaryData){0, signature}));
    *place = client->key && client->token[0] ? &seal : NULL;
    const bool sealed = !*place || sign(client, message, &seal);
    if (sealed) {
        wire_pack(message, &client->packet);
    }
    *place = NULL;
    if (!sealed) {
        return lose(client, "team.key cannot sign", error);
    }
    return send_packet(client) ? take_answer(client, error)
                               : lose(client, cause_of_failure(), error);
}

bool client_register(Client *client, const Identity *identity, Error *error)
{
    client->identity = *identity;
    Wire__Registration registration = WIRE__REGISTRATION__INIT;
    registration.name = client->identity.name;
    WIRE_SET(registration, color, wire_color(identity->color));
    if ((!identity->key[0] || read_key(client, error)) && open_socket(client, error) &&
        take_answer(client, error) &&
        exchange(client, &registration.base, &registration.seal, error)) {
        return true;
    }
    client_close(client);
    return false;
}

bool client_ask(Client *client, Wire__Request request, Error *error)
{
    return exchange(client, &request.base, &request.seal, error);
}

void client_close(Client *client)
{
    if (client->fd >= 0) {
        close(client->fd);
    }
    EVP_PKEY_free(client->key);
    client->fd = -1;
    client->key = NULL;
    client->verified = false;
}
