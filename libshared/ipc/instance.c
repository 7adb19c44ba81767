#include "libshared/ipc/instance.h"

#include "libshared/base/text.h"

#include <ctype.h>
#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

bool name_check(const char *what, const char *name, Error *error)
{
    bool plain = isalnum((unsigned char)name[0]) && strlen(name) <= MAX_NAME_LENGTH;
    for (const char *letter = name; plain && *letter; letter++) {
        plain = isalnum((unsigned char)*letter) || *letter == '_' || *letter == '-';
    }
    return plain || FAIL(error,
                         "\"%.64s\" cannot name %s: use up to %d letters, digits, '_' and '-', "
                         "starting with a letter or digit",
                         name, what, MAX_NAME_LENGTH);
}

bool instance_check(const char *instance, Error *error)
{
    char name[2 * MAX_NAME_LENGTH];
    TEXT_SET(name, "%s", instance);
    char *suffix = strchr(name, '.');
    if (suffix && text_equal(suffix, OPPONENT_SUFFIX)) {
        *suffix = '\0';
    }
    return name_check("an instance", name, error);
}

InstancePath instance_path(const char *instance, const char *file)
{
    InstancePath path;
    TEXT_SET(path.text, "/dev/shm/dugout.%s%s%s", instance, *file ? "/" : "", file);
    return path;
}

bool instance_create(const char *instance, Error *error)
{
    const InstancePath folder = instance_path(instance, "");
    struct stat found;
    if ((mkdir(folder.text, 0775) != 0 && errno != EEXIST) || lstat(folder.text, &found) != 0) {
        return FAIL(error, "cannot make %s: %s", folder.text, strerror(errno));
    }
    /* Anyone may make names in /dev/shm, and whoever can write in ours can drive the robots. */
    if (!S_ISDIR(found.st_mode) || (found.st_mode & S_IWOTH)) {
        return FAIL(error, "%s is not a private folder: remove it", folder.text);
    }
    return true;
}

void instance_remove(const char *instance)
{
    const InstancePath path = instance_path(instance, "");
    DIR *folder = opendir(path.text);
    if (!folder) {
        return;
    }
    const int fd = dirfd(folder);
    for (const struct dirent *entry = readdir(folder); entry && fd >= 0; entry = readdir(folder)) {
        unlinkat(fd, entry->d_name, 0);
    }
    closedir(folder);
    rmdir(path.text);
}

static int compare_names(const void *a, const void *b)
{
    return strcmp(a, b);
}

size_t instance_list(const char *instance, const char *ring, Name *who, size_t capacity)
{
    DIR *folder = opendir(instance_path(instance, "").text);
    if (!folder) {
        return 0;
    }
    const size_t prefix = strlen(ring);
    size_t count = 0;
    for (const struct dirent *entry = readdir(folder); entry && count < capacity;
         entry = readdir(folder)) {
        if (strncmp(entry->d_name, ring, prefix) == 0 && entry->d_name[prefix] == '@') {
            text_format(who[count++], sizeof(Name), "%s", entry->d_name + prefix + 1);
        }
    }
    closedir(folder);
    qsort(who, count, sizeof(Name), compare_names);
    return count;
}
