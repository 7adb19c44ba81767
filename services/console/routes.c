#include "services/console/routes.h"

#include "libshared/base/text.h"
#include "libshared/schema/describe.h"
#include "services/console/page.h"

#include <microhttpd.h>
#include <pthread.h>
#include <string.h>

#define ACTIONS "/do/"

static Reply reply_text(unsigned status, const char *text, FILE *out)
{
    fputs(text, out);
    return (Reply){status, "text/plain; charset=utf-8"};
}

static double number_or_zero(const char *text)
{
    double number = 0;
    return text && text_to_number(text, &number) ? number : 0;
}

static Reply reply_scene(const Source *source, const Request *request, FILE *out)
{
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    const double steps = number_or_zero(request->step);
    pthread_mutex_lock(&lock);
    source->write(source->context, number_or_zero(request->at), (steps > 0) - (steps < 0), out);
    pthread_mutex_unlock(&lock);
    return (Reply){MHD_HTTP_OK, "application/octet-stream"};
}

static Reply reply_about(const Source *source, FILE *out)
{
    cJSON *json = schema_describe();
    cJSON_AddStringToObject(json, "title", source->title);
    cJSON_AddBoolToObject(json, "live", source->operate != NULL);
    cJSON_AddNumberToObject(json, "duration_s", source->duration_s);
    char *text = cJSON_PrintUnformatted(json);
    fputs(text, out);
    cJSON_free(text);
    cJSON_Delete(json);
    return (Reply){MHD_HTTP_OK, "application/json"};
}

static Reply reply_action(const Source *source, const char *token, const Request *request,
                          FILE *out)
{
    Error said = {"a recording cannot be operated"};
    if (!source->operate || !access_may_operate(&request->caller, token, &said)) {
        return reply_text(MHD_HTTP_FORBIDDEN, said.text, out);
    }
    Action action;
    const bool done =
        action_read(request->path + strlen(ACTIONS), request->a, request->b, &action, &said) &&
        source->operate(source->context, &action, &said);
    return reply_text(done ? MHD_HTTP_OK : MHD_HTTP_BAD_REQUEST, said.text, out);
}

Reply route_request(const Source *source, const char *token, const Request *request, FILE *out)
{
    Error error;
    if (!access_may_look(&request->caller, &error)) {
        return reply_text(MHD_HTTP_FORBIDDEN, error.text, out);
    }
    if (request->has_body) {
        return reply_text(MHD_HTTP_BAD_REQUEST, "a request takes no body: use the query", out);
    }
    if (text_equal(request->method, "POST") &&
        strncmp(request->path, ACTIONS, strlen(ACTIONS)) == 0) {
        return reply_action(source, token, request, out);
    }
    if (!text_equal(request->method, "GET")) {
        return reply_text(MHD_HTTP_METHOD_NOT_ALLOWED, "method not allowed", out);
    }
    if (text_equal(request->path, "/scene")) {
        return reply_scene(source, request, out);
    }
    if (text_equal(request->path, "/about")) {
        return reply_about(source, out);
    }
    const PageFile *file = page_find(request->path);
    if (!file) {
        return reply_text(MHD_HTTP_NOT_FOUND, "not found", out);
    }
    fputs(file->text, out);
    return (Reply){MHD_HTTP_OK, file->type};
}
