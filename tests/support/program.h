/* Runs the real programs. */
#pragma once

#include "libshared/base/time.h"

#include <cjson/cJSON.h>
#include <stdio.h>
#include <sys/types.h>

#define DUGOUT (BUILD_DIR "/bin/dugout")

/* A command line, as in PROGRAM(DUGOUT, "status"). */
#define PROGRAM(...) ((const char *const[]){__VA_ARGS__, NULL})

typedef struct {
    pid_t pid;
    int out_fd, err_fd;
} Program;

typedef struct {
    /* The exit status, or 128 plus the signal. */
    int status;
    /* Valid until the next program ends. */
    const char *out, *err;
} Ending;

/* It is sent SIGTERM if this process dies first. */
Program program_start(const char *const *argv);

bool program_is_running(Program program);

/* Returns once it is not. */
void program_wait(Program program);

/* Sends a signal, unless that is 0, and waits for the end. */
Ending program_end(Program program, int signal_number);

Ending program_run(const char *const *argv);

/* Gives this process an instance of its own, which every program that it starts will use. */
const char *instance_of_this_process(void);

/* A file with these contents, which lasts as long as this process. Returns its path. */
const char *scratch_file(const void *bytes, size_t size);
const char *scratch_text(const char *text);

/* The same file at every call, with these contents in place of the last. */
const char *scratch_refill(const void *bytes, size_t size);

/* A folder with a space in its name, which is removed when this process exits. */
const char *scratch_folder(void);

/* As fopen, but a failure ends the process. */
FILE *open_file(const char *path, const char *mode);

/* Replaces what a file holds. */
void write_bytes(const char *path, const void *bytes, size_t size);
void write_file(const char *path, const char *text);

/* 0 if the variable is not set. */
pid_t pid_from_environment(const char *name);

/* Follows a path such as "services.radio.pid". NULL if it is not there. */
const cJSON *json_at(const cJSON *json, const char *path);
