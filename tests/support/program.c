#include "tests/support/program.h"

#include "libshared/base/text.h"
#include "libshared/service/options.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

constexpr int MAX_SCRATCH_FILES = 256;

Program program_start(const char *const *argv)
{
    Program program = {.out_fd = memfd_create("out", MFD_CLOEXEC),
                       .err_fd = memfd_create("err", MFD_CLOEXEC)};
    program.pid = fork();
    if (program.pid == 0) {
        prctl(PR_SET_PDEATHSIG, SIGTERM);
        dup2(program.out_fd, STDOUT_FILENO);
        dup2(program.err_fd, STDERR_FILENO);
        execvp(argv[0], (char *const *)argv);
        _exit(127);
    }
    if (program.pid < 0) {
        quit(EXIT_FAILURE, "cannot start %s", argv[0]);
    }
    return program;
}

bool program_is_running(Program program)
{
    siginfo_t info = {0};
    return waitid(P_PID, (id_t)program.pid, &info, WEXITED | WNOHANG | WNOWAIT) == 0 &&
           info.si_pid == 0;
}

void program_wait(Program program)
{
    waitid(P_PID, (id_t)program.pid, &(siginfo_t){0}, WEXITED | WNOWAIT);
}

static const char *collect(int fd, char **text)
{
    const off_t size = lseek(fd, 0, SEEK_END);
    free(*text);
    *text = size < 0 ? NULL : calloc((size_t)size + 1, 1);
    if (!*text || pread(fd, *text, (size_t)size, 0) < 0) {
        quit(EXIT_FAILURE, "cannot read a program's output");
    }
    close(fd);
    return *text;
}

Ending program_end(Program program, int signal_number)
{
    static char *out;
    static char *err;
    int how = 0;
    kill(program.pid, signal_number);
    waitpid(program.pid, &how, 0);
    return (Ending){WIFEXITED(how) ? WEXITSTATUS(how) : 128 + WTERMSIG(how),
                    collect(program.out_fd, &out), collect(program.err_fd, &err)};
}

Ending program_run(const char *const *argv)
{
    return program_end(program_start(argv), 0);
}

const char *instance_of_this_process(void)
{
    static char name[32];
    TEXT_SET(name, "test-%d", getpid());
    setenv("DUGOUT_INSTANCE", name, true);
    setenv("XDG_STATE_HOME", scratch_folder(), true);
    return name;
}

const char *scratch_file(const void *bytes, size_t size)
{
    static char paths[MAX_SCRATCH_FILES][48];
    const int fd = memfd_create("scratch", MFD_CLOEXEC);
    if (fd < 0 || fd >= MAX_SCRATCH_FILES || write(fd, bytes, size) != (ssize_t)size) {
        quit(EXIT_FAILURE, "cannot write a scratch file");
    }
    TEXT_SET(paths[fd], "/proc/%d/fd/%d", getpid(), fd);
    return paths[fd];
}

const char *scratch_text(const char *text)
{
    return scratch_file(text, strlen(text));
}

const char *scratch_refill(const void *bytes, size_t size)
{
    static const char *path;
    path = path ? path : scratch_text("");
    write_bytes(path, bytes, size);
    return path;
}

static char folder[32];

static void scratch_remove(void)
{
    if (folder[0]) {
        program_run(PROGRAM("rm", "-rf", folder));
    }
}

const char *scratch_folder(void)
{
    if (!folder[0]) {
        TEXT_SET(folder, "/tmp/dugout test-XXXXXX");
        if (!mkdtemp(folder) || chmod(folder, 0755) != 0 || atexit(scratch_remove) != 0) {
            quit(EXIT_FAILURE, "cannot make a scratch folder");
        }
    }
    return folder;
}

FILE *open_file(const char *path, const char *mode)
{
    FILE *file = fopen(path, mode);
    if (!file) {
        quit(EXIT_FAILURE, "cannot open %s", path);
    }
    return file;
}

void write_bytes(const char *path, const void *bytes, size_t size)
{
    FILE *file = open_file(path, "we");
    if (fwrite(bytes, 1, size, file) != size || fclose(file) != 0) {
        quit(EXIT_FAILURE, "cannot write %s", path);
    }
}

void write_file(const char *path, const char *text)
{
    write_bytes(path, text, strlen(text));
}

pid_t pid_from_environment(const char *name)
{
    const char *text = getenv(name);
    return text ? (pid_t)strtol(text, NULL, 10) : 0;
}

const cJSON *json_at(const cJSON *json, const char *path)
{
    while (json && *path) {
        char key[64];
        const size_t length = strcspn(path, ".");
        TEXT_SET(key, "%.*s", (int)length, path);
        json = cJSON_GetObjectItemCaseSensitive(json, key);
        path += length + (path[length] == '.');
    }
    return json;
}
