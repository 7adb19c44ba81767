#include "libshared/net/endpoint.h"
#include "services/console/access.h"
#include "tests/runner.h"

#define TOKEN "0123456789abcdef0123456789abcdef"

static const Endpoint HERE = {LOOPBACK_HOST};
static const Endpoint ELSEWHERE = {0x0a000007};
static Error error;

static bool operates(Endpoint peer, const char *host, const char *origin, const char *token)
{
    return access_may_operate(&(Caller){peer, host, origin, token}, TOKEN, &error);
}

START_TEST(another_site_in_the_same_browser_cannot_operate)
{
    ck_assert(operates(HERE, "127.0.0.1:8642", "http://127.0.0.1:8642", "none"));
    ck_assert(operates(HERE, "localhost:8642", NULL, "none"));
    ck_assert(!operates(HERE, "127.0.0.1:8642", NULL, NULL));
    ck_assert(!operates(HERE, "127.0.0.1:8642", "http://127.0.0.1:8000", "none"));
    ck_assert(!operates(HERE, "127.0.0.1:8642", "null", "none"));
    ck_assert(!operates(HERE, "rebound.example:8642", "http://rebound.example:8642", "none"));
    ck_assert(!access_may_look(&(Caller){HERE, "rebound.example:8642"}, &error));
    ck_assert(!access_may_look(&(Caller){HERE}, &error));
}
END_TEST

START_TEST(another_machine_may_look_and_needs_the_token_to_operate)
{
    ck_assert(access_may_look(&(Caller){ELSEWHERE, "10.0.0.1:8642"}, &error));
    ck_assert(operates(ELSEWHERE, "10.0.0.1:8642", "http://10.0.0.1:8642", TOKEN));
    ck_assert(!operates(ELSEWHERE, "10.0.0.1:8642", NULL, "0123456789abcdef0123456789abcdee"));
    ck_assert(!operates(ELSEWHERE, "127.0.0.1:8642", NULL, ""));
    assert_contains(error.text, "needs the token");
    ck_assert(!access_may_operate(&(Caller){ELSEWHERE, "10.0.0.1", NULL, ""}, "", &error));
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, another_site_in_the_same_browser_cannot_operate);
    tcase_add_test(tests, another_machine_may_look_and_needs_the_token_to_operate);
}
