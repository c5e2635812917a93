// Refuses to make code or vtables writable, as a hardened system does.

#include <errno.h>
#include <stddef.h>
#include <sys/syscall.h>
#include <unistd.h>

int mprotect(void *address, size_t length, int protection) {
  enum { kWrite = 2 };
  if (!(protection & kWrite))
    return (int)syscall(SYS_mprotect, address, length, protection);
  errno = EACCES;
  return -1;
}
