#include "services/console/access.h"

#include "libshared/base/text.h"
#include "libshared/ipc/instance.h"
#include "libshared/net/endpoint.h"

#include <arpa/inet.h>
#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <string.h>
#include <strings.h>
#include <sys/random.h>
#include <unistd.h>

constexpr int TOKEN_LENGTH = 32;

bool access_may_look(const Caller *caller, Error *error)
{
    const char *given = caller->host ? caller->host : "";
    Line host;
    Line own = "";
    struct in_addr numeric;
    TEXT_SET(host, "%.*s", (int)strcspn(given, ":"), given);
    gethostname(own, sizeof own - sizeof ".local");
    const bool is_ours = strcasecmp(host, own) == 0;
    text_append(own, sizeof own, ".local");
    return is_ours || strcasecmp(host, own) == 0 || strcasecmp(host, "localhost") == 0 ||
           inet_pton(AF_INET, host, &numeric) == 1 ||
           FAIL(error, "open the console by this PC's own name or address");
}

/* Takes the same time wherever they differ. */
static bool tokens_match(const char *given, const char *token)
{
    if (strlen(given) != TOKEN_LENGTH || strlen(token) != TOKEN_LENGTH) {
        return false;
    }
    int difference = 0;
    for (int i = 0; i < TOKEN_LENGTH; i++) {
        difference |= given[i] ^ token[i];
    }
    return difference == 0;
}

bool access_may_operate(const Caller *caller, const char *token, Error *error)
{
    if (!access_may_look(caller, error)) {
        return false;
    }
    Line own_origin;
    TEXT_SET(own_origin, "http://%s", caller->host);
    if (!caller->token || (caller->origin && !text_equal(caller->origin, own_origin))) {
        return FAIL(error, "only the console's own page may operate it");
    }
    return endpoint_is_loopback(caller->peer) || tokens_match(caller->token, token) ||
           FAIL(error, "from another machine this needs the token: open the address that "
                       "`dugout console` prints on the field PC");
}

static bool make_token(const char *path, Name token)
{
    uint64_t bits[2];
    if (getrandom(bits, sizeof bits, 0) != sizeof bits) {
        return false;
    }
    text_format(token, sizeof(Name), "%016" PRIx64 "%016" PRIx64, bits[0], bits[1]);
    const int fd = open(path, O_WRONLY | O_CREAT | O_CLOEXEC | O_NOFOLLOW, 0640);
    if (fd < 0) {
        return false;
    }
    const bool written = write(fd, token, TOKEN_LENGTH) == TOKEN_LENGTH;
    return close(fd) == 0 && written;
}

bool access_token(const char *instance, Name token, Error *error)
{
    const InstancePath path = instance_path(instance, "token");
    memset(token, 0, sizeof(Name));
    const int fd = open(path.text, O_RDONLY | O_CLOEXEC | O_NOFOLLOW);
    const bool known = fd >= 0 && read(fd, token, TOKEN_LENGTH) == TOKEN_LENGTH;
    if (fd >= 0) {
        close(fd);
    }
    return known || ((fd >= 0 || errno == ENOENT) && make_token(path.text, token)) ||
           FAIL(error, "%s: %s", path.text, strerror(errno));
}
