#include "services/console/server.h"

#include "libshared/base/text.h"
#include "libshared/net/endpoint.h"
#include "services/console/routes.h"

#include <errno.h>
#include <microhttpd.h>
#include <stdlib.h>
#include <string.h>

/* Twenty browsers' worth in all, and no one machine may take them all. */
constexpr int MOST_CONNECTIONS = 128;
constexpr int MOST_FROM_ONE = 64;
constexpr int IDLE_TIMEOUT_S = 30;

static const char *header(struct MHD_Connection *connection, const char *name)
{
    return MHD_lookup_connection_value(connection, MHD_HEADER_KIND, name);
}

static const char *argument(struct MHD_Connection *connection, const char *name)
{
    return MHD_lookup_connection_value(connection, MHD_GET_ARGUMENT_KIND, name);
}

static Request request_of(struct MHD_Connection *connection, const char *method, const char *path)
{
    const struct sockaddr *peer =
        MHD_get_connection_info(connection, MHD_CONNECTION_INFO_CLIENT_ADDRESS)->client_addr;
    const char *length = header(connection, "Content-Length");
    return (Request){.caller = {endpoint_from_socket_address(*(const struct sockaddr_in *)peer),
                                header(connection, "Host"), header(connection, "Origin"),
                                header(connection, "Dugout-Token")},
                     .method = method,
                     .path = path,
                     .a = argument(connection, "a"),
                     .b = argument(connection, "b"),
                     .at = argument(connection, "at"),
                     .step = argument(connection, "step"),
                     .has_body = header(connection, "Transfer-Encoding") ||
                                 (length && !text_equal(length, "0"))};
}

/* Takes over the bytes. */
static enum MHD_Result send_reply(struct MHD_Connection *connection, Reply reply, char *bytes,
                                  size_t size)
{
    struct MHD_Response *response =
        MHD_create_response_from_buffer(size, bytes, MHD_RESPMEM_MUST_FREE);
    if (!response) {
        free(bytes);
        return MHD_NO;
    }
    MHD_add_response_header(response, "Content-Type", reply.type);
    MHD_add_response_header(response, "Cache-Control", "no-store");
    MHD_add_response_header(response, "X-Content-Type-Options", "nosniff");
    MHD_add_response_header(response, "Cross-Origin-Resource-Policy", "same-origin");
    /* No script but ours runs in the page, and no other site may frame it to steal a click. */
    MHD_add_response_header(response, "Content-Security-Policy",
                            "default-src 'self'; img-src data:; frame-ancestors 'none'");
    const enum MHD_Result result = MHD_queue_response(connection, reply.status, response);
    MHD_destroy_response(response);
    return result;
}

// NOLINTBEGIN(readability-non-const-parameter): libmicrohttpd's signature.
static enum MHD_Result answer(void *context, struct MHD_Connection *connection, const char *path,
                              const char *method, const char *version, const char *body,
                              size_t *body_size, void **begun)
// NOLINTEND(readability-non-const-parameter)
{
    const Server *server = context;
    (void)version;
    (void)body;
    (void)body_size;
    const Request request = request_of(connection, method, path);
    /* An answer at the first call, which has only the headers, closes the connection. That is
     * wanted only to spare reading a body. */
    if (!*begun && !request.has_body) {
        *begun = context;
        return MHD_YES;
    }
    char *bytes = NULL;
    size_t size = 0;
    FILE *out = open_memstream(&bytes, &size);
    if (!out) {
        return MHD_NO;
    }
    const Reply reply = route_request(&server->source, server->token, &request, out);
    fclose(out);
    return send_reply(connection, reply, bytes, size);
}

static struct MHD_Daemon *listen_at(Server *server, Endpoint address)
{
    struct sockaddr_in local = endpoint_socket_address(address);
    /* A thread for each connection, so that a slow swap never holds up a stop. */
    return MHD_start_daemon(
        MHD_USE_THREAD_PER_CONNECTION | MHD_USE_POLL_INTERNAL_THREAD | MHD_USE_ITC,
        (uint16_t)address.port, NULL, NULL, answer, server, MHD_OPTION_SOCK_ADDR, &local,
        MHD_OPTION_CONNECTION_LIMIT, MOST_CONNECTIONS, MHD_OPTION_PER_IP_CONNECTION_LIMIT,
        MOST_FROM_ONE, MHD_OPTION_CONNECTION_TIMEOUT, IDLE_TIMEOUT_S, MHD_OPTION_END);
}

bool server_start(Server *server, Endpoint address, Error *error)
{
    server->daemon = listen_at(server, address);
    if (!server->daemon) {
        server->daemon = listen_at(server, (Endpoint){address.host, 0});
    }
    if (!server->daemon) {
        return FAIL(error, "cannot serve on %s: %s. Use an address of this PC",
                    endpoint_text(address).text, strerror(errno));
    }
    server->address = (Endpoint){
        address.host, MHD_get_daemon_info(server->daemon, MHD_DAEMON_INFO_BIND_PORT)->port};
    const Endpoint reachable = {address.host ? address.host : LOOPBACK_HOST, server->address.port};
    TEXT_SET(server->url, "http://%s/", endpoint_text(reachable).text);
    return true;
}

void server_stop(Server *server)
{
    MHD_stop_daemon(server->daemon);
}
