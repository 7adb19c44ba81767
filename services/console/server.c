#include "services/console/server.h"

#include "libshared/base/text.h"
#include "libshared/net/endpoint.h"
#include "libshared/schema/describe.h"
#include "services/console/access.h"
#include "services/console/actions.h"
#include "services/console/page.h"

#include <errno.h>
#include <microhttpd.h>
#include <netinet/in.h>
#include <stdlib.h>
#include <string.h>

/* Twenty browsers' worth in all, and no one machine may take them all. */
enum {
    MOST_CONNECTIONS = 128,
    MOST_FROM_ONE = 64,
    IDLE_TIMEOUT_S = 30
};

#define TEXT "text/plain; charset=utf-8"

static enum MHD_Result reply(struct MHD_Connection *connection, unsigned status, const char *type,
                             const void *bytes, size_t size)
{
    struct MHD_Response *response =
        MHD_create_response_from_buffer(size, (void *)bytes, MHD_RESPMEM_MUST_COPY);
    MHD_add_response_header(response, "Content-Type", type);
    MHD_add_response_header(response, "Cache-Control", "no-store");
    MHD_add_response_header(response, "X-Content-Type-Options", "nosniff");
    MHD_add_response_header(response, "Cross-Origin-Resource-Policy", "same-origin");
    /* No script but ours runs in the page, and no other site may frame it to steal a click. */
    MHD_add_response_header(response, "Content-Security-Policy",
                            "default-src 'self'; img-src data:; frame-ancestors 'none'");
    const enum MHD_Result result = MHD_queue_response(connection, status, response);
    MHD_destroy_response(response);
    return result;
}

static enum MHD_Result reply_text(struct MHD_Connection *connection, unsigned status,
                                  const char *text)
{
    return reply(connection, status, TEXT, text, strlen(text));
}

static const char *argument(struct MHD_Connection *connection, const char *name)
{
    return MHD_lookup_connection_value(connection, MHD_GET_ARGUMENT_KIND, name);
}

static double number_argument(struct MHD_Connection *connection, const char *name)
{
    const char *text = argument(connection, name);
    double number = 0;
    return text && text_to_number(text, &number) ? number : 0;
}

static enum MHD_Result reply_scene(Server *server, struct MHD_Connection *connection)
{
    char *bytes = NULL;
    size_t size = 0;
    FILE *out = open_memstream(&bytes, &size);
    const double steps = number_argument(connection, "step");
    pthread_mutex_lock(&server->lock);
    server->source.write(server->source.context, number_argument(connection, "at"),
                         (steps > 0) - (steps < 0), out);
    pthread_mutex_unlock(&server->lock);
    fclose(out);
    const enum MHD_Result result =
        reply(connection, MHD_HTTP_OK, "application/octet-stream", bytes, size);
    free(bytes);
    return result;
}

static enum MHD_Result reply_about(const Server *server, struct MHD_Connection *connection)
{
    cJSON *json = schema_describe();
    cJSON_AddStringToObject(json, "title", server->source.title);
    cJSON_AddBoolToObject(json, "live", server->source.instance != NULL);
    cJSON_AddNumberToObject(json, "duration_s", server->source.duration_s);
    char *text = cJSON_PrintUnformatted(json);
    const enum MHD_Result result =
        reply(connection, MHD_HTTP_OK, "application/json", text, strlen(text));
    cJSON_free(text);
    cJSON_Delete(json);
    return result;
}

static Caller caller_of(struct MHD_Connection *connection)
{
    const struct sockaddr_in *peer = (const struct sockaddr_in *)MHD_get_connection_info(
                                         connection, MHD_CONNECTION_INFO_CLIENT_ADDRESS)
                                         ->client_addr;
    return (Caller){{ntohl(peer->sin_addr.s_addr), 0},
                    MHD_lookup_connection_value(connection, MHD_HEADER_KIND, "Host"),
                    MHD_lookup_connection_value(connection, MHD_HEADER_KIND, "Origin"),
                    MHD_lookup_connection_value(connection, MHD_HEADER_KIND, "Dugout-Token")};
}

static enum MHD_Result reply_action(const Server *server, struct MHD_Connection *connection,
                                    const char *action)
{
    const Caller caller = caller_of(connection);
    Error said = {"a recording cannot be operated"};
    if (!server->source.instance || !access_may_operate(&caller, server->token, &said)) {
        return reply_text(connection, MHD_HTTP_FORBIDDEN, said.text);
    }
    const bool done = action_run(server->source.instance, action, argument(connection, "a"),
                                 argument(connection, "b"), &said);
    return reply_text(connection, done ? MHD_HTTP_OK : MHD_HTTP_BAD_REQUEST, said.text);
}

// NOLINTBEGIN(readability-non-const-parameter): libmicrohttpd's signature.
static enum MHD_Result answer(void *context, struct MHD_Connection *connection, const char *url,
                              const char *method, const char *version, const char *body,
                              size_t *body_size, void **request)
// NOLINTEND(readability-non-const-parameter)
{
    Server *server = context;
    (void)version;
    (void)body;
    /* Answering the first call, which has only the headers, would close the connection. */
    if (!*request || *body_size > 0) {
        *request = server;
        return *body_size > 0 ? MHD_NO : MHD_YES;
    }
    const Caller caller = caller_of(connection);
    Error error;
    if (!access_may_look(&caller, &error)) {
        return reply_text(connection, MHD_HTTP_FORBIDDEN, error.text);
    }
    if (text_equal(method, "POST") && strncmp(url, "/do/", 4) == 0) {
        return reply_action(server, connection, url + 4);
    }
    if (!text_equal(method, "GET")) {
        return reply_text(connection, MHD_HTTP_METHOD_NOT_ALLOWED, "method not allowed");
    }
    if (text_equal(url, "/scene")) {
        return reply_scene(server, connection);
    }
    if (text_equal(url, "/about")) {
        return reply_about(server, connection);
    }
    const PageFile *file = page_find(url);
    return file ? reply(connection, MHD_HTTP_OK, file->type, file->text, strlen(file->text))
                : reply_text(connection, MHD_HTTP_NOT_FOUND, "not found");
}

static struct MHD_Daemon *listen_at(Server *server, Endpoint address)
{
    struct sockaddr_in local = {.sin_family = AF_INET,
                                .sin_port = htons((uint16_t)address.port),
                                .sin_addr = {htonl(address.host)}};
    /* A thread for each connection, so that a slow swap never holds up a stop. */
    return MHD_start_daemon(
        MHD_USE_THREAD_PER_CONNECTION | MHD_USE_POLL_INTERNAL_THREAD | MHD_USE_ITC,
        (uint16_t)address.port, NULL, NULL, answer, server, MHD_OPTION_SOCK_ADDR, &local,
        MHD_OPTION_CONNECTION_LIMIT, MOST_CONNECTIONS, MHD_OPTION_PER_IP_CONNECTION_LIMIT,
        MOST_FROM_ONE, MHD_OPTION_CONNECTION_TIMEOUT, IDLE_TIMEOUT_S, MHD_OPTION_END);
}

bool server_start(Server *server, Endpoint address, Error *error)
{
    pthread_mutex_init(&server->lock, NULL);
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
