#include "services/radio/serial.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/file.h>
#include <sys/ioctl.h>
#include <termios.h>
#include <unistd.h>

#include "libshared/base/clock.h"

static bool set_line(int fd, uint32_t baud)
{
    struct termios line;
    if (tcgetattr(fd, &line) != 0) {
        return false;
    }
    cfmakeraw(&line);
    cfsetspeed(&line, baud);
    line.c_cflag = (line.c_cflag | CLOCAL | CREAD) & ~(tcflag_t)(CSTOPB | CRTSCTS | HUPCL);
    line.c_iflag &= ~(tcflag_t)IXOFF;
    return tcsetattr(fd, TCSANOW, &line) == 0 && tcflush(fd, TCIFLUSH) == 0;
}

static const char *cure_for(int cause)
{
    switch (cause) {
    case EACCES:
        return "add the user to the group dialout";
    case EWOULDBLOCK:
        return "stop the other program that has it";
    default:
        return "plug the transmitter in, or correct radio.device";
    }
}

int serial_open(const char *path, uint32_t baud, Error *error)
{
    if (!*path) {
        error_set(error, "this backend needs a serial port: set radio.device");
        return -1;
    }
    const int fd = open(path, O_RDWR | O_NOCTTY | O_NONBLOCK | O_CLOEXEC);
    if (fd >= 0 && flock(fd, LOCK_EX | LOCK_NB) == 0 && set_line(fd, baud)) {
        return fd;
    }
    error_set(error, "cannot use %s (%s): %s", path, strerror(errno), cure_for(errno));
    if (fd >= 0) {
        close(fd);
    }
    return -1;
}

static bool is_backed_up(int fd, size_t allowed)
{
    int queued = 0;
    return ioctl(fd, TIOCOUTQ, &queued) == 0 && (size_t)queued > allowed;
}

void serial_close(int fd)
{
    /* Closing would wait for a stuck device to take what is queued. */
    if (is_backed_up(fd, 0)) {
        tcflush(fd, TCOFLUSH);
    }
    close(fd);
}

bool serial_send(int fd, const Packet *packet)
{
    if (is_backed_up(fd, packet->size)) {
        return true;
    }
    const ssize_t written = write(fd, packet->bytes, packet->size);
    if (written < 0 && errno != EAGAIN) {
        return false;
    }
    /* Nothing is draining the queue, and what is in it would be stale by the time that it went. */
    return written == (ssize_t)packet->size || tcflush(fd, TCOFLUSH) == 0;
}

bool serial_receive(int fd, Packet *packet)
{
    const ssize_t size = read(fd, packet->bytes, sizeof packet->bytes);
    packet->size = size > 0 ? (size_t)size : 0;
    packet->arrival_ns = clock_now();
    return size > 0;
}
